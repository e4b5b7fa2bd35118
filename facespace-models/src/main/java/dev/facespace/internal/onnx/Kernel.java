package dev.facespace.internal.onnx;

/**
 * A square convolution's weights, whatever order their file keeps them in.
 *
 * @param inputs the channels that each output reads; 1 for a depthwise convolution
 */
public record Kernel(int outputs, int inputs, int side, Weight weight, Bias bias) {
  /** The weight from one input channel to one output at a cell, counted row by row. */
  public interface Weight {
    float at(int output, int input, int cell);
  }

  /** What is added to an output. */
  public interface Bias {
    float at(int output);
  }
}
