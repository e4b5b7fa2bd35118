package dev.facespace.internal.files;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What lies in a folder and below it, sorted by name. Links are followed, and no folder is entered
 * twice.
 */
public final class FolderContents {
  /** Where systems, network drives and photo managers keep thumbnails and deleted or old files. */
  private static final Pattern BIN_OR_CACHE =
      Pattern.compile(
          "(?i)__macosx|@eadir|[#@]recycle|\\$recycle\\.bin|recycler|#snapshot|@recently-snapshot"
              + "|system volume information|lost\\+found|.*\\.lrdata");

  /** All else in a library of Apple's Photos is derived from these folders. */
  private static final Pattern ORIGINALS = Pattern.compile("(?i)originals|masters");

  private final Set<Path> entered;
  private final List<Path> pictures = new ArrayList<>();
  private final List<Path> others = new ArrayList<>();
  private int hidden;
  private int bins;

  /**
   * Folders whose real paths are in the set are not entered, and those that are entered join it.
   */
  public FolderContents(Set<Path> entered) {
    this.entered = entered;
  }

  /**
   * Lists a folder, or takes a file for a picture, whatever it is.
   *
   * @throws FacespaceException if the path does not exist, or the folder cannot be opened
   */
  public static FolderContents of(Path fileOrFolder) {
    try {
      if (!Files.readAttributes(fileOrFolder, BasicFileAttributes.class).isDirectory()) {
        FolderContents one = new FolderContents(Set.of());
        one.pictures.add(fileOrFolder);
        return one;
      }
      FolderContents contents = new FolderContents(ancestors(fileOrFolder));
      contents.entered.add(fileOrFolder.toRealPath());
      contents.take(contents.entries(fileOrFolder));
      return contents;
    } catch (IOException e) {
      throw FacespaceException.reading(fileOrFolder, e);
    }
  }

  /** A subfolder that cannot be opened stands for its pictures, and so gets reported. */
  public FolderContents enter(Path folder) {
    try {
      if (entered.add(folder.toRealPath())) {
        if (Files.exists(folder.resolve("CACHEDIR.TAG"))) {
          bins++;
        } else {
          take(entries(folder));
        }
      }
    } catch (IOException e) {
      pictures.add(folder);
    }
    return this;
  }

  private void take(List<Path> entries) {
    for (Path entry : entries) {
      if (FileKinds.isPicture(entry)) {
        pictures.add(entry);
      } else if (Files.isDirectory(entry)) {
        enter(entry);
      } else {
        others.add(entry);
      }
    }
  }

  /** What a folder shows, sorted by name. */
  public List<Path> entries(Path folder) throws IOException {
    boolean isLibrary = FileNames.of(folder).toLowerCase(Locale.ROOT).endsWith(".photoslibrary");
    List<Map.Entry<String, Path>> shown = new ArrayList<>();
    try (Stream<Path> all = Files.list(folder)) {
      for (Path entry : all.toList()) {
        String name = FileNames.of(entry);
        if (name.startsWith(".")) {
          hidden++;
        } else if (isLibrary
            ? !ORIGINALS.matcher(name).matches()
            : BIN_OR_CACHE.matcher(name).matches()) {
          bins++;
        } else {
          shown.add(Map.entry(name, entry));
        }
      }
    }
    shown.sort(Map.Entry.<String, Path>comparingByKey().thenComparing(Map.Entry::getValue));
    return shown.stream().map(Map.Entry::getValue).toList();
  }

  /**
   * The files that start like a picture or are named like one, and folders that cannot be opened.
   */
  public List<Path> pictures() {
    return pictures;
  }

  /** The files that are no pictures. */
  public List<Path> others() {
    return others;
  }

  /** The camera raw files that have no picture of the same name beside them. */
  public List<Path> loneRawFiles() {
    return loneRawFiles(Stream.concat(pictures.stream(), others.stream()).toList());
  }

  /** The same among these files. */
  public static List<Path> loneRawFiles(List<Path> files) {
    List<Path> raw = files.stream().filter(FileKinds::isRaw).toList();
    Set<String> stems =
        files.stream()
            .filter(file -> !raw.isEmpty() && FileKinds.hasExtension(FileNames.of(file)))
            .map(FileKinds::stem)
            .collect(Collectors.toSet());
    return raw.stream().filter(file -> !stems.contains(FileKinds.stem(file))).toList();
  }

  /** What to tell the user of such files, if there are any. */
  public static Optional<String> rawNote(List<Path> raw) {
    String words =
        raw.size() == 1
            ? "%s is a camera raw file, which is not read. Export it as JPEG."
            : "%s and %s more are camera raw files, which are not read. Export them as JPEG.";
    return raw.stream().findFirst().map(first -> words.formatted(first, raw.size() - 1));
  }

  /** How many hidden files and folders were passed over. */
  public int hidden() {
    return hidden;
  }

  /** How many bins, snapshots and caches were passed over. */
  public int bins() {
    return bins;
  }

  /** The real paths of the folders above this one. A link to any of them is a loop. */
  public static Set<Path> ancestors(Path folder) throws IOException {
    Set<Path> above = new HashSet<>();
    for (Path up = folder.toRealPath().getParent(); up != null; up = up.getParent()) {
      above.add(up);
    }
    return above;
  }
}
