package dev.facespace.internal.onnx;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Builds an ONNX model of a convolutional network that takes one RGB picture, channels first. Field
 * numbers are those of {@code onnx.proto}.
 *
 * <p>Every layer is stored with its channels rounded up to a multiple of 16, the extra ones zero.
 * ONNX Runtime then keeps the whole network in its blocked layout and fuses sums into convolutions.
 */
public final class Graph {
  /** A side of the input that the caller chooses. */
  public static final int ANY = -1;

  private static final int BLOCK = 16;
  private static final int FLOAT = 1;
  private static final int UINT8 = 2;
  private static final int INT8 = 3;
  private static final int INT32 = 6;
  private static final int INT64 = 7;

  /** With larger weights, a sum of two products overflows 16 bits on processors without VNNI. */
  private static final int LARGEST_WEIGHT = 64;

  /**
   * A layer's result, with the channels that carry values and those that are stored.
   *
   * @param step the distance between its levels if it has been rounded to bytes, else 0
   */
  public record Layer(String name, int channels, int stored, float step) {
    private Layer renamed(String other) {
      return new Layer(other, channels, stored, 0);
    }
  }

  /** How a window meets the edge: as TensorFlow's modes, for sides that the stride divides. */
  public enum Padding {
    SAME,
    VALID
  }

  private final Message graph = new Message().texts(2, "network");
  private int names;

  public Layer input(int side) {
    graph.message(11, declaration("picture", 1, 3, side, side));
    return new Layer("picture", 3, 3, 0);
  }

  /**
   * Rounds a layer to 256 levels from {@code low} to {@code high}. ONNX Runtime computes in
   * integers whatever lies between two such layers.
   */
  public Layer toBytes(Layer from, double low, double high) {
    float step = (float) ((high - low) / 255);
    String scale = floats(new float[] {step});
    String zero = constant(UINT8, ByteBuffer.wrap(new byte[] {(byte) Math.round(-low / step)}));
    String bytes = node("QuantizeLinear", List.of(from.name(), scale, zero));
    String name = node("DequantizeLinear", List.of(bytes, scale, zero));
    return new Layer(name, from.channels(), from.stored(), step);
  }

  public Layer convolve(Layer from, Kernel kernel, int stride, Padding padding) {
    boolean depthwise = kernel.inputs() == 1;
    int outputs = (kernel.outputs() + BLOCK - 1) / BLOCK * BLOCK;
    int inputs = depthwise ? 1 : from.stored();
    int side = kernel.side();
    float[] weights = new float[outputs * inputs * side * side];
    float[] biases = new float[outputs];
    for (int out = 0; out < kernel.outputs(); out++) {
      biases[out] = kernel.bias().at(out);
      for (int in = 0; in < kernel.inputs(); in++) {
        for (int cell = 0; cell < side * side; cell++) {
          weights[(out * inputs + in) * side * side + cell] = kernel.weight().at(out, in, cell);
        }
      }
    }
    int margin = padding == Padding.SAME ? Math.max(0, side - stride) : 0;
    int before = margin / 2;
    long[] shape = {outputs, inputs, side, side};
    String name =
        node(
            "Conv",
            from.step() > 0
                ? integerOperands(from, weights, biases, shape)
                : List.of(from.name(), floats(weights, shape), floats(biases, outputs)),
            number("group", depthwise ? outputs : 1),
            list("kernel_shape", side, side),
            list("strides", stride, stride),
            list("pads", before, before, margin - before, margin - before));
    return new Layer(name, kernel.outputs(), outputs, 0);
  }

  /** A convolution's input, weights and biases, the last two in integers scaled for each output. */
  private List<String> integerOperands(Layer from, float[] weights, float[] biases, long[] shape) {
    int outputs = biases.length;
    int length = weights.length / outputs;
    float[] weightSteps = new float[outputs];
    float[] sumSteps = new float[outputs];
    ByteBuffer weightLevels = buffer(weights.length);
    ByteBuffer biasLevels = buffer(Integer.BYTES * outputs);
    for (int out = 0; out < outputs; out++) {
      float largest = 1e-6f;
      for (int i = out * length; i < (out + 1) * length; i++) {
        largest = Math.max(largest, Math.abs(weights[i]));
      }
      weightSteps[out] = largest / LARGEST_WEIGHT;
      sumSteps[out] = weightSteps[out] * from.step();
      for (int i = out * length; i < (out + 1) * length; i++) {
        weightLevels.put(i, (byte) Math.round(weights[i] / weightSteps[out]));
      }
      biasLevels.putInt(Integer.BYTES * out, Math.round(biases[out] / sumSteps[out]));
    }
    List<String> filter =
        List.of(
            constant(INT8, weightLevels, shape),
            floats(weightSteps, outputs),
            constant(INT8, buffer(outputs), outputs));
    List<String> bias = List.of(constant(INT32, biasLevels, outputs), floats(sumSteps, outputs));
    return List.of(
        from.name(),
        node("DequantizeLinear", filter, number("axis", 0)),
        node("DequantizeLinear", bias, number("axis", 0)));
  }

  public Layer relu(Layer from) {
    return from.renamed(node("Relu", List.of(from.name())));
  }

  public Layer add(Layer first, Layer second) {
    return first.renamed(node("Add", List.of(first.name(), second.name())));
  }

  public Layer maxPool(Layer from, int side, int stride) {
    return pool("MaxPool", from, side, stride);
  }

  public Layer averagePool(Layer from, int side, int stride) {
    return pool("AveragePool", from, side, stride);
  }

  private Layer pool(String kind, Layer from, int side, int stride) {
    return from.renamed(
        node(
            kind,
            List.of(from.name()),
            list("kernel_shape", side, side),
            list("strides", stride, stride)));
  }

  /** Appends channels of zeros, by a convolution because padding would leave the blocked layout. */
  public Layer widen(Layer from, int channels) {
    if (channels <= from.stored()) {
      return new Layer(from.name(), channels, from.stored(), from.step());
    }
    Kernel copy = new Kernel(channels, from.channels(), 1, (o, i, c) -> o == i ? 1 : 0, o -> 0);
    return convolve(from, copy, 1, Padding.VALID);
  }

  /** Appends a row and a column of zeros. */
  public Layer extend(Layer from) {
    return from.renamed(node("Pad", List.of(from.name(), longs(0, 0, 0, 0, 0, 0, 1, 1))));
  }

  /** Doubles the width and height by bilinear interpolation between pixel centres. */
  public Layer enlarge(Layer from) {
    Message linear = new Message().texts(1, "mode").texts(4, "linear").numbers(20, 3);
    String factors = floats(new float[] {1, 1, 2, 2}, 4);
    return from.renamed(node("Resize", List.of(from.name(), "", factors), linear));
  }

  /** The values in one row, position by position, without the extra channels. */
  public Layer flatten(Layer from) {
    String used = node("Slice", List.of(from.name(), longs(0), longs(from.channels()), longs(1)));
    String channelsLast = node("Transpose", List.of(used), list("perm", 0, 2, 3, 1));
    return from.renamed(node("Flatten", List.of(channelsLast)));
  }

  /** Two flattened layers, end to end. */
  public Layer join(Layer first, Layer second) {
    return first.renamed(node("Concat", List.of(first.name(), second.name()), number("axis", 1)));
  }

  /** The finished model, whose outputs are the given flattened layers. */
  public byte[] toOnnx(List<Layer> outputs) {
    outputs.forEach(output -> graph.message(12, declaration(output.name(), 1, ANY)));
    Message operatorSet = new Message().numbers(2, 13);
    Message model = new Message().numbers(1, 7).message(7, graph).message(8, operatorSet);
    return model.toBytes().toByteArray();
  }

  private String node(String operator, List<String> inputs, Message... attributes) {
    String name = "layer" + names++;
    Message node = new Message().texts(1, inputs.toArray(String[]::new));
    for (Message attribute : attributes) {
      node.message(5, attribute);
    }
    graph.message(1, node.texts(2, name).texts(4, operator));
    return name;
  }

  private String floats(float[] values, long... shape) {
    ByteBuffer bytes = buffer(Float.BYTES * values.length);
    bytes.asFloatBuffer().put(values);
    return constant(FLOAT, bytes, shape);
  }

  private String longs(long... values) {
    ByteBuffer bytes = buffer(Long.BYTES * values.length);
    bytes.asLongBuffer().put(values);
    return constant(INT64, bytes, values.length);
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private String constant(int type, ByteBuffer values, long... shape) {
    String name = "constant" + names++;
    Message tensor = new Message().numbers(1, shape).numbers(2, type).texts(8, name);
    graph.message(5, tensor.bytes(9, ByteString.copyFrom(values)));
    return name;
  }

  private static Message number(String attribute, long value) {
    return new Message().texts(1, attribute).numbers(3, value).numbers(20, 2);
  }

  private static Message list(String attribute, long... values) {
    return new Message().texts(1, attribute).numbers(8, values).numbers(20, 7);
  }

  /** A tensor of floats, some of whose sides may be {@link #ANY}. */
  static Message declaration(String name, long... sides) {
    Message shape = new Message();
    for (int i = 0; i < sides.length; i++) {
      shape.message(
          1,
          sides[i] == ANY
              ? new Message().texts(2, name + "_" + i)
              : new Message().numbers(1, sides[i]));
    }
    Message tensor = new Message().numbers(1, FLOAT).message(2, shape);
    return new Message().texts(1, name).message(2, new Message().message(1, tensor));
  }
}
