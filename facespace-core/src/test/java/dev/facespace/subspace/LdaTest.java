package dev.facespace.subspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

class LdaTest {
  @Property(tries = 20, seed = "3")
  void twoClassesGiveTheClosedForm(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 12) int dimension) {
    assertClosedForm(Tables.random(seed, 41, dimension, 2), 0);
  }

  @Property(tries = 10, seed = "4")
  void twoClassesOfWideDataGiveTheClosedFormWithARidge(@ForAll long seed) {
    assertClosedForm(Tables.random(seed, 15, 30, 2), 0.3);
  }

  /** The axis is (S_W + r I)⁻¹ (μ₁ - μ₀). */
  private static void assertClosedForm(double[][] rows, double shrinkage) {
    int dimension = rows[0].length;
    Subspace space = Lda.withShrinkage(shrinkage).fit(rows, Tables.labels(rows.length, 2));
    RealVector[] means = {new ArrayRealVector(dimension), new ArrayRealVector(dimension)};
    for (int i = 0; i < rows.length; i++) {
      int size = (rows.length + 1 - i % 2) / 2;
      means[i % 2] = means[i % 2].add(new ArrayRealVector(rows[i]).mapDivide(size));
    }
    RealMatrix within =
        MatrixUtils.createRealIdentityMatrix(dimension)
            .scalarMultiply(shrinkage * space.totalVariance());
    for (int i = 0; i < rows.length; i++) {
      RealVector difference = new ArrayRealVector(rows[i]).subtract(means[i % 2]);
      within = within.add(difference.outerProduct(difference));
    }
    RealVector expected =
        new LUDecomposition(within).getSolver().solve(means[1].subtract(means[0]));
    RealVector axis =
        new ArrayRealVector(
            IntStream.range(0, dimension).mapToDouble(j -> space.basis().get(0, j)).toArray());
    assertThat(space.components()).isOne();
    assertThat(Math.abs(axis.cosine(expected))).isCloseTo(1, within(1e-7));
    assertThat(axis.dotProduct(within.operate(axis))).isCloseTo(rows.length, within(1e-2));
  }

  @Example
  void unitsAndRedundantColumnsChangeNoTextbookWeight() {
    double[][] rows = Tables.random(1, 200, 3, 8);
    int[] labels = Tables.labels(200, 8);
    double[][] odd =
        Arrays.stream(rows)
            .map(r -> new double[] {1e7 * r[0], 1e-5 * r[1], r[2], 0.1, 2 * r[2]})
            .toArray(double[][]::new);
    Lda lda = Lda.withShrinkage(0);
    Tables.assertSameColumns(
        lda.fit(odd, labels).project(Samples.of(odd)),
        lda.fit(rows, labels).project(Samples.of(rows)),
        1e-4);
  }

  @Example
  void theDefaultRidgeDoesNotSilenceAColumnInSmallUnits() {
    double[][] rows = Tables.random(2, 100, 2, 1);
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new double[] {1e4 * rows[i][0], 1e-3 * (rows[i][1] + 10 * (i % 2))};
    }
    assertThat(Lda.regularized().fit(rows, Tables.labels(100, 2)).eigenvalues()[0])
        .isGreaterThan(10);
  }

  @Example
  void classesWithTheSameSamplesShareAnAxis() {
    Samples samples = Tables.bytes(3, 4, 50, 4).select(new int[] {0, 1, 0, 1, 2, 3});
    Subspace space = Lda.regularized().fit(samples, new int[] {0, 0, 1, 1, 2, 2});
    assertThat(space.components()).isOne();
    assertThat(
            Lda.regularized()
                .fit(samples.select(new int[] {0, 1, 2, 3}), new int[] {0, 0, 1, 1})
                .components())
        .isZero();
  }

  @Example
  void aLargeProblemInSinglePrecisionAgreesWithOneInDouble() {
    double[][] rows = Tables.random(4, 700, 760, 6);
    Arrays.stream(rows).forEach(row -> Arrays.setAll(row, j -> row[j] * Math.pow(1 + j, 0.5)));
    Samples samples = Samples.of(rows);
    int[] labels = Tables.labels(700, 6);
    Subspace byGram = Lda.withShrinkage(0.5).fit(samples, labels);
    Subspace bySums = Lda.withShrinkage(0.5).fit(new Sums().add(samples, labels));
    Tables.assertClose(byGram.eigenvalues(), bySums.eigenvalues(), 1e-3);
    Tables.assertSameColumns(byGram.project(samples), bySums.project(samples), 1e-3);
  }

  @Example
  void hundredsOfClassesOfOneSampleStayApart() {
    Samples samples = Tables.bytes(6, 650, 700, 650);
    Subspace space = Lda.regularized().fit(samples, Tables.labels(650, 650));
    assertThat(space.components()).isEqualTo(649);
    Tables.assertClose(space.weightVariances(), Tables.variances(space.project(samples)), 1e-2);
    // With no scatter within classes, λ is a principal component's scatter over the ridge.
    double[] ratios =
        Arrays.stream(Pca.withComponents(649).fit(samples).eigenvalues())
            .map(variance -> 650 * variance / (0.1 * space.totalVariance()))
            .toArray();
    Tables.assertClose(space.eigenvalues(), ratios, 1e-2);
  }

  @Example
  void batchesWithLittleMemoryAreReducedFirst() {
    Samples samples = Tables.bytes(5, 1200, 300, 100);
    int[] labels = Tables.labels(1200, 100);
    Lda lda = Lda.regularized().limitedTo(20);
    Subspace whole = lda.fit(samples, labels);
    assertThat(lda.fit(Tables.batches(samples, labels, 1 << 28)).toBytes())
        .isEqualTo(whole.toBytes());
    // Too little for the class sums, and then too little for the scatter matrix as well.
    for (long memory : new long[] {900_000, 300_000}) {
      Subspace reduced = lda.fit(Tables.batches(samples, labels, memory));
      assertThat(reduced.components()).isEqualTo(20);
      assertThat(reduced.eigenvalues()[0]).isLessThan(whole.eigenvalues()[0]);
      Matrix weights = reduced.project(samples);
      double same = 0;
      double different = 0;
      for (int i = 0; i < 1000; i++) {
        same += Distance.EUCLIDEAN.between(weights.row(i), weights.row(i + 100));
        different += Distance.EUCLIDEAN.between(weights.row(i), weights.row(i + 1));
      }
      assertThat(same).isLessThan(0.65 * different);
    }
  }

  @Example
  void labelsMustMatchTheSamples() {
    Samples samples = Tables.bytes(1, 3, 4, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Lda.regularized().fit(samples, new int[2]))
        .withMessageContaining("2 labels for 3");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Lda.regularized().fit(new Sums().add(samples)))
        .withMessageContaining("without labels");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Lda.withShrinkage(-1))
        .withMessageContaining("-1");
  }
}
