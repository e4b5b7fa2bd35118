package dev.facespace.internal.store;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Paths as they are stored: as file URIs, which keep a name's bytes in any locale. A step that
 * spells a forgotten name is replaced by {@code #} and its digest, and is found again by listing
 * its folder. An instance remembers the folders that it has listed, and serves one thread.
 */
public final class StoredPaths {
  private static final String MASK = "#";

  private final Map<String, Map<String, String>> listings = new HashMap<>();

  /** What stands for an absolute path where its words are not needed. */
  public static String place(Path path) {
    return digest(write(path));
  }

  private static String digest(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 24);
  }

  /** Without a last slash, which would depend on what is there. */
  static String write(Path path) {
    String uri = path.toUri().toString();
    return path.getParent() != null && uri.endsWith("/") ? uri.substring(0, uri.length() - 1) : uri;
  }

  /** Masks the steps whose text passes a test. */
  static String masked(String stored, Predicate<String> secret) {
    int start = stored.indexOf("//") + 2;
    return Stream.of(stored.substring(start).split("/", -1))
        .map(step -> !step.startsWith(MASK) && secret.test(text(step)) ? mask(step) : step)
        .collect(Collectors.joining("/", stored.substring(0, start), ""));
  }

  private static String mask(String step) {
    return MASK + digest(step);
  }

  private static String text(String step) {
    return URI.create("file:///" + step).getPath().substring(1);
  }

  /** A masked step that is not on the disk now reads as its digest. */
  Path read(String stored) {
    if (!stored.contains(MASK)) {
      return Path.of(URI.create(stored));
    }
    StringJoiner uri = new StringJoiner("/");
    for (String step : stored.split("/", -1)) {
      uri.add(
          step.startsWith(MASK)
              ? listings
                  .computeIfAbsent(uri + "/", StoredPaths::listing)
                  .getOrDefault(step, step.substring(MASK.length()))
              : step);
    }
    return Path.of(URI.create(uri.toString()));
  }

  /** The last steps of a folder's entries, by their masks. */
  private static Map<String, String> listing(String folder) {
    try (Stream<Path> entries = Files.list(Path.of(URI.create(folder)))) {
      return entries
          .map(StoredPaths::write)
          .map(uri -> uri.substring(uri.lastIndexOf('/') + 1))
          .collect(Collectors.toMap(StoredPaths::mask, step -> step));
    } catch (IOException e) {
      return Map.of(); // The photo is then reported as missing when it is read.
    }
  }
}
