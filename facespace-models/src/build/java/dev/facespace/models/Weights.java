package dev.facespace.models;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.facespace.internal.onnx.Kernel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The named arrays of a TensorFlow.js model: floats, or bytes with a scale and a minimum. */
final class Weights {
  private final Map<String, float[]> values = new HashMap<>();
  private final Map<String, int[]> shapes = new HashMap<>();

  private Weights() {}

  static Weights read(NpmPackage source, String model) {
    byte[] manifest = source.file("model/" + model + "-weights_manifest.json");
    JsonElement groups = JsonParser.parseString(new String(manifest, StandardCharsets.UTF_8));
    ByteBuffer data = ByteBuffer.wrap(source.file("model/" + model + ".bin"));
    data.order(ByteOrder.LITTLE_ENDIAN);
    Weights weights = new Weights();
    for (JsonElement array :
        groups.getAsJsonArray().get(0).getAsJsonObject().getAsJsonArray("weights")) {
      weights.readArray(array.getAsJsonObject(), data);
    }
    return weights;
  }

  private void readArray(JsonObject entry, ByteBuffer data) {
    int[] shape =
        entry.getAsJsonArray("shape").asList().stream().mapToInt(JsonElement::getAsInt).toArray();
    float[] array = new float[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
    JsonObject quantization = entry.getAsJsonObject("quantization");
    double scale = quantization == null ? 1 : quantization.get("scale").getAsDouble();
    double minimum = quantization == null ? 0 : quantization.get("min").getAsDouble();
    for (int i = 0; i < array.length; i++) {
      float stored = quantization == null ? data.getFloat() : Byte.toUnsignedInt(data.get());
      array[i] = (float) (stored * scale + minimum);
    }
    values.put(entry.get("name").getAsString(), array);
    shapes.put(entry.get("name").getAsString(), shape);
  }

  float[] values(String name) {
    return Objects.requireNonNull(values.get(name), name);
  }

  /** Filters stored as [row, column, input, output], or a matrix stored as [input, output]. */
  Kernel kernel(String name, Kernel.Bias bias) {
    float[] filter = values(name);
    int[] shape = Objects.requireNonNull(shapes.get(name));
    int side = shape.length == 2 ? 1 : shape[0];
    int inputs = shape[shape.length - 2];
    int outputs = shape[shape.length - 1];
    return new Kernel(
        outputs,
        inputs,
        side,
        (out, in, cell) -> filter[(cell * inputs + in) * outputs + out],
        bias);
  }
}
