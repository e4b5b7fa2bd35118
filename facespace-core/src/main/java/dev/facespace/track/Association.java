package dev.facespace.track;

import dev.facespace.image.Box;
import dev.facespace.recipe.Likeness;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Tells by appearance and position whether a face continues a track. Each limit is the share of
 * strangers who would look as much like the track, so it means the same under every recipe. The
 * limits are judgements, which {@code VisitsTest} checks on crossings, cuts and dissolves.
 */
record Association(Likeness likeness) {
  /** For a clear face near where the track was. */
  private static final double NEARBY = 0.002;

  /** For a face that turns up elsewhere. Blurred strangers look alike, so it is far lower. */
  private static final double ELSEWHERE = 2e-5;

  /** For a face that is too poor to tell much by, and for likeness to a track as a whole. */
  private static final double LENIENT = 0.03;

  /** A face of this quality looks like itself. */
  private static final double CLEAR = 0.4;

  /** How far from a track a face is still near, in faces. */
  private static final double NEAR = 1.5;

  /** A head's width, in faces. */
  private static final double HEAD = 1.3;

  /** Seconds for which a track may have clung to something else before it was lost. */
  private static final double CLINGING = 0.5;

  /**
   * Whether a track should let go of the face that it has followed here.
   *
   * @param steady whether the pixels changed little since the last observation
   * @param rivals the other tracks that could be at this place
   */
  boolean breaks(Track track, DescribedFace face, boolean steady, List<Track> rivals) {
    double own = track.similarity(face);
    return rivals.stream().anyMatch(rival -> rival.similarity(face) > own)
        || hasDrifted(track, face)
        || (!steady && chance(own) > nearbyLimit(track, face));
  }

  /** The lost track that a tentative track looks like, if any. */
  Optional<Track> origin(Track young, List<Track> lost) {
    DescribedFace face = young.latest();
    return lost.stream()
        .filter(old -> chance(old.similarity(face)) <= limit(old, young) && !hasDrifted(old, face))
        .max(Comparator.comparingDouble(old -> old.similarity(face)));
  }

  /** A dissolve turns one face into another in steps that are each small. */
  private boolean hasDrifted(Track track, DescribedFace face) {
    return isClear(track, face) && chance(track.bestFrames.typicalSimilarity(face)) > LENIENT;
  }

  private static double limit(Track old, Track young) {
    return adjoins(old, young) ? nearbyLimit(old, young.latest()) : ELSEWHERE;
  }

  private static double nearbyLimit(Track track, DescribedFace face) {
    return isClear(track, face) ? NEARBY : LENIENT;
  }

  /** Whether two tracks could be one person's, since they were not in view together. */
  static boolean precedes(Track old, Track young) {
    return old.start < young.start && old.motion().seconds() - young.start <= CLINGING;
  }

  /** Whether a track began after another, and near where that was lost or was heading. */
  static boolean adjoins(Track old, Track young) {
    return old.motion().seconds() < young.start
        && (isNear(old.motion().face().box(), young.entry)
            || isNear(old.motion().expected(young.start).box(), young.entry));
  }

  /** Whether a face lies so close to where a track's should be that one may hide the other. */
  static boolean touches(Track track, Box face, double seconds) {
    return track.motion().expected(seconds).box().scaled(HEAD).overlap(face) > 0;
  }

  private static boolean isNear(Box one, Box other) {
    return one.center().distanceTo(other.center()) < NEAR * FaceLocator.side(one)
        && FaceLocator.ofLikeSize(one, other);
  }

  private static boolean isClear(Track track, DescribedFace face) {
    return Math.min(track.bestFrames.quality(), face.quality()) >= CLEAR;
  }

  private double chance(double similarity) {
    return likeness.strangerChance(similarity, 1);
  }
}
