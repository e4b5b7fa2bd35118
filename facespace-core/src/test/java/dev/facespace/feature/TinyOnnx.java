package dev.facespace.feature;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;

/** Writes ONNX models of a few operators. A message is held as text, one character a byte. */
final class TinyOnnx {
  private TinyOnnx() {}

  /** Applies the operators one after another to a float input; −1 is a free side. */
  static byte[] chain(long[] shape, String... operators) {
    StringBuilder nodes = new StringBuilder();
    for (int i = 0; i < operators.length; i++) {
      nodes.append(node(operators[i], "v" + (i + 1), "v" + i));
    }
    return model(nodes.toString(), shape, "v" + operators.length);
  }

  /** Adds to each value a number that lies in another file. */
  static byte[] withExternalWeight(long[] shape, Path file) {
    String place = text(1, "location") + text(2, file.toString());
    String weight = number(1, 1) + number(2, 1) + text(8, "w") + text(13, place) + number(14, 1);
    String nodes = node("Add", "sum", "v0", "w") + node("Flatten", "out", "sum");
    return model(nodes + text(5, weight), shape, "out");
  }

  private static byte[] model(String contents, long[] shape, String output) {
    StringBuilder sides = new StringBuilder();
    for (long side : shape) {
      sides.append(text(1, side < 0 ? "" : number(1, side)));
    }
    String graph =
        contents
            + text(2, "test")
            + text(11, floats("v0", text(2, sides.toString())))
            + text(12, floats(output, ""));
    return (number(1, 7) + text(7, graph) + text(8, number(2, 13))).getBytes(ISO_8859_1);
  }

  private static String floats(String name, String shape) {
    return text(1, name) + text(2, text(1, number(1, 1) + shape));
  }

  private static String node(String operator, String output, String... inputs) {
    StringBuilder node = new StringBuilder(text(2, output) + text(4, operator));
    for (String input : inputs) {
      node.append(text(1, input));
    }
    return text(1, node.toString());
  }

  private static String number(int field, long value) {
    return varint(8L * field) + varint(value);
  }

  private static String text(int field, String value) {
    return varint(8L * field + 2) + varint(value.length()) + value;
  }

  private static String varint(long value) {
    return value < 128 ? "" + (char) value : (char) (value % 128 + 128) + varint(value / 128);
  }
}
