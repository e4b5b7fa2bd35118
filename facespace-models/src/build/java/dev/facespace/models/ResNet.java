package dev.facespace.models;

import dev.facespace.models.Graph.Layer;
import dev.facespace.models.Graph.Padding;
import java.util.List;

/**
 * The layers of dlib's 29-layer face ResNet (King, 2017): 150×150 pixels to 128 values. It computes
 * in bytes, which is about three times as fast as in floats and recognises as well.
 */
final class ResNet {
  /** On faces, the sums between blocks stay below these, and values inside a block below half. */
  private static final double EARLY_CEILING = 14;

  private static final double LATE_CEILING = 8;

  private final Graph graph = new Graph();
  private final Weights weights;

  private ResNet(Weights weights) {
    this.weights = weights;
  }

  static byte[] toOnnx(Weights weights) {
    return new ResNet(weights).build();
  }

  private byte[] build() {
    Layer x = graph.toBytes(graph.input(150), -123 / 256.0, 151 / 256.0);
    x = rectified(convolve(x, "conv32_down", 2), EARLY_CEILING / 2);
    x = graph.toBytes(graph.maxPool(x, 3, 2), 0, EARLY_CEILING / 2);
    x = residuals(x, "conv32_", 3, EARLY_CEILING);
    x = residuals(halving(x, "conv64_down", false, EARLY_CEILING), "conv64_", 3, EARLY_CEILING);
    x = residuals(halving(x, "conv128_down", false, LATE_CEILING), "conv128_", 2, LATE_CEILING);
    x = residuals(halving(x, "conv256_down", true, LATE_CEILING), "conv256_", 2, LATE_CEILING);
    x = graph.averagePool(halving(x, "conv256_down_out", true, LATE_CEILING), 2, 2);
    x = graph.convolve(x, weights.kernel("fc", out -> 0), 1, Padding.VALID);
    return graph.toOnnx(List.of(graph.flatten(x)));
  }

  private Layer residuals(Layer from, String prefix, int count, double ceiling) {
    Layer x = from;
    for (int block = 1; block <= count; block++) {
      x = rectified(graph.add(branch(x, prefix + block, 1, ceiling), x), ceiling);
    }
    return x;
  }

  /** On an even side the unpadded branch comes out one short of the pooled shortcut. */
  private Layer halving(Layer from, String block, boolean evenSide, double ceiling) {
    Layer branch = branch(from, block, 2, ceiling);
    if (evenSide) {
      branch = graph.toBytes(graph.extend(branch), -ceiling / 2, ceiling / 2);
    }
    Layer shortcut = graph.toBytes(graph.averagePool(from, 2, 2), 0, ceiling);
    if (shortcut.channels() < branch.channels()) {
      shortcut = graph.toBytes(graph.widen(shortcut, branch.channels()), 0, ceiling);
    }
    return rectified(graph.add(branch, shortcut), ceiling);
  }

  private Layer branch(Layer from, String block, int stride, double ceiling) {
    Layer inner = rectified(convolve(from, block + "/conv1", stride), ceiling / 2);
    return graph.toBytes(convolve(inner, block + "/conv2", 1), -ceiling / 2, ceiling / 2);
  }

  private Layer rectified(Layer from, double ceiling) {
    return graph.toBytes(graph.relu(from), 0, ceiling);
  }

  /** A convolution with the scaling layer that follows it folded in. */
  private Layer convolve(Layer from, String name, int stride) {
    float[] bias = weights.values(name + "/conv/bias");
    float[] gain = weights.values(name + "/scale/weights");
    float[] shift = weights.values(name + "/scale/biases");
    Kernel plain = weights.kernel(name + "/conv/filters", out -> bias[out]);
    Kernel scaled =
        new Kernel(
            plain.outputs(),
            plain.inputs(),
            plain.side(),
            (out, in, cell) -> plain.weight().at(out, in, cell) * gain[out],
            out -> plain.bias().at(out) * gain[out] + shift[out]);
    return graph.convolve(from, scaled, stride, stride == 1 ? Padding.SAME : Padding.VALID);
  }
}
