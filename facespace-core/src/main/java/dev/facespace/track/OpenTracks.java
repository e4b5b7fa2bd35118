package dev.facespace.track;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The open tracks. It joins those that show one person, and hands over each visit that is over. */
final class OpenTracks {
  /** Seconds in which a new track may still turn out to be a lost neighbour's. */
  private static final double GRACE = 1;

  /** Seconds for which a face may be hidden behind another, or by a hand. */
  private static final double LONGEST_OCCLUSION = 6;

  private final List<Track> tracks = new ArrayList<>();
  private final Association association;
  private final double gap;
  private final Consumer<Track> sink;
  private int admitted;

  OpenTracks(Association association, double gap, Consumer<Track> sink) {
    this.association = association;
    this.gap = gap;
    this.sink = sink;
  }

  void add(Track track) {
    tracks.add(track);
  }

  List<Track> all() {
    return List.copyOf(tracks);
  }

  List<Track> inView() {
    return tracks.stream().filter(Track::isInView).toList();
  }

  List<Track> lost() {
    return tracks.stream().filter(track -> !track.isInView()).toList();
  }

  /**
   * Settles the tentative tracks, and closes the visits that are over.
   *
   * @param searched the time up to which every face that appeared has a track
   */
  void settle(double searched) {
    tracks.stream().filter(Track::isTentative).toList().forEach(this::judge);
    lost().stream()
        .filter(track -> isOver(track, searched))
        .sorted(Comparator.comparingDouble(Track::end))
        .toList()
        .forEach(this::close);
  }

  private void judge(Track young) {
    List<Track> lost = lost().stream().filter(old -> mayResume(old, young)).toList();
    Optional<Track> origin = association.origin(young, lost);
    if (origin.isEmpty() && lost.stream().anyMatch(old -> awaits(old, young))) {
      return;
    }
    origin = origin.or(() -> lost.stream().filter(old -> mayBeTurnedAway(old, young)).findFirst());
    if (origin.isPresent()) {
      origin.get().absorb(young);
      tracks.remove(young);
    } else if (young.isLongEnough()) {
      young.admit(++admitted);
    }
  }

  private boolean mayResume(Track old, Track young) {
    return Association.precedes(old, young)
        && young.start - Math.max(old.end(), old.hiddenUntil) <= gap;
  }

  /** Whether a new track should get more time to prove that it is an old one's. */
  private static boolean awaits(Track old, Track young) {
    double patience = mayBeTurnedAway(old, young) ? LONGEST_OCCLUSION : GRACE;
    return young.isInView()
        && young.isTentative()
        && young.end() - young.start < patience
        && Association.adjoins(old, young);
  }

  /** A face that is turned or covered looks like nobody, so only its place tells whose it is. */
  private static boolean mayBeTurnedAway(Track old, Track young) {
    return Association.adjoins(old, young) && old.bestFrames.outweighs(young.bestFrames);
  }

  private boolean isOver(Track lost, double searched) {
    if (searched - lost.end() < LONGEST_OCCLUSION && isCovered(lost, searched)) {
      lost.hiddenUntil = searched;
    }
    return searched - Math.max(lost.end(), lost.hiddenUntil) > gap
        && tracks.stream().noneMatch(young -> mayResume(lost, young) && awaits(lost, young));
  }

  /** Whether somebody who was there before now stands where a lost face should be. */
  private boolean isCovered(Track lost, double seconds) {
    return inView().stream()
        .filter(other -> other.start < lost.motion().seconds())
        .anyMatch(other -> Association.touches(lost, other.motion().face().box(), seconds));
  }

  private void close(Track track) {
    tracks.remove(track);
    if (!track.isTentative()) {
      sink.accept(track);
    }
  }
}
