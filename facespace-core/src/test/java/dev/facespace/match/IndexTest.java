package dev.facespace.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.linalg.Matrix;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IndexTest {
  private static final int DIMENSION = 67;

  private final Random random = new Random(1);

  static Stream<Distance> distances() {
    return Stream.of(
        Distance.EUCLIDEAN,
        Distance.COSINE,
        Distance.NEGATED_INNER_PRODUCT,
        Distance.L1,
        Distance.CHI_SQUARE,
        Distance.mahalanobis(IntStream.range(0, DIMENSION).mapToDouble(j -> j).toArray()));
  }

  /** Vectors off the origin, with zeros, an outlier, and exact and near duplicates among them. */
  private Matrix vectors(int count) {
    float[][] rows = new float[count][DIMENSION];
    for (int i = 1; i < count; i++) {
      for (int j = 0; j < DIMENSION; j++) {
        float fresh = 3 + (float) random.nextGaussian() * (i == 7 ? 50 : 1);
        rows[i][j] = i % 4 == 3 && i > 7 ? rows[i / 2][j] + i % 3 * 1e-4f * fresh : fresh;
      }
    }
    return Matrix.of(rows);
  }

  @ParameterizedTest
  @MethodSource("distances")
  void answersAreThoseOfASortedList(Distance distance) {
    for (int size : new int[] {40, 5000}) {
      assertExact(distance, size);
    }
  }

  @Test
  void aLargeIndexIsExactToo() {
    assertExact(Distance.EUCLIDEAN, 40_000);
  }

  private void assertExact(Distance distance, int size) {
    Matrix rows = vectors(size);
    Matrix probes = Matrix.stack(List.of(rows.rows(0, 40), vectors(40)));
    int[] labels = random.ints(size, 0, 30).toArray();
    Index index = Index.of(rows, labels, distance);
    List<List<Neighbor>> nearest = index.nearest(probes, 5);
    List<List<Neighbor>> byLabel = index.nearestLabels(probes, 7);
    for (int p = 0; p < probes.rows(); p += size > 5000 ? 7 : 1) {
      float[] probe = probes.row(p);
      List<Neighbor> all =
          IntStream.range(0, size)
              .mapToObj(i -> new Neighbor(i, labels[i], distance.between(probe, rows.row(i))))
              .sorted(Comparator.comparingDouble(Neighbor::distance))
              .toList();
      Set<Integer> seen = new HashSet<>();
      assertThat(nearest.get(p)).isEqualTo(all.subList(0, 5));
      assertThat(index.nearest(probes.rows(p, p + 1), 5)).containsExactly(all.subList(0, 5));
      assertThat(byLabel.get(p))
          .isEqualTo(all.stream().filter(found -> seen.add(found.label())).limit(7).toList());
    }
  }

  @Test
  void growingChangesNoAnswerAndLeavesTheOldIndexAlone() {
    Matrix rows = vectors(300);
    int[] labels = IntStream.range(0, 300).toArray();
    Index empty = Index.of(rows.rows(0, 0), new int[0], Distance.COSINE);
    Index grown = empty;
    for (int i = 0; i < 300; i++) {
      grown = grown.plus(rows.rows(i, i + 1), new int[] {i});
    }
    assertThat(grown.nearest(rows, 3))
        .isEqualTo(Index.of(rows, labels, Distance.COSINE).nearest(rows, 3));
    assertThat(IntStream.of(labels).map(grown::label).toArray()).isEqualTo(labels);
    assertThat(grown.row(299)).isEqualTo(rows.row(299));
    assertThat(empty.nearest(rows.rows(0, 1), 3)).containsExactly(List.of());
  }

  @Test
  void theDistancesOfTwoSmallVectors() {
    float[] a = {3, 0, -1, 0};
    float[] b = {0, 4, 1, 0};
    assertThat(Distance.EUCLIDEAN.between(a, b)).isEqualTo(Math.sqrt(29));
    assertThat(Distance.COSINE.between(a, b)).isCloseTo(1 + 1 / Math.sqrt(170), within(1e-12));
    assertThat(Distance.COSINE.between(a, new float[4])).isOne();
    assertThat(Distance.L1.between(a, b)).isEqualTo(9);
    assertThat(Distance.CHI_SQUARE.between(a, b)).isEqualTo(3 + 4 + 2);
    assertThat(Distance.NEGATED_INNER_PRODUCT.between(a, b)).isOne();
    assertThat(Distance.mahalanobis(new double[] {9, 4, 0, 1}).between(a, b))
        .isCloseTo(Math.sqrt(5), within(1e-12));
  }

  @Test
  void aTiedVoteGoesToTheNearest() {
    assertThat(Vote.winner(neighbors(5, 2, 2))).isEqualTo(2);
    assertThat(Vote.winner(neighbors(9, 5, 2, 2, 5))).isEqualTo(5);
  }

  private static List<Neighbor> neighbors(int... labels) {
    return IntStream.range(0, labels.length).mapToObj(i -> new Neighbor(i, labels[i], i)).toList();
  }

  @Test
  void onlyNanAndTheInfinitiesAreNotFinite() {
    for (float value :
        new float[] {
          0,
          -0f,
          Float.MIN_VALUE,
          Float.MAX_VALUE,
          -Float.MAX_VALUE,
          Float.NaN,
          Float.POSITIVE_INFINITY,
          Float.NEGATIVE_INFINITY
        }) {
      assertThat(Matrix.of(1, 3, new float[] {1, value, -1}).isFinite())
          .isEqualTo(Float.isFinite(value));
    }
  }

  @Test
  void unusableVectorsAreRefused() {
    Index index = Index.of(vectors(3), new int[3], Distance.L1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> index.nearest(Matrix.of(new float[1][2]), 1))
        .withMessageContaining("2 values");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> index.plus(vectors(1).scaled(Double.NaN), new int[1]));
  }
}
