package dev.facespace.internal.network;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import ai.onnxruntime.ValueInfo;
import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.network.PixelScaling;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * An ONNX network that takes one picture and gives arrays of numbers. A run uses the calling thread
 * alone. Thread-safe; its native memory is freed once it is unreachable.
 */
public final class Network {
  private static final Cleaner CLEANER = Cleaner.create();

  /** Direct buffers are freed only by a collection, so each thread keeps and reuses one. */
  private static final ThreadLocal<FloatBuffer> STAGING =
      ThreadLocal.withInitial(() -> FloatBuffer.allocate(0));

  private final String name;
  private final OrtEnvironment environment = Sessions.environment();
  private final OrtSession session;
  private final InputLayout layout;
  private final PixelScaling scaling;

  /** From a picture's size to the size at which it is fed, where the model leaves that open. */
  private final UnaryOperator<Size> freeSize;

  Network(byte[] model, String name, PixelScaling scaling, UnaryOperator<Size> freeSize) {
    this.freeSize = freeSize;
    this.name = name;
    this.scaling = scaling;
    try {
      OrtSession opened = Sessions.open(model);
      CLEANER.register(this, () -> close(opened));
      session = opened;
      layout = layoutOf(opened.getInputInfo().values(), name);
    } catch (OrtException e) {
      throw new FacespaceException(
          name + " cannot be loaded as an ONNX model. Export it again. " + e.getMessage(), e);
    }
  }

  /**
   * Opens a user's model as an embedding: one picture in, and one row of numbers as its first
   * output. The model cannot make the runtime read any file.
   */
  public static Network embedding(byte[] model, String name, PixelScaling scaling) {
    if (namesOtherFiles(model)) {
      throw new FacespaceException(
          name + " keeps weights in other files. Export it as one file, without external data.");
    }
    Network network = new Network(model, name, scaling, any -> InputLayout.USUAL_SIZE);
    network.requireRow();
    return network;
  }

  /**
   * A tensor stored elsewhere has the key "location", wherever in the model it lies. The byte
   * before a key ends its length: 8, or 0 where the length is written longer than it need be.
   */
  private static boolean namesOtherFiles(byte[] model) {
    String text = new String(model, StandardCharsets.ISO_8859_1);
    return text.contains("\blocation") || text.contains("\0location");
  }

  /** Each float output for a picture, which is first resized if the network's size is fixed. */
  public List<float[]> run(Image picture) {
    return outputs(picture).stream().map(Output::values).toList();
  }

  /** The shape of a whole batch's output, and the values of its first picture. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and handed on at once.
  private record Output(List<Long> shape, float[] values) {}

  private List<Output> outputs(Image picture) {
    Size size = layout.fit(freeSize.apply(picture.size()));
    Image fitted = size.equals(picture.size()) ? picture : picture.resize(size);
    FloatBuffer values = stage(fitted);
    String inputName = session.getInputNames().iterator().next();
    try (OnnxTensor input = OnnxTensor.createTensor(environment, values, layout.shape(size));
        OrtSession.Result result = session.run(Map.of(inputName, input))) {
      List<Output> outputs = new ArrayList<>();
      for (Map.Entry<String, OnnxValue> output : result) {
        if (output.getValue() instanceof OnnxTensor tensor && isFloats(tensor.getInfo())) {
          List<Long> shape = Arrays.stream(tensor.getInfo().getShape()).boxed().toList();
          FloatBuffer batch = tensor.getFloatBuffer();
          float[] first = new float[batch.limit() / layout.batch()];
          batch.get(0, first);
          outputs.add(new Output(shape, first));
        }
      }
      return outputs;
    } catch (OrtException e) {
      throw new FacespaceException(
          "%s failed on an input of shape %s. Export it with the size that it was trained on. %s"
              .formatted(name, Arrays.toString(layout.shape(size)), e.getMessage()),
          e);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** The picture's values, once for each place in the batch. */
  private FloatBuffer stage(Image picture) {
    int each = Math.toIntExact(picture.size().area() * layout.channels());
    int length = each * layout.batch();
    if (STAGING.get().capacity() < length) {
      STAGING.set(
          ByteBuffer.allocateDirect(Float.BYTES * length)
              .order(ByteOrder.nativeOrder())
              .asFloatBuffer());
    }
    FloatBuffer values = STAGING.get().slice(0, length);
    layout.write(picture, scaling, values);
    for (int at = each; at < length; at += each) {
      values.put(at, values, 0, each);
    }
    return values;
  }

  private static InputLayout layoutOf(Collection<NodeInfo> inputs, String name) {
    List<ValueInfo> types = inputs.stream().map(NodeInfo::getInfo).toList();
    Optional<InputLayout> layout =
        types.size() == 1 && types.get(0) instanceof TensorInfo tensor && isFloats(tensor)
            ? InputLayout.of(tensor.getShape())
            : Optional.empty();
    String found = types.stream().map(Network::describe).collect(Collectors.joining(" and "));
    return layout.orElseThrow(
        () ->
            new FacespaceException(
                "%s takes %s, but an embedding must take one float input, %s. Choose another model."
                    .formatted(name, types.isEmpty() ? "no input" : found, InputLayout.ACCEPTED)));
  }

  private static String describe(ValueInfo type) {
    return type instanceof TensorInfo tensor
        ? tensor.type + " " + Arrays.toString(tensor.getShape())
        : "a list or map";
  }

  private static boolean isFloats(TensorInfo tensor) {
    return tensor.type == OnnxJavaType.FLOAT;
  }

  private void requireRow() {
    List<Output> outputs = outputs(Image.grey(1, 1, new byte[1]));
    List<Long> shape = outputs.isEmpty() ? List.of() : outputs.get(0).shape();
    if (shape.size() < 2
        || shape.get(0) != layout.batch()
        || shape.contains(0L)
        || shape.stream().skip(1).filter(side -> side > 1).count() != 1) {
      throw new FacespaceException(
          "%s gives floats of shape %s, but an embedding must give [%d, length]. Choose another model."
              .formatted(name, shape, layout.batch()));
    }
  }

  private static void close(OrtSession session) {
    try {
      session.close();
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }
}
