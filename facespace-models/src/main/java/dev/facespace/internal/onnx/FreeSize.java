package dev.facespace.internal.onnx;

import com.google.protobuf.ByteString;

/** Lets a fully convolutional ONNX model that declares one size of picture run at any. */
public final class FreeSize {
  // Field numbers of onnx.proto.
  private static final int GRAPH = 7;
  private static final int INPUT = 11;
  private static final int OUTPUT = 12;
  private static final int INNER_SHAPE = 13;
  private static final int NAME = 1;

  private FreeSize() {}

  /** Takes a model with one RGB input, channels first, and outputs of three sides. */
  public static byte[] of(byte[] onnx) {
    Message model = Message.parse(ByteString.copyFrom(onnx));
    Message graph = Message.parse(model.take(GRAPH).get(0));
    graph.take(INNER_SHAPE);
    redeclare(graph, INPUT, 1, 3, Graph.ANY, Graph.ANY);
    redeclare(graph, OUTPUT, 1, Graph.ANY, Graph.ANY);
    return model.message(GRAPH, graph).toBytes().toByteArray();
  }

  private static void redeclare(Message graph, int field, long... sides) {
    for (ByteString declared : graph.take(field)) {
      String name = Message.parse(declared).take(NAME).get(0).toStringUtf8();
      graph.message(field, Graph.declaration(name, sides));
    }
  }
}
