package dev.facespace.models;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;

/** A protocol buffer under construction, written by field number. Repeating a field appends. */
final class Message {
  private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

  Message numbers(int field, long... values) {
    for (long value : values) {
      fields.mergeVarintField(field, Math.toIntExact(value));
    }
    return this;
  }

  Message texts(int field, String... values) {
    for (String value : values) {
      bytes(field, ByteString.copyFromUtf8(value));
    }
    return this;
  }

  Message message(int field, Message value) {
    return bytes(field, value.toBytes());
  }

  Message bytes(int field, ByteString value) {
    fields.mergeField(field, Field.newBuilder().addLengthDelimited(value).build());
    return this;
  }

  ByteString toBytes() {
    return fields.build().toByteString();
  }
}
