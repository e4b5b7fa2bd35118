package dev.facespace.internal.threshold;

import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Learns a {@link Calibration}. A network's signatures tell people apart with no training, so they
 * are judged directly. Other recipes do far better in the space that they learn, so that is judged
 * once there are enough people to leave some out. The constants were chosen by the measurements of
 * {@code docs/strangers.md}.
 *
 * @param source the impostors of the method's signature
 * @param detected whether faces are found, rather than given as ready-made crops
 * @param labels of the enrolled faces
 */
public record Calibrator(Method method, ImpostorSource source, boolean detected, Labels labels) {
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

  /**
   * Faces of people who are known not to be enrolled. Nothing is computed until it is asked for.
   */
  public record Strangers(
      int count, Supplier<Matrix> signatures, Supplier<List<Ranking>> rankings) {}

  /**
   * Chooses the way to judge, and learns it.
   *
   * @param signatures of the enrolled faces
   * @param heldOut learns the tail from the enrolled people, each as an impostor to the others
   */
  public Calibration calibrate(
      Supplier<Matrix> signatures,
      Supplier<ImpostorTail> heldOut,
      Strangers strangers,
      Fingerprints own) {
    if (method.purpose() != Method.Purpose.PEOPLE) {
      return new Calibration.None();
    }
    int people = labels.names().size();
    if (method.signature().isEmbedding()
        || people < ENOUGH_PEOPLE
        || labels.size() < ENOUGH_FACES) {
      return bySignature(signatures.get(), strangers.signatures().get());
    }
    RarePeople rare = RarePeople.NONE;
    if (labels.size() <= MOST_READ) {
      Matrix all = signatures.get();
      if (isMostlyBursts(all, labels.rows())) {
        return bySignature(all, strangers.signatures().get());
      }
      rare = RarePeople.among(source.impostors().get().crowding(), all, labels.rows());
    }
    ImpostorTail tail =
        strangers.count() < 2 ? heldOut.get() : withStrangers(heldOut.get(), strangers);
    return new Calibration.ByScore(
        source,
        tail,
        people,
        labels.size(),
        own,
        "Learnt from " + standIns(strangers.count()) + ".",
        rare);
  }

  /** A burst of near-copies shows no more of the tail than one of them does. */
  private boolean isMostlyBursts(Matrix signatures, List<int[]> people) {
    Impostors impostors = source.impostors().get();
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
  private ImpostorTail withStrangers(ImpostorTail heldOut, Strangers strangers) {
    ImpostorTail theirs =
        ImpostorTail.fit(
            strangers.rankings().get().stream().map(Ranking::closeness).toList(),
            strangers.count());
    return theirs
        .orWorse(strangers.count() >= ENOUGH_STRANGERS ? heldOut.bestOf(1 / MOST_CHANGE) : heldOut)
        .orBetter(heldOut.bestOf(MOST_CHANGE));
  }

  private static String standIns(int strangers) {
    return "the enrolled people" + (strangers == 0 ? "" : " and " + strangers + " strangers");
  }

  /** Judges by signatures alone, with the help of those of any strangers. */
  public Calibration.BySignature bySignature(Matrix signatures, Matrix strangers) {
    ImpostorSource fitted =
        source.fittedTo(() -> Cohort.of(signatures, labels.numbers()), () -> strangers);
    String origin =
        switch (fitted.kind()) {
          case BUILT_IN ->
              "The built-in model of strangers, refined by " + standIns(strangers.rows()) + ".";
          case FITTED ->
              "A model of strangers for this network, fitted to "
                  + standIns(strangers.rows())
                  + ".";
          case GUESSED ->
              "The thresholds are a guess, so many known faces will be unknown. To calibrate this network, give strangers: photos of %d or more people who are not enrolled."
                  .formatted(Impostors.LEAST_PEOPLE);
        };
    double factor = detected || source.kind() != ImpostorSource.Kind.BUILT_IN ? 1 : READY_MADE;
    return new Calibration.BySignature(
        fitted,
        new EnrolledPeople(fitted.impostors().get(), signatures, labels, factor)
            .refinedBy(strangers),
        origin);
  }
}
