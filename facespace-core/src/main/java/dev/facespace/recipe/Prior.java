package dev.facespace.recipe;

import dev.facespace.detect.Face;
import dev.facespace.image.SyntheticHeads;
import dev.facespace.internal.threshold.Tail;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;

/**
 * How close two different people's signatures come, for when there is no gallery to learn it from.
 * The upper tail of their closeness is taken to be normal. {@code facespace-bench/run Priors}
 * derives the constants, as the worst over several sets of faces.
 *
 * @param median the closeness of a typical pair, which the normal tail does not describe
 */
record Prior(double mean, double deviation, double median) {
  private static final Prior EMBEDDING_FOUND = new Prior(1.66, 0.360, 1.93);
  private static final Prior EMBEDDING_ALIGNED = new Prior(2.03, 0.268, 1.97);
  private static final Prior TEXTURE_FOUND = new Prior(3.03, 0.193, 3.01);
  private static final Prior TEXTURE_ALIGNED = new Prior(3.15, 0.150, 3.04);
  private static final Prior THUMBNAIL_FOUND = new Prior(-0.00562, 0.371, 0.311);
  private static final Prior THUMBNAIL_ALIGNED = new Prior(0.0942, 0.265, 0.135);

  private static final int HEADS = 24;

  /** The constants for ready-made crops come from few people, so their chances are doubled. */
  private static final double ALIGNED_CAUTION = 2;

  static Prior of(Recipe recipe) {
    boolean found = recipe.findsFaces();
    if (recipe.name().equals("auto")) {
      return found ? EMBEDDING_FOUND : EMBEDDING_ALIGNED;
    }
    if (recipe.name().equals("local") && !recipe.settings().has(Option.EXTRACTOR)) {
      return found ? TEXTURE_FOUND : TEXTURE_ALIGNED;
    }
    return found ? THUMBNAIL_FOUND : THUMBNAIL_ALIGNED;
  }

  /** The tail of one pair's closeness under a recipe. */
  static Tail pairs(Recipe recipe) {
    Tail tail = of(recipe).tail().bestOf(recipe.findsFaces() ? 1 : ALIGNED_CAUTION);
    return recipe.settings().has(Option.EMBEDDING) ? tail.orWorse(amongHeads(recipe)) : tail;
  }

  private Tail tail() {
    return Tail.of(
        k -> mean + deviation * Math.sqrt(2) * Erf.erfcInv(2 * Math.pow(2, -Math.max(k, 0.01))));
  }

  /** Nothing is known of a user's network, so it is shown synthetic heads, which are much alike. */
  private static Tail amongHeads(Recipe recipe) {
    SyntheticHeads heads = SyntheticHeads.of(1);
    List<Appearance> faces =
        IntStream.range(0, HEADS)
            .mapToObj(person -> heads.picture(person, 0))
            .map(head -> recipe.specimen(head, Face.whole(head)).appearance())
            .toList();
    Matrix signatures = recipe.likeness().signatures(faces);
    Matrix similarities = signatures.timesTransposed(signatures);
    List<double[]> pairs = new ArrayList<>();
    for (int first = 0; first < HEADS; first++) {
      for (int second = 0; second < first; second++) {
        pairs.add(new double[] {Likeness.closeness(similarities.get(first, second))});
      }
    }
    return Tail.fit(pairs, HEADS);
  }
}
