package dev.facespace.internal.threshold;

import dev.facespace.internal.linalg.Vectors;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Faces that stand in for strangers.
 *
 * @param signatures unit vectors, a face a row
 * @param people for each face, a number that it shares with the other faces of its person
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Cohort(Matrix signatures, int[] people) {
  /** More faces take longer and tell little more. */
  private static final int MOST_FACES = 2000;

  /** So that nobody with many photos stands for a whole kind of face. */
  private static final int MOST_FACES_A_PERSON = 4;

  /** Among so many nearest faces of a person's, one nearly always came earlier. */
  private static final int LINKS = 200;

  /**
   * Under an ArcFace-style network, nearly all photos of a person lie within this share of the
   * usual distance between faces from another of theirs, and hardly any of somebody else.
   */
  private static final double SAME_PERSON = 0.5;

  /**
   * An even sample of faces that are each taken for another person's. It does not depend on their
   * order.
   */
  public static Cohort ofStrangers(Matrix faces) {
    Matrix sample =
        faces.selectRows(
            IntStream.range(0, faces.rows())
                .mapToObj(row -> Map.entry(Arrays.hashCode(faces.row(row)), row))
                .sorted(Map.Entry.comparingByKey())
                .limit(MOST_FACES)
                .mapToInt(Map.Entry::getValue)
                .toArray());
    return new Cohort(sample, IntStream.range(0, sample.rows()).toArray());
  }

  /** A few faces of each of some people, whose labels count from 0. */
  public static Cohort of(Matrix faces, int[] labels) {
    Map<Integer, Integer> counts = new HashMap<>();
    int[] rows =
        IntStream.range(0, labels.length)
            .filter(
                row ->
                    labels[row] < MOST_FACES
                        && counts.merge(labels[row], 1, Integer::sum) <= MOST_FACES_A_PERSON)
            .limit(MOST_FACES)
            .toArray();
    return new Cohort(
        faces.selectRows(rows), Arrays.stream(rows).map(row -> labels[row]).toArray());
  }

  /**
   * A sample of faces among which people repeat. Those that lie very close are taken for one
   * person's.
   */
  public static Cohort among(Matrix faces) {
    Matrix sample = ofStrangers(faces).signatures;
    float[] middle = Centres.mean(sample);
    double limit = SAME_PERSON * (1 - Vectors.dot(middle, middle));
    int[] labels = new int[sample.rows()];
    List<List<Neighbor>> nearest = Index.of(sample, labels, Distance.COSINE).nearest(sample, LINKS);
    int people = 0;
    for (int row = 0; row < labels.length; row++) {
      int face = row;
      Optional<Neighbor> earlier =
          nearest.get(row).stream()
              .filter(other -> other.row() < face && other.distance() <= limit)
              .findFirst();
      labels[row] = earlier.isPresent() ? labels[earlier.get().row()] : people++;
    }
    return of(sample, labels);
  }

  /** With the faces of other people. */
  public Cohort plus(Cohort others) {
    int first = Arrays.stream(people).max().orElse(-1) + 1;
    return new Cohort(
        Matrix.stack(List.of(signatures, others.signatures)),
        IntStream.concat(
                Arrays.stream(people), Arrays.stream(others.people).map(person -> first + person))
            .toArray());
  }

  public int peopleCount() {
    return (int) Arrays.stream(people).distinct().count();
  }
}
