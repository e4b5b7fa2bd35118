package dev.facespace.album;

import java.nio.file.Path;
import java.util.List;

/**
 * What an update found, in photos.
 *
 * @param read new or changed, and searched for faces
 * @param unchanged as they were
 * @param moved known from another place or time, and so not searched again
 * @param removed no longer there
 * @param failed unreadable; the listener was told of each
 * @param absent the indexed folders that were empty or unreadable, and were left as they were
 */
public record Changes(
    int read, int unchanged, int moved, int removed, int failed, List<Path> absent) {
  public Changes {
    absent = List.copyOf(absent);
  }

  public Changes(int read, int unchanged, int moved, int removed, int failed) {
    this(read, unchanged, moved, removed, failed, List.of());
  }
}
