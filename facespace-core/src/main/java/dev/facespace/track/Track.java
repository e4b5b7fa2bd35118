package dev.facespace.track;

import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.model.OneFacePerName;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One face as far as it has been followed. A new track is tentative: it may turn out to continue a
 * track that was lost, or to be no face at all. It becomes a visit when it gets a number.
 */
final class Track {

  /** Seconds between checks that the face is still the same person's. */
  private static final double CHECK_INTERVAL = 0.75;

  /** Seconds between readings of the expression. Two of them catch a smile of under a second. */
  private static final double EXPRESSION_INTERVAL = 0.3;

  /**
   * Seconds for which a face must be in view to count: three frames, as a false box seldom lasts.
   */
  private static final double LEAST_SECONDS = 0.25;

  /** The same if the finder was never sure of it: long enough to span two searches. */
  private static final double LEAST_SECONDS_UNSURE = 0.75;

  /** A snapshot's width in faces, which takes in the whole head. */
  private static final double SNAPSHOT_SIDES = 2;

  /** Its largest size, which bounds what an open track holds to under a megabyte. */
  private static final Size SNAPSHOT = new Size(512, 512);

  final BestFrames bestFrames = new BestFrames();
  final double start;

  /** Where the face was first seen. */
  final Box entry;

  /** The last time at which another face covered the place of this lost one. */
  double hiddenUntil = Double.NEGATIVE_INFINITY;

  private final Tracking settings;
  private final ExpressionTimeline expressions = new ExpressionTimeline();
  private final Pace expressionPace = new Pace(EXPRESSION_INTERVAL);
  private final List<Visit.Position> route = new ArrayList<>();
  private Motion motion;
  private DescribedFace latest;
  private double end;

  /**
   * The face as the finder was surest of it. A faint one may continue a visit, but not make one.
   */
  private Face clearest;

  private int number;

  /**
   * The frames in which it had a name, and those of them in which another face had more claim to
   * it.
   */
  private int framesNamed;

  private int framesOutranked;

  /** The newest observation, while the face is in view. */
  private @Nullable Observation current;

  private Image snapshot;
  private double snapshotQuality;

  /** Starts with some observations in order of time, and a description of the last. */
  Track(List<Observation> history, DescribedFace description, Tracking settings) {
    Observation first = history.get(0);
    this.settings = settings;
    start = first.seconds();
    entry = first.box();
    motion = Motion.at(first);
    snapshot = snapshot(first);
    snapshotQuality = first.quality();
    clearest = first.face();
    latest = description;
    bestFrames.add(description);
    history.forEach(seen -> extend(seen, Optional.empty()));
  }

  /** Takes in another observation of the face. */
  void extend(Observation seen, Optional<DescribedFace> description) {
    motion = seen.seconds() > motion.seconds() ? motion.then(seen) : motion;
    current = seen;
    end = seen.seconds();
    keepClearer(seen.face());
    if (description.isPresent()) {
      latest = description.get();
      bestFrames.add(latest);
      if (seen.quality() > snapshotQuality) {
        snapshot = snapshot(seen);
        snapshotQuality = seen.quality();
      }
    }
    if (settings.keepsRoutes()) {
      route.add(new Visit.Position(seen.seconds(), seen.box()));
    }
    if (settings.expressions().isPresent() && expressionPace.picks(seen.seconds())) {
      var answers =
          settings.expressions().get().identify(seen.frame(), List.of(seen.face()), Query.DEFAULT);
      expressions.add(answers.get(0).candidates().get(0).name(), seen.seconds());
    }
  }

  private void keepClearer(Face face) {
    clearest = face.confidence() > clearest.confidence() ? face : clearest;
  }

  private static Image snapshot(Observation seen) {
    double side = SNAPSHOT_SIDES * FaceLocator.side(seen.box());
    Box head = Box.around(seen.box().center(), side, side).clippedTo(seen.frame().size());
    return seen.frame().crop(head).fittedInto(SNAPSHOT);
  }

  /** The face stayed in view until this time, and is now gone. */
  void lose(double seconds) {
    current = null;
    end = seconds;
  }

  /** Continues this lost track with one that began later. */
  void absorb(Track later) {
    bestFrames.addAll(later.bestFrames);
    expressions.addAll(later.expressions);
    route.removeIf(position -> position.seconds() >= later.start);
    route.addAll(later.route);
    motion = later.motion;
    latest = later.latest;
    current = later.current;
    end = Math.max(end, later.end);
    keepClearer(later.clearest);
    framesNamed += later.framesNamed;
    framesOutranked += later.framesOutranked;
    if (later.snapshotQuality > snapshotQuality) {
      snapshot = later.snapshot;
      snapshotQuality = later.snapshotQuality;
    }
  }

  boolean wantsDescribed(Observation seen) {
    return isTentative()
        || seen.seconds() - latest.seconds() >= CHECK_INTERVAL
        || bestFrames.wouldGain(seen);
  }

  /** How like this track's face another is, at best. */
  double similarity(DescribedFace other) {
    return Math.max(bestFrames.similarity(other), latest.similarity(other));
  }

  Optional<Observation> current() {
    return Optional.ofNullable(current);
  }

  boolean isInView() {
    return current != null;
  }

  Motion motion() {
    return motion;
  }

  DescribedFace latest() {
    return latest;
  }

  double end() {
    return end;
  }

  boolean isTentative() {
    return number == 0;
  }

  boolean isLongEnough() {
    return !clearest.isFaint()
        && end - start >= (clearest.isSure() ? LEAST_SECONDS : LEAST_SECONDS_UNSURE);
  }

  void admit(int asNumber) {
    number = asNumber;
  }

  /** The answer so far, for the face where it was last seen. */
  Identification soFar() {
    Identification answer = bestFrames.verdict();
    return new Identification(
        motion.face(),
        answer.verdict(),
        answer.candidates(),
        answer.strangerChance(),
        answer.view(),
        answer.reason());
  }

  /** Counts a frame in which it had a name. */
  void countNamed(boolean outranked) {
    framesNamed++;
    framesOutranked += outranked ? 1 : 0;
  }

  Visit toVisit() {
    Identification verdict = bestFrames.verdict();
    boolean outranked = verdict.name().isPresent() && 2 * framesOutranked > framesNamed;
    return new Visit(
        number,
        start,
        end,
        outranked ? OneFacePerName.withoutName(verdict) : verdict,
        snapshot,
        expressions.between(start, end),
        route);
  }
}
