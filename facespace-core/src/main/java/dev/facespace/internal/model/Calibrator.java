package dev.facespace.internal.model;

import dev.facespace.internal.method.Ranking;
import dev.facespace.internal.threshold.Cohort;
import dev.facespace.internal.threshold.EnrolledPeople;
import dev.facespace.internal.threshold.ImpostorTail;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.internal.threshold.RarePeople;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Learns a {@link Calibration}. A network's signatures tell people apart with no training, so they
 * are judged directly. Other recipes do far better in the space that they learn, so that is judged
 * once there are enough people to leave some out.
 */
final class Calibrator {
  /** With fewer people, leaving some out changes the space too much to learn from. */
  private static final int ENOUGH_PEOPLE = 10;

  /** With fewer faces, what they show of the tail is less sure than the built-in model. */
  private static final int ENOUGH_FACES = 60;

  /** The same for faces that are not near-copies of others. */
  private static final int ENOUGH_DISTINCT = 40;

  /** Fewer of the user's strangers can only make a learnt tail stricter. */
  private static final int ENOUGH_STRANGERS = 100;

  /** Strangers change its chances at most by this factor. */
  private static final double MOST_CHANGE = 5;

  /**
   * The model for ready-made crops is that of the hardest light already, so less is allowed on top.
   */
  private static final double READY_MADE = 0.65;

  /**
   * Two faces are copies if they are this many times closer than one stranger in a thousand comes.
   */
  private static final double COPY = 3;

  /**
   * The signatures of more faces are not read, since a fixed model would not otherwise need them.
   */
  private static final int MOST_READ = 5000;

  private final Recipe recipe;
  private final Roster roster;
  private final List<Appearance> strangers;

  Calibrator(Recipe recipe, Roster roster, List<Appearance> strangers) {
    this.recipe = recipe;
    this.roster = roster;
    this.strangers = strangers;
  }

  /**
   * Chooses the way to judge, and learns it.
   *
   * @param signatures the roster's
   * @param heldOut learns the tail from the gallery's own people
   * @param rank gives faces' {@link ImpostorTail#BEST_PEOPLE} in the whole gallery
   */
  Calibration calibrate(
      Supplier<Matrix> signatures,
      Supplier<ImpostorTail> heldOut,
      Function<List<Appearance>, List<Ranking>> rank,
      Fingerprints own) {
    if (!recipe.namesPeople()) {
      return new Calibration.None();
    }
    if (recipe.method().hasEmbedding()
        || roster.names().size() < ENOUGH_PEOPLE
        || roster.size() < ENOUGH_FACES) {
      return byLikeness(signatures.get());
    }
    RarePeople rare = RarePeople.NONE;
    if (roster.size() <= MOST_READ) {
      Matrix all = signatures.get();
      List<int[]> people = List.copyOf(roster.labels().rowsByLabel().values());
      if (isMostlyBursts(all, people)) {
        return byLikeness(all);
      }
      rare = RarePeople.among(recipe.likeness().impostors().crowding(), all, people);
    }
    ImpostorTail tail = strangers.size() < 2 ? heldOut.get() : withStrangers(heldOut.get(), rank);
    String origin = "Learnt from " + standIns() + ".";
    return new Calibration.ByScore(
        recipe.likeness(), tail, roster.names().size(), roster.size(), own, origin, rare);
  }

  /** A burst of near-copies shows no more of the tail than one of them does. */
  private boolean isMostlyBursts(Matrix signatures, List<int[]> people) {
    Impostors impostors = recipe.likeness().impostors();
    double copy = impostors.reachedBy(1e-3) + Math.log(COPY);
    long distinct = 0;
    for (int person = 0; person < people.size() && distinct < ENOUGH_DISTINCT; person++) {
      int[] rows = people.get(person);
      Matrix own = signatures.selectRows(Arrays.copyOf(rows, Math.min(rows.length, ENOUGH_FACES)));
      Matrix similarities = impostors.similarities(own, own);
      distinct +=
          IntStream.range(0, own.rows())
              .filter(
                  face ->
                      IntStream.range(0, face)
                          .allMatch(
                              earlier ->
                                  Impostors.closeness(similarities.get(face, earlier)) < copy))
              .count();
    }
    return distinct < ENOUGH_DISTINCT;
  }

  /**
   * Within bounds, because a folder of strangers may hold enrolled people, or one face many times.
   */
  private ImpostorTail withStrangers(
      ImpostorTail heldOut, Function<List<Appearance>, List<Ranking>> rank) {
    ImpostorTail theirs =
        ImpostorTail.fit(
            rank.apply(strangers).stream().map(Ranking::closeness).toList(), strangers.size());
    return theirs
        .orWorse(strangers.size() >= ENOUGH_STRANGERS ? heldOut.bestOf(1 / MOST_CHANGE) : heldOut)
        .orBetter(heldOut.bestOf(MOST_CHANGE));
  }

  private String standIns() {
    return "the enrolled people"
        + (strangers.isEmpty() ? "" : " and " + strangers.size() + " strangers");
  }

  Calibration byLikeness(Matrix signatures) {
    Matrix others =
        strangers.isEmpty() ? signatures.rows(0, 0) : recipe.likeness().signatures(strangers);
    boolean builtIn = recipe.method().impostors().isPresent();
    Likeness likeness =
        recipe
            .likeness()
            .fittedTo(() -> Cohort.of(signatures, roster.labels().values()), strangers);

    String origin =
        builtIn
            ? "The built-in model of strangers, refined by " + standIns() + "."
            : likeness.knowsStrangers()
                ? "A model of strangers for this network, fitted to " + standIns() + "."
                : "A cautious guess, because nothing is known of this network. Give --strangers, photos of %d or more other people."
                    .formatted(Impostors.LEAST_PEOPLE);
    EnrolledPeople people =
        new EnrolledPeople(
                likeness.impostors(),
                signatures,
                roster.labels().values(),
                recipe.findsFaces() || !builtIn ? 1 : READY_MADE)
            .refinedBy(others);
    return new Calibration.ByLikeness(likeness, people, origin);
  }
}
