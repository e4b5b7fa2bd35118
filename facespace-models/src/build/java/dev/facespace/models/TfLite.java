package dev.facespace.models;

import com.google.flatbuffers.Table;
import dev.facespace.internal.onnx.Graph;
import dev.facespace.internal.onnx.Graph.Layer;
import dev.facespace.internal.onnx.Graph.Padding;
import dev.facespace.internal.onnx.Kernel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Translates the TensorFlow Lite operators that BlazeFace uses. The result takes pictures of any
 * size whose sides are multiples of 32. Field numbers are those of TensorFlow's {@code schema.fbs}.
 */
final class TfLite {
  private static final int ADD = 0;
  private static final int CONCATENATION = 2;
  private static final int CONV_2D = 3;
  private static final int DEPTHWISE_CONV_2D = 4;
  private static final int DEQUANTIZE = 6;
  private static final int MAX_POOL_2D = 17;
  private static final int RELU = 19;
  private static final int RESHAPE = 22;
  private static final int RESIZE_BILINEAR = 23;
  private static final int PAD = 34;

  private final Entry model;
  private final Entry network;
  private final Graph graph = new Graph();
  private final Map<Integer, Layer> layers = new HashMap<>();
  private final Map<Integer, float[]> constants = new HashMap<>();

  private TfLite(ByteBuffer file) {
    model = new Entry(file, file.getInt(0));
    network = model.item(2, 0);
  }

  static byte[] toOnnx(byte[] file) {
    return new TfLite(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN)).translate();
  }

  private byte[] translate() {
    layers.put(network.ints(1)[0], graph.input(Graph.ANY));
    for (int i = 0; i < network.length(3); i++) {
      Entry operator = network.item(3, i);
      int code = model.item(1, operator.small(0)).small(0);
      int output = operator.ints(2)[0];
      if (code == DEQUANTIZE) {
        constants.put(output, halfFloats(operator.ints(1)[0]));
      } else {
        layers.put(output, translate(code, operator, shape(output)[shape(output).length - 1]));
      }
    }
    return graph.toOnnx(Arrays.stream(network.ints(2)).mapToObj(this::layer).toList());
  }

  private Layer translate(int code, Entry operator, int channels) {
    int[] inputs = operator.ints(1);
    Layer from = layer(inputs[0]);
    return switch (code) {
      case ADD -> graph.add(from, layer(inputs[1]));
      case CONCATENATION -> graph.join(from, layer(inputs[1]));
      case CONV_2D, DEPTHWISE_CONV_2D -> {
        Entry options = operator.child(4);
        Kernel kernel = kernel(inputs[1], inputs[2], code == DEPTHWISE_CONV_2D);
        yield graph.convolve(
            from, kernel, options.small(1), options.small(0) == 0 ? Padding.SAME : Padding.VALID);
      }
      case MAX_POOL_2D -> graph.maxPool(from, 2, 2);
      case RELU -> graph.relu(from);
      case RESHAPE -> graph.flatten(from);
      case RESIZE_BILINEAR -> graph.enlarge(from);
      case PAD -> graph.widen(from, channels);
      default -> throw new IllegalArgumentException("No translation for operator " + code);
    };
  }

  /** Filters are stored as [output, row, column, input], depthwise ones with a single output. */
  private Kernel kernel(int filterTensor, int biasTensor, boolean depthwise) {
    float[] filter = Objects.requireNonNull(constants.get(filterTensor));
    float[] bias = Objects.requireNonNull(constants.get(biasTensor));
    int side = shape(filterTensor)[1];
    int depth = shape(filterTensor)[3];
    Kernel.Weight weight =
        depthwise
            ? (out, in, cell) -> filter[cell * depth + out]
            : (out, in, cell) -> filter[(out * side * side + cell) * depth + in];
    return new Kernel(bias.length, depthwise ? 1 : depth, side, weight, out -> bias[out]);
  }

  private Layer layer(int tensor) {
    return Objects.requireNonNull(layers.get(tensor));
  }

  private int[] shape(int tensor) {
    return network.item(0, tensor).ints(0);
  }

  private float[] halfFloats(int tensor) {
    ShortBuffer halves = model.item(4, network.item(0, tensor).index(2)).bytes(0).asShortBuffer();
    float[] values = new float[halves.remaining()];
    for (int i = 0; i < values.length; i++) {
      short half = halves.get();
      // Shifted into place, the exponent lacks the difference of the two formats' biases.
      float size = Float.intBitsToFloat((half & 0x7fff) << 13) * 0x1p112f;
      values[i] = half < 0 ? -size : size;
    }
    return values;
  }

  /** A FlatBuffers table, read by field number. */
  private static final class Entry extends Table {
    Entry(ByteBuffer file, int position) {
      __reset(position, file);
    }

    /** A number below 128, in a field of any width. */
    int small(int field) {
      return offset(field) == 0 ? 0 : bb.get(bb_pos + offset(field));
    }

    int index(int field) {
      return bb.getInt(bb_pos + offset(field));
    }

    Entry child(int field) {
      return new Entry(bb, __indirect(bb_pos + offset(field)));
    }

    int length(int field) {
      return __vector_len(offset(field));
    }

    Entry item(int field, int index) {
      return new Entry(bb, __indirect(__vector(offset(field)) + 4 * index));
    }

    int[] ints(int field) {
      int start = __vector(offset(field));
      return IntStream.range(0, length(field)).map(i -> bb.getInt(start + 4 * i)).toArray();
    }

    ByteBuffer bytes(int field) {
      return __vector_as_bytebuffer(4 + 2 * field, 1);
    }

    private int offset(int field) {
      return __offset(4 + 2 * field);
    }
  }
}
