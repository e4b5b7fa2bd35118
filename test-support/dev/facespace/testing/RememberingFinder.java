package dev.facespace.testing;

import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32C;

/** Searches each picture once, for tests that show the same ones to several recipes. */
public final class RememberingFinder implements FaceFinder {
  private record Key(Size size, long checksum) {}

  private final Map<Key, List<Face>> found = new ConcurrentHashMap<>();
  private final FaceFinder finder;

  public RememberingFinder(FaceFinder finder) {
    this.finder = finder;
  }

  @Override
  public List<Face> find(Image picture) {
    CRC32C checksum = new CRC32C();
    checksum.update(picture.pixels());
    return found.computeIfAbsent(
        new Key(picture.size(), checksum.getValue()), key -> finder.find(picture));
  }
}
