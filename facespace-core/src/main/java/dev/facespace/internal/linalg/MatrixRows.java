package dev.facespace.internal.linalg;

import dev.facespace.linalg.Matrix;

/** A {@link Matrix} as a factor of a product. */
final class MatrixRows extends RowSource {
  private final Matrix matrix;
  private final float[] values;

  MatrixRows(Matrix matrix) {
    this.matrix = matrix;
    this.values = matrix.values();
  }

  @Override
  int rows() {
    return matrix.rows();
  }

  @Override
  int columns() {
    return matrix.columns();
  }

  /** Four sums run side by side, since the processor cannot overlap the steps of one. */
  float dot(int row, float[] vector) {
    int columns = columns();
    int start = row * columns;
    float a = 0;
    float b = 0;
    float c = 0;
    float d = 0;
    int j = 0;
    for (; j < columns - 3; j += 4) {
      a += values[start + j] * vector[j];
      b += values[start + j + 1] * vector[j + 1];
      c += values[start + j + 2] * vector[j + 2];
      d += values[start + j + 3] * vector[j + 3];
    }
    for (; j < columns; j++) {
      a += values[start + j] * vector[j];
    }
    return (a + b) + (c + d);
  }

  void read(int row, double[] into) {
    for (int j = 0, columns = columns(); j < columns; j++) {
      into[j] = values[row * columns + j];
    }
  }

  @Override
  void read(int row, int column, int length, float[] into) {
    System.arraycopy(values, row * columns() + column, into, 0, length);
  }

  @Override
  void copyTo(Block block, int row, int column) {
    for (int i = 0; i < block.rows(); i++) {
      block.put(i, values, (row + i) * columns() + column);
    }
  }
}
