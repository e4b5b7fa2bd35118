package dev.facespace.track;

import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.model.OneFaceAName;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One face as far as it has been followed. A new track is on trial: it may turn out to continue a
 * track that was lost, or to be no face at all. It becomes a visit when it gets a number.
 */
final class Track {

  /** Seconds between checks that the face is still the same person's. */
  private static final double CHECK_INTERVAL = 0.75;

  private static final double EXPRESSION_INTERVAL = 0.3;

  /** Seconds for which a face must be in view to count: more if the finder was never sure of it. */
  private static final double TRIAL = 0.25;

  private static final double LONG_TRIAL = 0.75;

  /** A snapshot's width in faces, and its largest size. */
  private static final double SNAPSHOT_SIDES = 2;

  private static final Size SNAPSHOT = new Size(512, 512);

  final Evidence evidence = new Evidence();
  final double start;

  /** Where the face was first seen. */
  final Box entry;

  /** The last time at which another face covered the place of this lost one. */
  double hiddenUntil = Double.NEGATIVE_INFINITY;

  private final Tracking settings;
  private final Moods moods = new Moods();
  private final Pace expressionPace = new Pace(EXPRESSION_INTERVAL);
  private final List<Visit.Position> route = new ArrayList<>();
  private Motion motion;
  private Description latest;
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

  /** The newest look, while the face is in view. */
  private @Nullable Look current;

  private Image snapshot;
  private double snapshotQuality;

  /** Starts with some looks in order of time, and a description of the last. */
  Track(List<Look> looks, Description description, Tracking settings) {
    Look first = looks.get(0);
    this.settings = settings;
    start = first.seconds();
    entry = first.box();
    motion = Motion.at(first);
    snapshot = snapshot(first);
    snapshotQuality = first.quality();
    clearest = first.face();
    latest = description;
    evidence.add(description);
    looks.forEach(look -> extend(look, Optional.empty()));
  }

  /** Takes in another look at the face. */
  void extend(Look look, Optional<Description> description) {
    motion = look.seconds() > motion.seconds() ? motion.then(look) : motion;
    current = look;
    end = look.seconds();
    keepClearer(look.face());
    if (description.isPresent()) {
      latest = description.get();
      evidence.add(latest);
      if (look.quality() > snapshotQuality) {
        snapshot = snapshot(look);
        snapshotQuality = look.quality();
      }
    }
    if (settings.keepsRoutes()) {
      route.add(new Visit.Position(look.seconds(), look.box()));
    }
    if (settings.expressions().isPresent() && expressionPace.picks(look.seconds())) {
      var answers =
          settings.expressions().get().identify(look.frame(), List.of(look.face()), Query.DEFAULT);
      moods.add(answers.get(0).candidates().get(0).name(), look.seconds());
    }
  }

  private void keepClearer(Face face) {
    clearest = face.confidence() > clearest.confidence() ? face : clearest;
  }

  private static Image snapshot(Look look) {
    double side = SNAPSHOT_SIDES * Scout.side(look.box());
    Box head = Box.around(look.box().center(), side, side).clippedTo(look.frame().size());
    return look.frame().crop(head).fittedInto(SNAPSHOT);
  }

  /** The face stayed in view until this time, and is now gone. */
  void lose(double seconds) {
    current = null;
    end = seconds;
  }

  /** Continues this lost track with one that began later. */
  void absorb(Track later) {
    evidence.addAll(later.evidence);
    moods.addAll(later.moods);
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

  boolean wantsDescribed(Look look) {
    return isOnTrial()
        || look.seconds() - latest.seconds() >= CHECK_INTERVAL
        || evidence.wouldGain(look);
  }

  /** How like this track's face another is, at best. */
  double similarity(Description other) {
    return Math.max(evidence.similarity(other), latest.similarity(other));
  }

  Optional<Look> current() {
    return Optional.ofNullable(current);
  }

  boolean isInView() {
    return current != null;
  }

  Motion motion() {
    return motion;
  }

  Description latest() {
    return latest;
  }

  double end() {
    return end;
  }

  boolean isOnTrial() {
    return number == 0;
  }

  boolean isBelievable() {
    return !clearest.isFaint() && end - start >= (clearest.isSure() ? TRIAL : LONG_TRIAL);
  }

  void admit(int asNumber) {
    number = asNumber;
  }

  /** The answer so far, for the face where it was last seen. */
  Identification soFar() {
    Identification answer = evidence.verdict();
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
    Identification verdict = evidence.verdict();
    boolean outranked = verdict.name().isPresent() && 2 * framesOutranked > framesNamed;
    return new Visit(
        number,
        start,
        end,
        outranked ? OneFaceAName.outranked(verdict) : verdict,
        snapshot,
        moods.between(start, end),
        route);
  }
}
