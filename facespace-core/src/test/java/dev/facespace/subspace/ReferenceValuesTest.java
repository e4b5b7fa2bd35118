package dev.facespace.subspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.linalg.Cutoff;
import dev.facespace.internal.linalg.Eigenpairs;
import dev.facespace.internal.linalg.Symmetric;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Agreement with values computed in double precision by NumPy and scikit-learn. */
class ReferenceValuesTest {
  private static final double[][] TABLE = {
    {1.2, 30.0, 5.0},
    {0.8, 34.0, 7.0},
    {1.5, 29.0, 4.0},
    {1.1, 36.0, 6.5},
    {2.4, 41.0, 3.0},
    {2.9, 38.0, 5.0},
    {2.2, 45.0, 2.5},
    {0.4, 52.0, 9.0},
    {0.9, 49.0, 7.5},
    {0.2, 55.0, 6.0}
  };
  private static final int[] CLASSES = {0, 0, 0, 0, 1, 1, 1, 2, 2, 2};

  @Test
  void aSingularMatrix() {
    double[][] matrix = {{1, 2}, {2, 4}};
    Eigenpairs pairs = Symmetric.of(2, (i, j) -> matrix[i][j]).leadingEigenpairs(Cutoff.ALL);
    assertThat(pairs.values()).containsExactly(new double[] {5}, within(1e-12));
    assertRows(pairs.vectors().toFloats().withFixedSigns(), new double[][] {{0.447214, 0.894427}});
  }

  @Test
  void pcaOfATable() {
    Subspace space = Pca.withComponents(3).fit(TABLE);
    Tables.assertClose(space.eigenvalues(), new double[] {75.080202, 3.600113, 0.288586}, 1e-4);
    assertRows(
        space.basis(),
        new double[][] {
          {-0.036741, 0.995865, 0.083085},
          {-0.309324, -0.090391, 0.946651},
          {0.950247, 0.009081, 0.311366}
        });
  }

  @Test
  void ldaOfATable() {
    Subspace space = Lda.withShrinkage(0).fit(TABLE, CLASSES);
    assertRows(
        space.basis().withUnitRows(),
        new double[][] {{0.994789, 0.100778, -0.015421}, {0.957935, -0.126286, -0.257707}});
    double[] ratios = space.eigenvalues();
    assertThat(ratios[0] / (ratios[0] + ratios[1])).isCloseTo(0.848883, within(1e-5));
  }

  @Test
  void theSpectrumOfOrl() {
    Samples orl = Faces.read("orl").samples();
    Subspace space = Pca.keepingVariance(0.95).fit(orl);
    Tables.assertClose(
        Arrays.copyOf(space.eigenvalues(), 5),
        new double[] {2816850.29, 2064565.11, 1094303.53, 892416.16, 817389.38},
        1e-7);
    assertThat(space.eigenvalues()[39]).isCloseTo(48026.41, within(0.01));
    assertThat(space.totalVariance()).isCloseTo(15996151.7, within(0.1));
    assertThat(space.components()).isEqualTo(190);
    assertThat(Pca.keepingVariance(0.9).fit(orl).components()).isEqualTo(111);
  }

  @Test
  void theSpectrumOfYaleB() {
    Subspace space = Pca.withComponents(150).fit(Faces.read("yaleb").samples());
    double[] found =
        IntStream.of(0, 1, 9, 49, 99, 149).mapToDouble(i -> space.eigenvalues()[i]).toArray();
    Tables.assertClose(
        found,
        new double[] {46314027.09, 44129074.31, 933099.7288, 101378.1620, 32500.84450, 14851.82356},
        1e-5);
    Tables.assertOrthonormal(space.basis());
  }

  @Test
  void recognitionOnOrl() {
    Faces train = Faces.read("splits/orl-5-train.csv");
    Faces test = Faces.read("splits/orl-5-test.csv");
    assertThat(right(Pca.withComponents(10), Distance.EUCLIDEAN, train, test)).isEqualTo(168);
    assertThat(right(Pca.withComponents(40), Distance.EUCLIDEAN, train, test)).isEqualTo(177);
    assertThat(right(Pca.withComponents(199), Distance.EUCLIDEAN, train, test)).isEqualTo(180);
    assertThat(right(Pca.withComponents(40).droppingFirst(3), Distance.EUCLIDEAN, train, test))
        .isEqualTo(165);
    assertThat(right(Lda.regularized(), Distance.COSINE, train, test)).isGreaterThanOrEqualTo(190);
    float[] probe = Faces.pixels(TestData.path("orl/s1/6.pgm")).toFloats();
    assertThat(Pca.withComponents(40).fit(train.samples()).residual(probe))
        .isCloseTo(2333.76, within(0.01));
  }

  @Test
  void recognitionInHardLight() {
    Faces test = Faces.read("splits/yaleb-light-test.csv");
    long right =
        right(Lda.regularized(), Distance.COSINE, Faces.read("splits/yaleb-light-train.csv"), test);
    assertThat((double) right / test.labels().length).isGreaterThanOrEqualTo(0.56);
  }

  private static long right(Reducer reducer, Distance distance, Faces train, Faces test) {
    Subspace space = reducer.fit(train.samples(), train.labels());
    List<List<Neighbor>> found =
        Index.of(space.project(train.samples()), train.labels(), distance)
            .nearest(space.project(test.samples()), 1);
    int[] truth = test.labels();
    return IntStream.range(0, truth.length)
        .filter(i -> found.get(i).get(0).label() == truth[i])
        .count();
  }

  private static void assertRows(Matrix actual, double[][] expected) {
    assertThat(actual.rows()).isEqualTo(expected.length);
    for (int i = 0; i < expected.length; i++) {
      for (int j = 0; j < expected[i].length; j++) {
        assertThat((double) actual.get(i, j)).isCloseTo(expected[i][j], within(1e-5));
      }
    }
  }

  private record Faces(Samples samples, List<String> names) {
    static Faces read(String source) {
      List<Labelled> files = Source.read(TestData.path(source));
      return new Faces(
          Samples.of(Parallel.map(files, file -> pixels(file.file()))),
          files.stream().map(Labelled::name).toList());
    }

    static Sample pixels(Path file) {
      return Sample.ofUnsigned(Image.read(file).toGrey().pixels());
    }

    int[] labels() {
      List<String> people = names.stream().distinct().sorted().toList();
      return names.stream().mapToInt(people::indexOf).toArray();
    }
  }
}
