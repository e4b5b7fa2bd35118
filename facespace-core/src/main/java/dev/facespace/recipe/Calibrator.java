package dev.facespace.recipe;

import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Learns a {@link Calibration} from faces that stand in for strangers. */
final class Calibrator {
  /** Fewer of the user's strangers can only make the thresholds stricter. */
  private static final int ENOUGH_STRANGERS = 100;

  static final String CAUTIOUS =
      "Cautious constants, since fewer than "
          + Calibration.ENOUGH_PEOPLE
          + " people are enrolled; enrol more, or give strangers.";

  private final Roster roster;
  private final List<Appearance> strangers;

  Calibrator(Roster roster, List<Appearance> strangers) {
    this.roster = roster;
    this.strangers = strangers;
  }

  boolean hasEnoughPeople() {
    return roster.names().size() >= Calibration.ENOUGH_PEOPLE;
  }

  /**
   * For a gallery with enough people.
   *
   * @param heldOut learns the tail from the gallery's own people
   * @param rank gives faces' {@link Tail#BEST_PEOPLE} in the whole gallery
   */
  Calibration byScore(
      Supplier<Tail> heldOut, Function<List<Appearance>, List<Ranking>> rank, Fingerprints own) {
    Tail tail =
        withStrangers(
            heldOut, () -> rank.apply(strangers).stream().map(Ranking::closeness).toList());
    String origin = describe("Learnt by leaving the gallery's people out in turn.");
    return new Calibration.ByScore(tail, roster.names().size(), roster.size(), own, origin);
  }

  /** For a gallery with too few people. The faces are the roster's. */
  Calibration bySignature(Likeness likeness, List<Appearance> faces) {
    Matrix signatures = likeness.signatures(faces);
    Index index = Index.of(signatures, roster.labels().values(), Distance.COSINE);
    Tail tail =
        withStrangers(
            () -> likeness.against(roster.counts()),
            () ->
                index.nearestLabels(likeness.signatures(strangers), Tail.BEST_PEOPLE).stream()
                    .map(Calibrator::closeness)
                    .toList());
    String origin = describe(CAUTIOUS);
    return new Calibration.BySignature(likeness, signatures, roster, tail, origin);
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
