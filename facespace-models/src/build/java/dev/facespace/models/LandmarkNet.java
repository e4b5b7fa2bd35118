package dev.facespace.models;

import dev.facespace.internal.onnx.Graph;
import dev.facespace.internal.onnx.Graph.Layer;
import dev.facespace.internal.onnx.Graph.Padding;
import dev.facespace.internal.onnx.Kernel;
import java.util.List;

/**
 * The layers of face-api.js's landmark network: 112×112 pixels to 68 points, as x and y in shares
 * of the side. It is a chain of dense blocks of separable convolutions, each halving the side.
 */
final class LandmarkNet {
  private static final int SIDE = 112;
  private static final int BLOCKS = 4;
  private static final int BLOCK_DEPTH = 4;

  private final Graph graph = new Graph();
  private final Weights weights;

  private LandmarkNet(Weights weights) {
    this.weights = weights;
  }

  static byte[] toOnnx(Weights weights) {
    return new LandmarkNet(weights).build();
  }

  private byte[] build() {
    Layer x = convolve(graph.input(SIDE), "dense0/conv0/filters", "dense0/conv0/bias", 2);
    x = dense(x, "dense0");
    for (int block = 1; block < BLOCKS; block++) {
      x = dense(separable(x, "dense" + block + "/conv0", 2), "dense" + block);
    }
    x = convolve(graph.averagePool(x, SIDE >> BLOCKS, 1), "fc/weights", "fc/bias", 1);
    return graph.toOnnx(List.of(graph.flatten(x)));
  }

  /** Each convolution reads the rectified sum of all before it. */
  private Layer dense(Layer first, String block) {
    Layer sum = graph.relu(first);
    Layer rectified = sum;
    for (int i = 1; i < BLOCK_DEPTH; i++) {
      sum = graph.add(separable(rectified, block + "/conv" + i, 1), sum);
      rectified = graph.relu(sum);
    }
    return rectified;
  }

  private Layer separable(Layer from, String name, int stride) {
    float[] filter = weights.values(name + "/depthwise_filter");
    int channels = from.channels();
    Kernel depthwise =
        new Kernel(channels, 1, 3, (out, in, cell) -> filter[cell * channels + out], out -> 0);
    Layer filtered = graph.convolve(from, depthwise, stride, Padding.SAME);
    return convolve(filtered, name + "/pointwise_filter", name + "/bias", 1);
  }

  private Layer convolve(Layer from, String filters, String biases, int stride) {
    float[] bias = weights.values(biases);
    return graph.convolve(from, weights.kernel(filters, out -> bias[out]), stride, Padding.SAME);
  }
}
