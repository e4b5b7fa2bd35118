package dev.facespace.track;

import dev.facespace.image.Box;
import dev.facespace.recipe.Likeness;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Tells by appearance and position whether a face continues a track. Each limit is the share of
 * strangers who would look as much like the track, so it means the same under every recipe.
 */
final class Continuity {
  /** For a face that turns up anywhere in the frame. */
  private static final double ANYWHERE = 1e-4;

  /** For a clear face near where the track was. */
  private static final double NEARBY = 0.003;

  /** For a face that changed only little by little, or is too poor to tell much by. */
  private static final double DOUBTFUL = 0.1;

  /** A face of this quality looks like itself. */
  private static final double CLEAR = 0.45;

  /** How far from a track a face is still near, in faces. */
  private static final double NEAR = 1.5;

  /** A head's width, in faces. */
  private static final double HEAD = 1.3;

  /** Seconds for which a track may have clung to something else before it was lost. */
  private static final double CLINGING = 0.5;

  private final Likeness likeness;

  Continuity(Likeness likeness) {
    this.likeness = likeness;
  }

  /**
   * Whether a track should let go of the face that it has followed here.
   *
   * @param steady whether the pixels changed little since the last look
   * @param rivals the other tracks that could be at this place
   */
  boolean breaks(Track track, Description face, boolean steady, List<Track> rivals) {
    double own = track.similarity(face);
    if (rivals.stream().anyMatch(rival -> rival.similarity(face) > own)) {
      return true;
    }
    boolean clear = isClear(track, face);
    return (clear || !steady) && chance(own) > (clear && !steady ? NEARBY : DOUBTFUL);
  }

  /** The lost track that a track on trial continues, if any. */
  Optional<Track> origin(Track young, List<Track> lost) {
    Description face = young.latest();
    return lost.stream()
        .filter(old -> old.start < young.start && chance(old.similarity(face)) <= limit(old, young))
        .max(Comparator.comparingDouble(old -> old.similarity(face)));
  }

  private static double limit(Track old, Track young) {
    double together = old.motion().seconds() - young.start;
    if (together > CLINGING) {
      return -1;
    }
    if (together >= 0 || !adjoins(old, young)) {
      return ANYWHERE;
    }
    return isClear(old, young.latest()) ? NEARBY : DOUBTFUL;
  }

  /** Whether a track began near where another was lost, or was heading. */
  static boolean adjoins(Track old, Track young) {
    return isNear(old.motion().face().box(), young.entry)
        || isNear(old.motion().expected(young.start).box(), young.entry);
  }

  /** Whether a face lies so close to where a track's should be that one may hide the other. */
  static boolean touches(Track track, Box face, double seconds) {
    return track.motion().expected(seconds).box().scaled(HEAD).overlap(face) > 0;
  }

  private static boolean isNear(Box one, Box other) {
    return one.center().distanceTo(other.center()) < NEAR * Scout.side(one);
  }

  private static boolean isClear(Track track, Description face) {
    return Math.min(track.evidence.quality(), face.quality()) >= CLEAR;
  }

  private double chance(double similarity) {
    return likeness.strangerChance(similarity, 1);
  }
}
