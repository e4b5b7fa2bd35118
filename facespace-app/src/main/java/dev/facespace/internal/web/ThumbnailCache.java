package dev.facespace.internal.web;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The small pictures that were last shown, so that their photos are not decoded again. They stay in
 * memory, where no other program finds them. Thread-safe.
 */
final class ThumbnailCache {
  /** Room for about 8,000 faces. */
  private static final long MOST_BYTES = 96 * Limits.MEGABYTE;

  private final Map<String, byte[]> oldestFirst = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  /** The key must change with whatever the picture is drawn from. */
  byte[] get(String key, Supplier<byte[]> draw) {
    synchronized (this) {
      byte[] known = oldestFirst.get(key);
      if (known != null) {
        return known;
      }
    }
    byte[] drawn = draw.get();
    put(key, drawn);
    return drawn;
  }

  private synchronized void put(String key, byte[] picture) {
    bytes += oldestFirst.put(key, picture) == null ? picture.length : 0;
    for (Iterator<byte[]> kept = oldestFirst.values().iterator(); bytes > MOST_BYTES; ) {
      bytes -= kept.next().length;
      kept.remove();
    }
  }

  synchronized void clear() {
    oldestFirst.clear();
    bytes = 0;
  }
}
