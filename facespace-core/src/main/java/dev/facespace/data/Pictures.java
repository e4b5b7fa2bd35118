package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.image.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the pictures in folders as people keep them. */
public final class Pictures {
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)\\.(jpe?g|jpe|jfif|png|p[bgpn]m|gif|tiff?|bmp|webp|avif|hei[cf]|hif|jp2|jxl)$");

  /** Camera raw files start as TIFF does, but what a TIFF codec sees in them is a thumbnail. */
  private static final Pattern RAW =
      Pattern.compile("(?i)\\.(arw|cr2|dng|erf|nef|nrw|pef|sr2|srw|3fr)$");

  /** Folders in which systems and network drives keep thumbnails and deleted files. */
  private static final Set<String> SYSTEM_FOLDERS =
      Set.of(
          "__macosx",
          "@eadir",
          "#recycle",
          "$recycle.bin",
          "system volume information",
          "lost+found");

  private Pictures() {}

  /**
   * The file itself, whatever it is, or every picture in the folder and below it, sorted by name.
   *
   * <p>A picture is a file that starts like one or is named like one, so a damaged {@code x.jpg} is
   * listed, to be reported when it is read. So is a subfolder that cannot be opened. Hidden files
   * are passed over. Links are followed, and no folder is entered twice.
   *
   * @throws FacespaceException if the path does not exist, or the folder cannot be opened
   */
  public static List<Path> find(Path fileOrFolder) {
    if (!Files.exists(fileOrFolder)) {
      throw FacespaceException.reading(
          fileOrFolder, new NoSuchFileException(fileOrFolder.toString()));
    }
    if (!Files.isDirectory(fileOrFolder)) {
      return List.of(fileOrFolder);
    }
    try {
      return below(fileOrFolder, ancestors(fileOrFolder));
    } catch (IOException e) {
      throw FacespaceException.reading(fileOrFolder, e);
    }
  }

  /** The real paths of the folders above this one. A link to any of them is a loop. */
  static Set<Path> ancestors(Path folder) throws IOException {
    Set<Path> above = new HashSet<>();
    for (Path up = folder.toRealPath().getParent(); up != null; up = up.getParent()) {
      above.add(up);
    }
    return above;
  }

  /** The pictures below a folder, unless its real path is among those entered, which it joins. */
  private static List<Path> below(Path folder, Set<Path> entered) throws IOException {
    List<Path> found = new ArrayList<>();
    if (entered.add(folder.toRealPath())) {
      for (Path entry : entries(folder)) {
        if (isPicture(entry)) {
          found.add(entry);
        } else if (Files.isDirectory(entry)) {
          found.addAll(belowOrItself(entry, entered));
        }
      }
    }
    return found;
  }

  /** A folder that cannot be opened stands for its pictures, and so gets reported. */
  static List<Path> belowOrItself(Path folder, Set<Path> entered) {
    try {
      return below(folder, entered);
    } catch (IOException e) {
      return List.of(folder);
    }
  }

  /** What a folder shows, sorted by name. */
  static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.map(path -> Map.entry(FileNames.of(path), path))
          .filter(entry -> !isHidden(entry.getKey()))
          .sorted(Map.Entry.<String, Path>comparingByKey().thenComparing(Map.Entry::getValue))
          .map(Map.Entry::getValue)
          .toList();
    }
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") || SYSTEM_FOLDERS.contains(name.toLowerCase(Locale.ROOT));
  }

  /** Whether a file is named like a picture or starts like one. A pipe or device is never one. */
  public static boolean isPicture(Path file) {
    String name = FileNames.of(file);
    if (!Files.isRegularFile(file)) {
      boolean missing = !Files.exists(file);
      return missing && hasExtension(name);
    }
    if (hasExtension(name)) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return !RAW.matcher(name).find()
          && Format.of(in.readNBytes(Format.SIGNATURE_LENGTH)).isPresent();
    } catch (IOException e) {
      return false;
    }
  }

  static boolean hasExtension(String name) {
    return EXTENSION.matcher(name).find();
  }

  static String withoutExtension(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }
}
