package dev.facespace.internal.linalg;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;

/**
 * A changeable row-major matrix outside the heap, or a rectangle of one: what native code works on.
 * Threads may use different rows at once. Rows move to and from the start of a Java array.
 *
 * @param offset the position of the first value in the memory, in values
 * @param stride the distance from one row to the next, in values
 */
record Block(
    Element type, Buffer memory, Pointer base, int offset, int rows, int columns, int stride) {
  /** A block in a direct buffer. */
  static Block over(ByteBuffer direct, Element type, int rows, int columns, int stride) {
    direct.order(ByteOrder.nativeOrder());
    Buffer memory =
        switch (type) {
          case BYTE -> direct;
          case INT -> direct.asIntBuffer();
          case FLOAT -> direct.asFloatBuffer();
          case DOUBLE -> direct.asDoubleBuffer();
        };
    return new Block(type, memory, new Pointer(direct), 0, rows, columns, stride);
  }

  /** A view of the rows from {@code from} up to {@code to}. */
  Block rows(int from, int to) {
    return new Block(type, memory, base, offset + from * stride, to - from, columns, stride);
  }

  /** A view of the columns from {@code from} up to {@code to}. */
  Block columns(int from, int to) {
    return new Block(type, memory, base, offset + from, rows, to - from, stride);
  }

  /** The same memory, from this block's first value on, as rows with no gaps between them. */
  Block reshaped(int height, int width) {
    return new Block(type, memory, base, offset, height, width, width);
  }

  void put(int row, byte[] values, int from) {
    ((ByteBuffer) memory).put(start(row), values, from, columns);
  }

  void put(int row, int[] values) {
    ((IntBuffer) memory).put(start(row), values, 0, columns);
  }

  void put(int row, float[] values, int from) {
    ((FloatBuffer) memory).put(start(row), values, from, columns);
  }

  /** Writes a row of a block of either floating-point type. */
  void put(int row, double[] values, int from) {
    int start = start(row);
    if (memory instanceof FloatBuffer floats) {
      for (int j = 0; j < columns; j++) {
        floats.put(start + j, (float) values[from + j]);
      }
    } else {
      ((DoubleBuffer) memory).put(start, values, from, columns);
    }
  }

  void get(int row, byte[] into) {
    ((ByteBuffer) memory).get(start(row), into, 0, columns);
  }

  void get(int row, int[] into) {
    ((IntBuffer) memory).get(start(row), into, 0, columns);
  }

  void get(int row, float[] into, int at) {
    ((FloatBuffer) memory).get(start(row), into, at, columns);
  }

  /** Reads a row of a block of integers, floats or doubles. */
  void get(int row, double[] into, int at) {
    int start = start(row);
    if (memory instanceof FloatBuffer floats) {
      for (int j = 0; j < columns; j++) {
        into[at + j] = floats.get(start + j);
      }
    } else if (memory instanceof IntBuffer integers) {
      for (int j = 0; j < columns; j++) {
        into[at + j] = integers.get(start + j);
      }
    } else {
      ((DoubleBuffer) memory).get(start, into, at, columns);
    }
  }

  private int start(int row) {
    return offset + row * stride;
  }

  BytePointer bytes() {
    return new BytePointer(base).position(offset);
  }

  IntPointer ints() {
    return new IntPointer(base).position(offset);
  }

  FloatPointer floats() {
    return new FloatPointer(base).position(offset);
  }

  DoublePointer doubles() {
    return new DoublePointer(base).position(offset);
  }
}
