package dev.facespace.linalg;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Internal;
import dev.facespace.internal.linalg.Products;
import dev.facespace.internal.linalg.Strips;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A matrix of 32-bit floats on the Java heap. It may have no rows or no columns. Immutable and
 * thread-safe.
 */
public final class Matrix implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int rows;
  private final int columns;
  private final float[] values;

  /** Takes over an array of the rows, one after another. */
  @Internal
  public Matrix(int rows, int columns, float[] values) {
    this.rows = rows;
    this.columns = columns;
    this.values = values;
  }

  /** A copy of the rows, which must be equally long. */
  public static Matrix of(float[][] rows) {
    int columns = rows.length == 0 ? 0 : rows[0].length;
    float[] values = allocate(rows.length, columns);
    for (int i = 0; i < rows.length; i++) {
      Products.requireEqual(rows[i].length, columns);
      System.arraycopy(rows[i], 0, values, i * columns, columns);
    }
    return new Matrix(rows.length, columns, values);
  }

  /** A copy of values that are listed row after row. */
  public static Matrix of(int rows, int columns, float[] values) {
    if (rows < 0 || columns < 0 || (long) rows * columns != values.length) {
      throw new IllegalArgumentException(
          values.length + " values do not fill a matrix of " + rows + " x " + columns + ".");
    }
    return new Matrix(rows, columns, values.clone());
  }

  /** Reads what {@link #toBytes} wrote, and moves the buffer's position past it. */
  public static Matrix fromBytes(int rows, int columns, ByteBuffer bytes) {
    if (rows < 0 || columns < 0 || (long) rows * columns > bytes.remaining() / Float.BYTES) {
      throw new IllegalArgumentException(
          bytes.remaining() + " bytes do not fill a matrix of " + rows + " x " + columns + ".");
    }
    float[] values = allocate(rows, columns);
    bytes.slice().order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
    bytes.position(bytes.position() + values.length * Float.BYTES);
    return new Matrix(rows, columns, values);
  }

  /** The parts' rows, one part below another. */
  public static Matrix stack(List<Matrix> parts) {
    List<Matrix> filled = parts.stream().filter(part -> part.rows > 0).toList();
    if (filled.size() <= 1) {
      return filled.isEmpty()
          ? new Matrix(0, parts.isEmpty() ? 0 : parts.get(0).columns, new float[0])
          : filled.get(0);
    }
    int columns = filled.get(0).columns;
    int rows = filled.stream().mapToInt(Matrix::rows).sum();
    float[] values = allocate(rows, columns);
    int at = 0;
    for (Matrix part : filled) {
      Products.requireEqual(part.columns, columns);
      System.arraycopy(part.values, 0, values, at, part.values.length);
      at += part.values.length;
    }
    return new Matrix(rows, columns, values);
  }

  /** The parts side by side. They must have the same number of rows. */
  public static Matrix beside(List<Matrix> parts) {
    int rows = parts.isEmpty() ? 0 : parts.get(0).rows;
    int columns = parts.stream().mapToInt(Matrix::columns).sum();
    float[] values = allocate(rows, columns);
    int at = 0;
    for (Matrix part : parts) {
      if (part.rows != rows) {
        throw new IllegalArgumentException(part.rows + " rows cannot stand beside " + rows + ".");
      }
      for (int i = 0; i < rows; i++) {
        System.arraycopy(part.values, i * part.columns, values, i * columns + at, part.columns);
      }
      at += part.columns;
    }
    return new Matrix(rows, columns, values);
  }

  @Internal
  public static float[] allocate(int rows, int columns) {
    if ((long) rows * columns > Integer.MAX_VALUE - 8) {
      throw new FacespaceException(
          "A matrix of %d x %d is too large. Work on fewer rows at a time."
              .formatted(rows, columns));
    }
    return new float[rows * columns];
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  public float get(int row, int column) {
    return values[start(row) + Objects.checkIndex(column, columns)];
  }

  /** A copy of one row. */
  public float[] row(int row) {
    return Arrays.copyOfRange(values, start(row), start(row) + columns);
  }

  /** The given rows, in the given order. */
  public Matrix selectRows(int[] chosen) {
    float[] selected = allocate(chosen.length, columns);
    for (int i = 0; i < chosen.length; i++) {
      System.arraycopy(values, start(chosen[i]), selected, i * columns, columns);
    }
    return new Matrix(chosen.length, columns, selected);
  }

  /** The rows from {@code from} up to, but not including, {@code to}. */
  public Matrix rows(int from, int to) {
    Objects.checkFromToIndex(from, to, rows);
    return to - from == rows
        ? this
        : new Matrix(to - from, columns, Arrays.copyOfRange(values, from * columns, to * columns));
  }

  /** The columns from {@code from} up to, but not including, {@code to}. */
  public Matrix columns(int from, int to) {
    Objects.checkFromToIndex(from, to, columns);
    int width = to - from;
    float[] selected = new float[rows * width];
    for (int i = 0; i < rows; i++) {
      System.arraycopy(values, i * columns + from, selected, i * width, width);
    }
    return new Matrix(rows, width, selected);
  }

  @Internal
  public Matrix transposed() {
    float[] turned = new float[values.length];
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        turned[j * rows + i] = values[i * columns + j];
      }
    }
    return new Matrix(columns, rows, turned);
  }

  /** Each row divided by its length. A row of zeros stays as it is. */
  public Matrix withUnitRows() {
    return withRowsScaled(
        i -> {
          double length = Math.sqrt(squaredLength(i));
          return length > Float.MIN_NORMAL ? 1 / length : 0;
        });
  }

  /**
   * Each row negated if need be, so that its largest entry is positive. Of entries whose sizes are
   * within 0.01% of the largest, the first decides.
   */
  public Matrix withFixedSigns() {
    return withRowsScaled(
        i -> {
          float largest = 0;
          for (int j = start(i), end = j + columns; j < end; j++) {
            float size = Math.abs(values[j]);
            if (size > largest) {
              largest = size;
            }
          }
          int first = start(i);
          while (largest > 0 && Math.abs(values[first]) < 0.9999f * largest) {
            first++;
          }
          return largest > 0 && values[first] < 0 ? -1 : 1;
        });
  }

  public Matrix scaled(double factor) {
    return withRowsScaled(i -> factor);
  }

  /** Each row multiplied by the factor for its number. Any thread may be asked for a factor. */
  public Matrix withRowsScaled(IntToDoubleFunction factors) {
    float[] scaled = values.clone();
    Strips.forEach(
        rows,
        1 + (1 << 18) / (1 + columns),
        (from, to) -> {
          for (int i = from; i < to; i++) {
            float factor = (float) factors.applyAsDouble(i);
            for (int j = i * columns, end = j + columns; j < end; j++) {
              scaled[j] *= factor;
            }
          }
        });
    return new Matrix(rows, columns, scaled);
  }

  /** The sum of the squares of a row's values. */
  public double squaredLength(int row) {
    double sum = 0;
    for (int j = start(row), end = j + columns; j < end; j++) {
      sum += (double) values[j] * values[j];
    }
    return sum;
  }

  public Matrix times(Matrix other) {
    return Products.times(this, other);
  }

  /** The inner product of each row with each row of the other. */
  public Matrix timesTransposed(Matrix other) {
    return Products.timesTransposed(this, other);
  }

  /** Whether no value is infinite or NaN. */
  public boolean isFinite() {
    // An exponent of all ones carries into the sign. With no branch, this keeps up with the memory.
    int carries = 0;
    for (float value : values) {
      carries |= (Float.floatToRawIntBits(value) & 0x7f800000) + 0x00800000;
    }
    return carries >= 0;
  }

  /** The values row after row, as little-endian IEEE 754 floats. */
  public byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(values.length, Float.BYTES));
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
    return bytes.array();
  }

  /** The rows, one after another. The caller must not change them. */
  @Internal
  public float[] values() {
    return values;
  }

  private int start(int row) {
    return Objects.checkIndex(row, rows) * columns;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Matrix that
        && rows == that.rows
        && columns == that.columns
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return 31 * rows + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return "Matrix of " + rows + " x " + columns;
  }
}
