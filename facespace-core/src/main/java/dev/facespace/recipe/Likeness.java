package dev.facespace.recipe;

import dev.facespace.Parallel;
import dev.facespace.internal.threshold.Tail;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares faces with no training: by the cosine of their signatures, with fitted constants for how
 * alike two different people can be. Thread-safe.
 */
public final class Likeness {
  private final Recipe recipe;
  private volatile @Nullable Tail pairs;

  Likeness(Recipe recipe) {
    this.recipe = recipe;
  }

  /** A unit vector for each face, which can be stored. */
  public Matrix signatures(List<Appearance> faces) {
    float[][] rows = new float[faces.size()][];
    Parallel.forEach(rows.length, i -> rows[i] = signature(faces.get(i)));
    return Matrix.of(rows).withUnitRows();
  }

  private float[] signature(Appearance face) {
    return recipe.settings().has(Option.EXTRACTOR)
        ? Thumbnails.signature(face.thumbnail())
        : recipe.method().signature(face);
  }

  /** The similarity of each of some signatures, a row each, to each of some others. */
  public Matrix similarities(Matrix signatures, Matrix others) {
    return signatures.timesTransposed(others);
  }

  /** Labelled signatures, to be searched for those most like others. */
  public SignatureIndex index(Matrix signatures, int[] labels) {
    return new SignatureIndex(Index.of(signatures, labels, Distance.COSINE));
  }

  /** The share of strangers who would be this similar to at least one of a person's photos. */
  public double strangerChance(double similarity, int photos) {
    return against(photos).chance(closeness(similarity));
  }

  /** Compares a face with some photos of one person. */
  public Verification verify(Appearance face, List<Appearance> person, double falseAcceptRate) {
    Neighbor nearest =
        Index.of(signatures(person), new int[person.size()], Distance.COSINE)
            .nearest(signatures(List.of(face)), 1)
            .get(0)
            .get(0);
    double similarity = 1 - nearest.distance();
    double chance = strangerChance(similarity, person.size());
    return new Verification(chance <= falseAcceptRate, similarity, chance, nearest.row());
  }

  /** The tail of a stranger's best closeness to people who have so many photos each. */
  Tail against(int... photos) {
    Tail known = pairs;
    if (known == null) {
      known = Prior.pairs(recipe);
      pairs = known;
    }
    // One person's photos are alike, so each further one is less than a new try.
    return known.bestOf(Arrays.stream(photos).mapToDouble(count -> Math.pow(count, 0.8)).sum());
  }

  /** How close two different people typically come. */
  double typicalCloseness() {
    return Prior.of(recipe).median();
  }

  static double closeness(double similarity) {
    return Ranking.Match.of(new Neighbor(0, 0, 1 - similarity), Distance.COSINE).closeness();
  }
}
