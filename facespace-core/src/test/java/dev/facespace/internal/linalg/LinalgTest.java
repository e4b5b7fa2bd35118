package dev.facespace.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.FacespaceException;
import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinalgTest {
  private final Random random = new Random(1);

  private Matrix matrix(int rows, int columns) {
    float[] values = new float[rows * columns];
    for (int i = 0; i < values.length; i++) {
      values[i] = random.nextFloat() - 0.5f;
    }
    return Matrix.of(rows, columns, values);
  }

  @ParameterizedTest
  @CsvSource({"1, 7, 3", "3, 1030, 50", "801, 515, 33", "9, 200, 2100", "7, 11000, 400"})
  void productsMatchTheDefinition(int rows, int inner, int columns) {
    Matrix a = matrix(rows, inner);
    Matrix b = matrix(inner, columns);
    for (Matrix product : List.of(a.times(b), a.timesTransposed(b.transposed()))) {
      for (int trial = 0; trial < 50; trial++) {
        int i = trial == 0 ? rows - 1 : random.nextInt(rows);
        int j = trial == 0 ? columns - 1 : random.nextInt(columns);
        double expected = 0;
        for (int k = 0; k < inner; k++) {
          expected += (double) a.get(i, k) * b.get(k, j);
        }
        assertThat((double) product.get(i, j)).isCloseTo(expected, within(1e-4));
      }
    }
  }

  /** The larger cases go through integers where the processor has them, and overflow 32 bits. */
  @ParameterizedTest
  @CsvSource({"A_BT, 5, 3001", "AT_B, 3001, 5", "A_BT, 760, 70001", "AT_B, 70001, 760"})
  void productsOfBytesAreExact(Transpose form, int count, int dimension) {
    List<Sample> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] row = new byte[dimension];
      random.nextBytes(row);
      if (form == Transpose.AT_B) {
        row[0] = 0;
        row[1] = -1;
      } else if (i < 2) {
        Arrays.fill(row, (byte) -i);
      }
      rows.add(Sample.ofUnsigned(row));
    }
    int size = Math.min(count, dimension);
    double[][] triangle = InnerProducts.triangle(size);
    InnerProducts.addExactly(Samples.of(rows), form, triangle);
    for (int i : new int[] {0, 1, size / 2, size - 1}) {
      for (int j : new int[] {0, i / 2, i}) {
        long expected = 0;
        for (int k = 0; k < Math.max(count, dimension); k++) {
          int x = form == Transpose.A_BT ? rows.get(i).bytes()[k] : rows.get(k).bytes()[i];
          int y = form == Transpose.A_BT ? rows.get(j).bytes()[k] : rows.get(k).bytes()[j];
          expected += ((x & 0xff) - 128L) * ((y & 0xff) - 128);
        }
        assertThat(triangle[i][j]).isEqualTo((double) expected);
      }
    }
  }

  @Test
  void iterationFindsEveryCopyOfARepeatedEigenvalue() {
    Symmetric matrix =
        Symmetric.of(900, (i, j) -> i != j ? 0 : i < 70 ? 10 : 9.0 / Math.sqrt(i - 69));
    double[] expected = new double[75];
    Arrays.setAll(expected, matrix::diagonal);
    assertThat(matrix.leadingEigenpairs(Cutoff.atMost(75)).values())
        .containsExactly(expected, within(1e-4));
  }

  @Test
  void iterationStopsAtTheRank() {
    Symmetric matrix = Symmetric.of(900, (i, j) -> i == j && i < 3 ? 3 - i : 0);
    assertThat(matrix.leadingEigenpairs(Cutoff.atMost(50)).values())
        .containsExactly(new double[] {3, 2, 1}, within(1e-9));
  }

  @Test
  void largeFactorisationsRunOnSeveralOrdinaryThreadsAtOnce() throws Exception {
    Symmetric matrix = Symmetric.of(2000, (i, j) -> 1.0 / (1 + i - j)).plusDiagonal(i -> 1);
    List<FutureTask<double[]>> tasks = new ArrayList<>();
    for (int thread = 0; thread < 3; thread++) {
      tasks.add(
          new FutureTask<>(
              () -> {
                Symmetric.of(700, (i, j) -> 1.0 / (1 + i - j)).leadingEigenpairs(Cutoff.ALL);
                return matrix
                    .solve(DoubleMatrix.of(1, 2000, (i, j) -> j == 0 ? 2 : 1.0 / (1 + j)), 0)
                    .row(0);
              }));
      new Thread(tasks.get(thread)).start();
    }
    double[] expected = new double[2000];
    expected[0] = 1;
    for (FutureTask<double[]> task : tasks) {
      assertThat(task.get()).containsExactly(expected, within(1e-10)).isEqualTo(tasks.get(0).get());
    }
  }

  @Test
  void samplesAndMatricesSurviveStorage() {
    Sample pixels = Sample.of(new float[] {0, 200, 255});
    Sample reals = Sample.of(new float[] {0, 256, -0.5f});
    assertThat(pixels.encode()).hasSize(4);
    assertThat(Sample.decode(pixels.encode()).toFloats()).containsExactly(0, 200, 255);
    assertThat(Sample.decode(reals.encode()).toFloats()).containsExactly(0, 256, -0.5f);
    Matrix matrix = matrix(3, 4);
    assertThat(Matrix.fromBytes(3, 4, ByteBuffer.wrap(matrix.toBytes()))).isEqualTo(matrix);
    assertThat(Matrix.beside(List.of(matrix.columns(0, 1), matrix.columns(1, 4))))
        .isEqualTo(matrix);
    assertThat(Matrix.stack(List.of(matrix.rows(0, 2), matrix.selectRows(new int[] {2}))))
        .isEqualTo(matrix);
  }

  @Test
  void unusableSamplesAreNamed() {
    assertThatThrownBy(() -> Sample.of(new float[] {1, Float.NaN}))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining("Value 2");
    assertThatThrownBy(() -> Samples.of(new double[][] {{1, 2}, {3}}))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining("Sample 2 has 1");
  }
}
