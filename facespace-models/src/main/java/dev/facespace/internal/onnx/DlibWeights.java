package dev.facespace.internal.onnx;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Reads the weights of a network that dlib has serialised, layer by layer from the input on. Each
 * layer begins with its kind as text, and then has one tensor. An integer is a byte of length and
 * that many bytes, and a tensor is five integers (a version and four sides) and its floats, all
 * little-endian. What lies between the tensors is skipped, so the caller must know the layers, and
 * must have checked the file's digest.
 */
final class DlibWeights {
  private final ByteBuffer file;
  private final String text;

  DlibWeights(byte[] bytes) {
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    text = new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** The next convolution, with the affine layer that follows it folded in. */
  Kernel convolution(int inputs, int side) {
    float[] filters = next("con_4");
    float[] affine = next("affine_");
    int outputs = affine.length / 2;
    int cells = side * side;
    int biases = outputs * inputs * cells;
    return new Kernel(
        outputs,
        inputs,
        side,
        (out, in, cell) -> filters[(out * inputs + in) * cells + cell] * affine[out],
        out -> filters[biases + out] * affine[out] + affine[outputs + out]);
  }

  /** The next fully connected layer, which has no bias. */
  Kernel dense(int inputs) {
    skipPast("fc_2");
    int outputs = integer();
    integer();
    float[] weights = tensor();
    return new Kernel(outputs, inputs, 1, (out, in, cell) -> weights[in * outputs + out], out -> 0);
  }

  private float[] next(String kind) {
    skipPast(kind);
    return tensor();
  }

  private void skipPast(String kind) {
    file.position(text.indexOf(kind, file.position()) + kind.length());
  }

  private float[] tensor() {
    integer();
    float[] values = new float[integer() * integer() * integer() * integer()];
    file.asFloatBuffer().get(values);
    file.position(file.position() + Float.BYTES * values.length);
    return values;
  }

  private int integer() {
    int value = 0;
    for (int i = 0, length = file.get(); i < length; i++) {
      value |= Byte.toUnsignedInt(file.get()) << (Byte.SIZE * i);
    }
    return value;
  }
}
