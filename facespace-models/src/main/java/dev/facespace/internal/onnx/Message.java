package dev.facespace.internal.onnx;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.util.List;

/** A protocol buffer, read and written by field number. Repeating a field appends. */
final class Message {
  private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

  static Message parse(ByteString bytes) {
    Message message = new Message();
    try {
      message.fields.mergeFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException(e);
    }
    return message;
  }

  /** The texts or messages in a field, which is left empty. */
  List<ByteString> take(int field) {
    List<ByteString> values = fields.build().getField(field).getLengthDelimitedList();
    fields.clearField(field);
    return values;
  }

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
