package dev.facespace.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.facespace.internal.names.Names;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Goes between text and the names on disk, whatever the locale and whichever system wrote the text.
 * An instance remembers the folders it has listed, and serves one thread.
 *
 * <p>Under {@code LANG=C} Java cannot turn a name beyond ASCII into a string or back. A path keeps
 * the name's bytes all the same, and its URI gives and takes them as UTF-8.
 */
public final class FileNames {

  private final Map<Path, Map<String, List<Path>>> listings = new HashMap<>();

  /** The path's last name, in Unicode's composed form. */
  public static String of(Path path) {
    String name = String.valueOf(path.getFileName());
    if (name.indexOf('\uFFFD') >= 0) {
      String[] names = path.toUri().getPath().split("/", 0);
      name = names[names.length - 1];
    }
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  /**
   * The file that a written path means, with either kind of slash. Where no name matches exactly,
   * one that differs only in normal form or case does, if it is the only one. It need not exist.
   */
  public Path resolve(Path folder, String written) {
    String slashed = written.replace('\\', '/');
    if (Names.canName(slashed) && Files.exists(folder.resolve(slashed))) {
      return folder.resolve(slashed);
    }
    int root = slashed.startsWith("/") ? 1 : slashed.matches("[A-Za-z]:/.*") ? 3 : 0;
    Path path = folder.resolve(slashed.substring(0, root));
    for (String name : slashed.substring(root).split("/", 0)) {
      if (!name.isEmpty() && !name.equals(".")) {
        path = child(path, name);
      }
    }
    return path;
  }

  private Path child(Path folder, String name) {
    Path exact = folder.resolve(toPath(name));
    if (Files.exists(exact)) {
      return exact;
    }
    List<Path> alike =
        listings.computeIfAbsent(folder, FileNames::listing).getOrDefault(key(name), List.of());
    if (alike.size() > 1) {
      String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
      alike = alike.stream().filter(path -> of(path).equals(composed)).toList();
    }
    return alike.size() == 1 ? alike.get(0) : exact;
  }

  private static Path toPath(String name) {
    if (Names.canName(name)) {
      return Path.of(name);
    }
    String legal = name.replaceAll("[\\p{Cc}<>:\"|?*]", "_");
    URI uri = URI.create("file:///" + URLEncoder.encode(legal, UTF_8).replace("+", "%20"));
    return Path.of(uri).getName(0);
  }

  private static Map<String, List<Path>> listing(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.collect(Collectors.groupingBy(path -> key(of(path))));
    } catch (IOException e) {
      return Map.of(); // The file is then reported as missing when it is read.
    }
  }

  private static String key(String name) {
    return Names.tidy(name).toLowerCase(Locale.ROOT);
  }
}
