package dev.facespace.models;

import dev.facespace.models.Graph.Layer;
import dev.facespace.models.Graph.Padding;
import java.util.List;

/** The layers of dlib's 29-layer face ResNet (King, 2017): 150×150 pixels to 128 values. */
final class ResNet {
  private final Graph graph = new Graph();
  private final Weights weights;

  private ResNet(Weights weights) {
    this.weights = weights;
  }

  static byte[] toOnnx(Weights weights) {
    return new ResNet(weights).build();
  }

  private byte[] build() {
    Layer x = graph.maxPool(graph.relu(convolve(graph.input(150), "conv32_down", 2)), 3, 2);
    x = residuals(x, "conv32_", 3);
    x = residuals(halving(x, "conv64_down", false), "conv64_", 3);
    x = residuals(halving(x, "conv128_down", false), "conv128_", 2);
    x = residuals(halving(x, "conv256_down", true), "conv256_", 2);
    x = graph.averagePool(halving(x, "conv256_down_out", true), 2, 2);
    x = graph.convolve(x, weights.kernel("fc", out -> 0), 1, Padding.VALID);
    return graph.toOnnx(List.of(graph.flatten(x)));
  }

  private Layer residuals(Layer from, String prefix, int count) {
    Layer x = from;
    for (int block = 1; block <= count; block++) {
      x = graph.relu(graph.add(branch(x, prefix + block, 1), x));
    }
    return x;
  }

  /** On an even side the unpadded branch comes out one short of the pooled shortcut. */
  private Layer halving(Layer from, String block, boolean evenSide) {
    Layer branch = branch(from, block, 2);
    Layer shortcut = graph.widen(graph.averagePool(from, 2, 2), branch.channels());
    return graph.relu(graph.add(evenSide ? graph.extend(branch) : branch, shortcut));
  }

  private Layer branch(Layer from, String block, int stride) {
    return convolve(graph.relu(convolve(from, block + "/conv1", stride)), block + "/conv2", 1);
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
