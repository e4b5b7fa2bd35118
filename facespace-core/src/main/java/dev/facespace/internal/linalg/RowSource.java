package dev.facespace.internal.linalg;

/** A factor of a product: anything whose rows can be read piece by piece as floats. */
abstract class RowSource {
  abstract int rows();

  abstract int columns();

  /** Copies {@code length} values of a row, beginning at a column, to the start of an array. */
  abstract void read(int row, int column, int length, float[] into);

  /** Fills a block of floats with the rectangle whose first value is at the given place. */
  void copyTo(Block block, int row, int column) {
    float[] values = new float[block.columns()];
    for (int i = 0; i < block.rows(); i++) {
      read(row + i, column, values.length, values);
      block.put(i, values, 0);
    }
  }
}
