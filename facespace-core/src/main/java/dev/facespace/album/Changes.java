package dev.facespace.album;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What an update found, in photos and videos.
 *
 * @param read new or changed, and searched for faces
 * @param unchanged as they were
 * @param moved known from another place or time, and so not searched again
 * @param removed no longer there
 * @param failed unreadable; the listener was told of each
 * @param absent the indexed folders that were empty or unreadable, and were left as they were
 * @param passedOver how many there were of each kind that occurred
 */
public record Changes(
    int read,
    int unchanged,
    int moved,
    int removed,
    int failed,
    List<Path> absent,
    Map<PassedOver, Integer> passedOver) {
  public Changes {
    absent = List.copyOf(absent);
    passedOver = Map.copyOf(passedOver);
  }

  public Changes(int read, int unchanged, int moved, int removed, int failed) {
    this(read, unchanged, moved, removed, failed, List.of(), Map.of());
  }
}
