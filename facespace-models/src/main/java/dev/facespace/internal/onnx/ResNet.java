package dev.facespace.internal.onnx;

import dev.facespace.internal.onnx.Graph.Layer;
import dev.facespace.internal.onnx.Graph.Padding;
import java.util.List;

/**
 * The layers of dlib's 29-layer face ResNet (King, 2017): 150×150 pixels to 128 values. It computes
 * in bytes, which is about three times as fast as in floats and recognises as well.
 */
public final class ResNet {
  /** On faces, the sums between blocks stay below these, and values inside a block below half. */
  private static final double EARLY_CEILING = 14;

  private static final double LATE_CEILING = 8;

  private final Graph graph = new Graph();
  private final DlibWeights weights;

  private ResNet(DlibWeights weights) {
    this.weights = weights;
  }

  /** Takes the contents of {@code dlib_face_recognition_resnet_model_v1.dat}. */
  public static byte[] toOnnx(byte[] dlibFile) {
    return new ResNet(new DlibWeights(dlibFile)).build();
  }

  private byte[] build() {
    Layer x = graph.toBytes(graph.input(150), -123 / 256.0, 151 / 256.0);
    x = rectified(convolve(x, 7, 2), EARLY_CEILING / 2);
    x = graph.toBytes(graph.maxPool(x, 3, 2), 0, EARLY_CEILING / 2);
    x = residuals(x, 3, EARLY_CEILING);
    x = residuals(halving(x, false, EARLY_CEILING), 3, EARLY_CEILING);
    x = residuals(halving(x, false, LATE_CEILING), 2, LATE_CEILING);
    x = residuals(halving(x, true, LATE_CEILING), 2, LATE_CEILING);
    x = graph.averagePool(halving(x, true, LATE_CEILING), 2, 2);
    x = graph.convolve(x, weights.dense(x.channels()), 1, Padding.VALID);
    return graph.toOnnx(List.of(graph.flatten(x)));
  }

  private Layer residuals(Layer from, int count, double ceiling) {
    Layer x = from;
    for (int block = 0; block < count; block++) {
      x = rectified(graph.add(branch(x, 1, ceiling), x), ceiling);
    }
    return x;
  }

  /** On an even side the unpadded branch comes out one short of the pooled shortcut. */
  private Layer halving(Layer from, boolean evenSide, double ceiling) {
    Layer branch = branch(from, 2, ceiling);
    if (evenSide) {
      branch = graph.toBytes(graph.extend(branch), -ceiling / 2, ceiling / 2);
    }
    Layer shortcut = graph.toBytes(graph.averagePool(from, 2, 2), 0, ceiling);
    if (shortcut.channels() < branch.channels()) {
      shortcut = graph.toBytes(graph.widen(shortcut, branch.channels()), 0, ceiling);
    }
    return rectified(graph.add(branch, shortcut), ceiling);
  }

  private Layer branch(Layer from, int stride, double ceiling) {
    Layer inner = rectified(convolve(from, 3, stride), ceiling / 2);
    return graph.toBytes(convolve(inner, 3, 1), -ceiling / 2, ceiling / 2);
  }

  private Layer rectified(Layer from, double ceiling) {
    return graph.toBytes(graph.relu(from), 0, ceiling);
  }

  private Layer convolve(Layer from, int side, int stride) {
    Kernel kernel = weights.convolution(from.channels(), side);
    return graph.convolve(from, kernel, stride, stride == 1 ? Padding.SAME : Padding.VALID);
  }
}
