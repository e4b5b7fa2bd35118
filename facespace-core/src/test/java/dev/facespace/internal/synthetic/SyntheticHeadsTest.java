package dev.facespace.internal.synthetic;

import static dev.facespace.image.TestPictures.difference;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Reducer;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SyntheticHeadsTest {
  private static final SyntheticHeads HEADS = SyntheticHeads.of(1);
  private static final int PEOPLE = 12;
  private static final int SHOTS = 4;

  @Test
  void seedPersonAndShotFixThePicture() {
    Image picture = HEADS.picture(3, 4);
    assertThat(difference(picture, SyntheticHeads.of(1).picture(3, 4))).isZero();
    assertThat(List.of(SyntheticHeads.of(2).picture(3, 4), HEADS.picture(4, 3), HEADS.nonFace(3)))
        .allMatch(other -> difference(picture, other) > 5);
  }

  @Test
  void lightMisleadsEigenfacesAndNotFisherfaces() {
    double fisher = accuracy(Lda.regularized());
    assertThat(fisher).isGreaterThan(0.93);
    assertThat(accuracy(Pca.withComponents(30))).isLessThan(fisher - 0.15);
  }

  private static double accuracy(Reducer reducer) {
    float[][] known = shots(0);
    float[][] probes = shots(SHOTS);
    int[] labels = IntStream.range(0, known.length).map(i -> i / SHOTS).toArray();
    Subspace space = reducer.fit(Samples.of(known), labels);
    List<float[]> weights = Arrays.stream(known).map(space::project).toList();
    return IntStream.range(0, probes.length)
        .map(i -> labels[nearest(weights, space.project(probes[i]))] == labels[i] ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static int nearest(List<float[]> rows, float[] probe) {
    return IntStream.range(0, rows.size())
        .boxed()
        .min(Comparator.comparingDouble(i -> Distance.EUCLIDEAN.between(rows.get(i), probe)))
        .orElseThrow();
  }

  private static float[][] shots(int first) {
    return IntStream.range(0, PEOPLE * SHOTS)
        .mapToObj(i -> Plane.of(HEADS.picture(i / SHOTS, first + i % SHOTS)).values())
        .toArray(float[][]::new);
  }
}
