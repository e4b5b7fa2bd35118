package dev.facespace.subspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Named.named;

import dev.facespace.FacespaceException;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every reducer promises, on wide and on tall data. */
@ParameterizedClass
@MethodSource("reducers")
class ReducerContractTest {
  private static final int[] LABELS = Tables.labels(60, 5);

  private static final List<Samples> SHAPES =
      List.of(
          Tables.bytes(1, 60, 203, 5),
          Tables.bytes(2, 60, 9, 5),
          Samples.of(Tables.random(3, 60, 90, 5)),
          Samples.of(Tables.random(4, 60, 3, 5)));

  @Parameter Reducer reducer;

  static Stream<Named<Reducer>> reducers() {
    return Stream.of(
        named("PCA by count", Pca.withComponents(12)),
        named("PCA by share", Pca.keepingVariance(0.95)),
        named("whitened PCA", Pca.withComponents(8).whitened()),
        named("regularised LDA", Lda.regularized()),
        named("limited LDA", Lda.regularized().limitedTo(2)),
        named("textbook LDA", Lda.withShrinkage(0)));
  }

  @Test
  void coordinatesEqualAFitAndAProjection() {
    int[] training = IntStream.range(0, 60).map(i -> 59 - i).filter(i -> i % 7 != 0).toArray();
    int[] known = IntStream.of(training).map(i -> LABELS[i]).toArray();
    for (Samples samples : SHAPES) {
      Matrix expected = reducer.fit(samples.select(training), known).project(samples);
      Tables.assertSameColumns(reducer.coordinates(samples, LABELS, training), expected, 2e-3);
    }
  }

  @Test
  void mergedSumsGiveTheSameSubspace() {
    for (Samples samples : SHAPES) {
      Sums first =
          new Sums()
              .add(samples.select(IntStream.range(0, 23).toArray()), Arrays.copyOf(LABELS, 23));
      Sums second =
          new Sums()
              .add(
                  samples.select(IntStream.range(23, 60).toArray()),
                  Arrays.copyOfRange(LABELS, 23, 60));
      Subspace summed = reducer.fit(new Sums().merge(second).merge(first));
      Subspace direct = reducer.fit(samples, LABELS);
      // The ridges of the two routes differ on quiet columns, which wide data here has.
      boolean sameRidge = reducer instanceof Pca || samples.dimension() < 60;
      assertThat(summed.components()).isEqualTo(direct.components());
      assertThat(summed.totalVariance())
          .isCloseTo(direct.totalVariance(), within(1e-6 * direct.totalVariance()));
      Tables.assertSameColumns(
          summed.project(samples), direct.project(samples), sameRidge ? 1e-4 : 0.1);
    }
  }

  @Test
  void weightVariancesAreThoseOfTheTrainingWeights() {
    for (Samples samples : SHAPES) {
      Subspace space = reducer.fit(samples, LABELS);
      Tables.assertClose(space.weightVariances(), Tables.variances(space.project(samples)), 1e-3);
    }
  }

  @Test
  void aReconstructionHasTheSameWeightsAndLiesAtTheResidual() {
    for (Samples samples : SHAPES) {
      Subspace space = reducer.fit(samples, LABELS);
      float[] sample = samples.row(7);
      float[] weights = space.project(sample);
      float[] nearest = space.reconstruct(weights);
      assertThat(space.project(nearest)).containsExactly(weights, within(1e-3f));
      assertThat(space.residual(sample))
          .isCloseTo(Distance.EUCLIDEAN.between(sample, nearest), within(1e-2));
    }
  }

  @Test
  void fittingAgainAndStoringChangeNothing() {
    Subspace space = reducer.fit(Tables.bytes(1, 60, 203, 5), LABELS);
    assertThat(reducer.fit(Tables.bytes(1, 60, 203, 5), LABELS).toBytes())
        .isEqualTo(space.toBytes());
    ByteBuffer stored = ByteBuffer.wrap(space.toBytes());
    Subspace loaded = Subspace.fromBytes(stored);
    assertThat(stored.remaining()).isZero();
    assertThat(loaded.project(SHAPES.get(0))).isEqualTo(space.project(SHAPES.get(0)));
    assertThat(loaded.residuals(SHAPES.get(0))).isEqualTo(space.residuals(SHAPES.get(0)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Subspace.fromBytes(stored.position(0).limit(stored.capacity() - 1)));
  }

  @Test
  void smallAndLopsidedSetsStillTellTheirSamplesApart() {
    for (Samples samples : List.of(SHAPES.get(0), SHAPES.get(2))) {
      assertNamesItself(samples.select(new int[] {0}), 4);
      assertNamesItself(samples.select(new int[] {0, 1, 2}), 4, 4, 4);
      assertNamesItself(samples.select(new int[] {0, 1, 2, 3}), 0, 1, 2, 3);
      assertNamesItself(samples.select(new int[] {0, 5, 1, 2, 3, 4}), 0, 0, 1, 2, 3, 4);
      assertNamesItself(samples.select(new int[] {0, 0, 1, 1, 2, 2}), 0, 0, 1, 1, 2, 2);
    }
  }

  private void assertNamesItself(Samples samples, int... labels) {
    int[] all = IntStream.range(0, labels.length).toArray();
    Subspace space = reducer.fit(samples, labels);
    assertThat(space.components()).isLessThan(labels.length);
    assertThat(Subspace.fromBytes(ByteBuffer.wrap(space.toBytes())).residuals(samples))
        .doesNotContain(Double.NaN);
    for (Matrix weights :
        List.of(
            space.project(samples),
            reducer.coordinates(samples, labels, all),
            reducer.fit(new Sums().add(samples, labels)).project(samples))) {
      assertThat(Index.of(weights, labels, Distance.EUCLIDEAN).nearest(weights, 1))
          .map(found -> found.get(0).label())
          .containsExactlyElementsOf(IntStream.of(labels).boxed().toList());
    }
  }

  @Test
  void identicalSamplesGiveNoAxes() {
    for (Samples samples : SHAPES) {
      Samples same = samples.select(new int[12]);
      int[] labels = Tables.labels(12, 3);
      Subspace space = reducer.fit(same, labels);
      assertThat(space.components()).isZero();
      assertThat(space.project(samples).columns()).isZero();
      assertThat(space.residual(samples.row(1)))
          .isCloseTo(Distance.EUCLIDEAN.between(samples.row(0), samples.row(1)), within(1e-3));
      assertThat(reducer.coordinates(same, labels, new int[] {0, 1, 2, 3}).columns()).isZero();
      assertThat(reducer.fit(new Sums().add(same, labels)).components()).isZero();
    }
  }

  @Test
  void aLargeOffsetChangesNoWeight() {
    for (int dimension : new int[] {4, 80}) {
      double[][] rows = Tables.random(5, 60, dimension, 5);
      double[][] moved =
          Arrays.stream(rows)
              .map(row -> Arrays.stream(row).map(x -> x + 1.7e9).toArray())
              .toArray(double[][]::new);
      Matrix expected = reducer.fit(Samples.of(rows), LABELS).project(Samples.of(rows));
      Tables.assertSameColumns(
          reducer.fit(Samples.of(moved), LABELS).project(Samples.of(moved)), expected, 2e-3);
    }
  }

  @Test
  void noSamplesAreRefused() {
    assertThatThrownBy(() -> reducer.fit(Samples.of(List.of()), new int[0]))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining("no samples");
    assertThatThrownBy(() -> reducer.fit(reader -> {}))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining("no samples");
  }
}
