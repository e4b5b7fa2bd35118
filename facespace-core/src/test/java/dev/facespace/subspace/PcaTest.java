package dev.facespace.subspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.internal.linalg.Scatter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import java.util.Arrays;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PcaTest {
  private static final Pca ALL = Pca.keepingVariance(1);

  @Property(tries = 30, seed = "1")
  void allComponentsAreOrthonormalAndLoseNothing(
      @ForAll long seed,
      @ForAll @IntRange(min = 2, max = 40) int count,
      @ForAll @IntRange(min = 1, max = 40) int dimension) {
    Samples samples = Samples.of(Tables.random(seed, count, dimension, 2));
    Subspace space = ALL.fit(samples);
    assertThat(space.components()).isEqualTo(Math.min(count - 1, dimension));
    Tables.assertOrthonormal(space.basis());
    assertThat(Arrays.stream(space.eigenvalues()).sum())
        .isCloseTo(space.totalVariance(), within(1e-6));
    Matrix weights = space.project(samples);
    for (int i = 0; i < count; i++) {
      assertThat(space.reconstruct(weights.row(i))).containsExactly(samples.row(i), within(1e-4f));
      assertThat(space.residual(samples.row(i))).isLessThan(1e-4);
      assertThat(Distance.EUCLIDEAN.between(weights.row(i), weights.row(0)))
          .isCloseTo(Distance.EUCLIDEAN.between(samples.row(i), samples.row(0)), within(1e-4));
    }
  }

  @Property(tries = 30, seed = "2")
  void theRoutesAgree(
      @ForAll long seed,
      @ForAll @IntRange(min = 2, max = 60) int count,
      @ForAll @IntRange(min = 1, max = 60) int dimension,
      @ForAll boolean bytes) {
    Samples samples =
        bytes
            ? Tables.bytes(seed, count, dimension, 2)
            : Samples.of(Tables.random(seed, count, dimension, 2));
    Pca pca = Pca.withComponents(6);
    Subspace expected = pca.fit(Scatter.of(samples));
    for (Subspace other :
        new Subspace[] {pca.fitThroughGram(samples), pca.fitByIteration(samples)}) {
      Tables.assertClose(other.eigenvalues(), expected.eigenvalues(), 1e-4);
      for (int k = 0; k < expected.components(); k++) {
        assertThat(other.basis().row(k)).containsExactly(expected.basis().row(k), within(1e-3f));
      }
    }
  }

  @Example
  void iterationAndStreamingAgreeWithAFullDecomposition() {
    Samples samples = Tables.bytes(7, 900, 700, 9);
    int[] labels = Tables.labels(900, 9);
    Subspace full = ALL.fit(samples);
    double[] expected = full.truncated(20).eigenvalues();
    Pca pca = Pca.withComponents(20);
    Tables.assertClose(pca.fit(samples).eigenvalues(), expected, 1e-5);
    Tables.assertClose(pca.fitByIteration(samples).eigenvalues(), expected, 1e-4);
    assertThat(pca.fit(Tables.batches(samples, labels, 1 << 28)).toBytes())
        .isEqualTo(pca.fit(samples).toBytes());
    Subspace streamed = pca.fit(Tables.batches(samples, labels, 1 << 20));
    Tables.assertClose(streamed.eigenvalues(), expected, 1e-3);
    Tables.assertOrthonormal(streamed.basis());
    assertThat(streamed.totalVariance()).isCloseTo(full.totalVariance(), within(1e-2));
    Pca most = Pca.keepingVariance(0.9);
    assertThat(most.fit(Tables.batches(samples, labels, 1 << 20)).components())
        .isEqualTo(most.fit(samples).components());
  }

  @Example
  void iterationOnLargeByteDataAgreesWithTheGramMatrix() {
    Samples samples = Tables.bytes(8, 1001, 40_011, 7);
    Pca pca = Pca.withComponents(10);
    Subspace space = pca.fitThroughGram(samples);
    Tables.assertClose(pca.fitByIteration(samples).eigenvalues(), space.eigenvalues(), 1e-4);
    Tables.assertOrthonormal(space.basis());
    assertThat(space.project(samples).row(1000))
        .containsExactly(space.project(samples.row(1000)), within(1e-2f));
  }

  @Example
  void wideDataWithOneHugeColumnStillGivesAnOrthonormalBasis() {
    double[][] rows = Tables.random(9, 20, 50, 2);
    for (double[] row : rows) {
      row[0] *= 2e4;
    }
    Subspace space = Pca.withComponents(5).fit(rows);
    assertThat(space.components()).isEqualTo(5);
    Tables.assertOrthonormal(space.basis());
  }

  @Example
  void badlyScaledColumnsKeepTheirSmallComponents() {
    double[][] rows = {
      {1e3, 0, 0}, {-1e3, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1e-3}, {0, 0, -1e-3}
    };
    Tables.assertClose(
        ALL.fit(rows).eigenvalues(), new double[] {1e6 / 3, 1.0 / 3, 1e-6 / 3}, 1e-5);
  }

  @Example
  void droppingTakesFromTheComponentsFound() {
    Samples samples = Tables.bytes(3, 30, 50, 3);
    assertThat(Pca.withComponents(10).droppingFirst(3).fit(samples).basis().row(0))
        .containsExactly(ALL.fit(samples).basis().row(3), within(1e-5f));
    assertThat(Pca.withComponents(10).droppingFirst(3).fit(samples).components()).isEqualTo(7);
    assertThat(Pca.withComponents(2).droppingFirst(3).fit(samples).components()).isZero();
  }

  @Example
  void badSettingsAreNamedWithTheirRange() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pca.withComponents(0))
        .withMessageContaining("at least 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pca.keepingVariance(90))
        .withMessageContaining("90.0");
    assertThatIllegalArgumentException().isThrownBy(() -> Pca.keepingVariance(Double.NaN));
  }
}
