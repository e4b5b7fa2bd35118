package dev.facespace.internal.threshold;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.linalg.Vectors;
import dev.facespace.linalg.Matrix;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The people in a gallery who have few others of their kind beside them, such as one baby among
 * adults. A space that is learnt from the gallery knows them by their kind alone, so their
 * signatures must match too. Immutable.
 *
 * <p>The stored form is the count, the labels, and the matrix of their mean signatures.
 */
public record RarePeople(List<Integer> labels, Matrix means) {
  public static final RarePeople NONE = new RarePeople(List.of(), Matrix.of(0, 0, new float[0]));

  /**
   * With this many others, a space tells a kind apart. More cost known faces in LFW, and fewer let
   * strangers in.
   */
  private static final double ENOUGH_OF_A_KIND = 6;

  /**
   * Two people are of a kind as far as their faces lie near the same centres of the cohort.
   *
   * @param rowsOfLabel each person's rows among the signatures
   */
  public static RarePeople among(Crowding crowding, Matrix signatures, List<int[]> rowsOfLabel) {
    Matrix kinds = means(crowding.memberships(signatures), rowsOfLabel);
    float[] usual = Centres.mean(kinds);
    List<Integer> rare =
        IntStream.range(0, kinds.rows())
            .filter(
                label -> Vectors.dot(kinds.row(label), usual) * kinds.rows() - 1 < ENOUGH_OF_A_KIND)
            .boxed()
            .toList();
    return rare.isEmpty()
        ? NONE
        : new RarePeople(rare, means(signatures, rare.stream().map(rowsOfLabel::get).toList()));
  }

  private static Matrix means(Matrix all, List<int[]> groups) {
    return Matrix.of(
            groups.stream().map(rows -> Centres.mean(all.selectRows(rows))).toArray(float[][]::new))
        .withUnitRows();
  }

  /** The share of strangers whose signature is as like a rare person's; 0 for anybody else. */
  public double chance(Supplier<Impostors> impostors, Supplier<Matrix> signature, int label) {
    int row = Collections.binarySearch(labels, label);
    return row < 0
        ? 0
        : impostors
            .get()
            .chance(
                Impostors.closeness(
                    impostors
                        .get()
                        .similarities(signature.get(), means.rows(row, row + 1))
                        .get(0, 0)),
                1);
  }

  public void write(BinaryWriter out) {
    out.integer(labels.size());
    labels.forEach(out::integer);
    out.matrix(means);
  }

  public static RarePeople read(BinaryReader in) {
    return new RarePeople(Stream.generate(in::integer).limit(in.integer()).toList(), in.matrix());
  }
}
