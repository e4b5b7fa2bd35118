package dev.facespace.recipe;

import dev.facespace.internal.threshold.Tail;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** Learns a {@link Calibration} from faces that stand in for strangers. */
final class Calibrator {
  /** Fewer of the user's strangers can only make the thresholds stricter. */
  private static final int ENOUGH_STRANGERS = 100;

  static final String CAUTIOUS =
      "Cautious constants, until %d people and %d faces are enrolled or strangers are given."
          .formatted(Calibration.ENOUGH_PEOPLE, Calibration.ENOUGH_FACES);

  private final Roster roster;
  private final List<Appearance> strangers;

  Calibrator(Roster roster, List<Appearance> strangers) {
    this.roster = roster;
    this.strangers = strangers;
  }

  /**
   * Judges by score if the gallery is large enough to learn from, and otherwise by likeness.
   *
   * @param heldOut learns the tail from the gallery's own people
   * @param rank gives faces' {@link Tail#BEST_PEOPLE} in the whole gallery
   * @param faces the roster's, asked for only if the gallery is small
   */
  Calibration calibrate(
      Recipe recipe,
      Supplier<Tail> heldOut,
      Function<List<Appearance>, List<Ranking>> rank,
      Supplier<List<Appearance>> faces,
      Fingerprints own) {
    if (!recipe.namesPeople()) {
      return new Calibration.None();
    }
    boolean large =
        roster.names().size() >= Calibration.ENOUGH_PEOPLE
            && roster.size() >= Calibration.ENOUGH_FACES;
    return large ? byScore(heldOut, rank, own) : bySignature(recipe.likeness(), faces.get());
  }

  private Calibration byScore(
      Supplier<Tail> heldOut, Function<List<Appearance>, List<Ranking>> rank, Fingerprints own) {
    Tail tail =
        withStrangers(
            heldOut, () -> rank.apply(strangers).stream().map(Ranking::closeness).toList());
    String origin = describe("Learnt by leaving the gallery's people out in turn.");
    return new Calibration.ByScore(tail, roster.names().size(), roster.size(), own, origin);
  }

  private Calibration bySignature(Likeness likeness, List<Appearance> faces) {
    Matrix signatures = likeness.signatures(faces);
    Index index = Index.of(signatures, roster.labels().values(), Distance.COSINE);
    Tail tail =
        withStrangers(
            () -> fromConstants(likeness, signatures),
            () ->
                index.nearestLabels(likeness.signatures(strangers), Tail.BEST_PEOPLE).stream()
                    .map(Calibrator::closeness)
                    .toList());
    String origin = describe(CAUTIOUS);
    return new Calibration.BySignature(likeness, signatures, roster, tail, origin);
  }

  /**
   * The constants hold for people on average. So the fewer the people, the more room is left for
   * one whom many resemble. And if they resemble each other, as a family does, their strangers are
   * taken to resemble them as well.
   */
  private Tail fromConstants(Likeness likeness, Matrix signatures) {
    List<double[]> means =
        roster.labels().rowsByLabel().values().stream()
            .map(rows -> Samples.of(signatures.selectRows(rows)).centered().center())
            .toList();
    int people = means.size();
    DoubleStream.Builder pairs = DoubleStream.builder();
    for (int first = 0; first < people; first++) {
      for (double[] second : means.subList(0, first)) {
        pairs.add(Likeness.closeness(MathArrays.linearCombination(means.get(first), second)));
      }
    }
    double typical = likeness.typicalCloseness();
    double excess = people < 2 ? 0 : StatUtils.percentile(pairs.build().toArray(), 50) - typical;
    return likeness
        .against(roster.counts())
        .bestOf(1 + 1.0 / people)
        .raisedBy(Math.max(0, excess) * people / (people + 2));
  }

  private static double[] closeness(List<Neighbor> nearest) {
    return nearest.stream().mapToDouble(one -> Likeness.closeness(1 - one.distance())).toArray();
  }

  private Tail withStrangers(Supplier<Tail> without, Supplier<List<double[]>> theirCloseness) {
    if (strangers.size() < 2) {
      return without.get();
    }
    Tail theirs = Tail.fit(theirCloseness.get(), strangers.size());
    return strangers.size() >= ENOUGH_STRANGERS ? theirs : theirs.orWorse(without.get());
  }

  private String describe(String without) {
    return strangers.size() >= ENOUGH_STRANGERS
        ? "Learnt from the " + strangers.size() + " strangers that were given."
        : without;
  }
}
