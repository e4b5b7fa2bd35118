package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.data.Pictures;
import dev.facespace.internal.store.AlbumFiles.Stat;
import dev.facespace.internal.store.StoredPaths;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files that lie in an album's folders now, and the parts that could not be looked into. */
final class Listing {
  private final Map<String, Stat> files = new LinkedHashMap<>();
  private final List<Path> unreachable = new ArrayList<>();
  private final List<Path> absent = new ArrayList<>();
  private final Set<Path> targets = new HashSet<>();
  private final Intake.Listener listener;

  /**
   * Lists folders, which are given by their real paths.
   *
   * @param known the folders that have been indexed. One that shows no picture now is more likely
   *     on a disk that is not mounted than emptied.
   */
  Listing(List<Path> folders, Set<Path> known, Intake.Listener listener) {
    this.listener = listener;
    for (Path folder : folders) {
      List<Path> found = known.contains(folder) ? picturesIn(folder) : Pictures.find(folder);
      if (found.isEmpty() && known.contains(folder)) {
        absent.add(folder);
        String message =
            "%s is empty or cannot be read, so its index is left as it was. Check that its disk is mounted; if the photos have gone for good, use 'album drop'.";
        listener.note(new Intake.Note(folder, Intake.Kind.FAILED, message.formatted(folder)));
      }
      // A photo and a link to it are one file, which goes by the photo's own name.
      found.stream()
          .map(file -> Map.entry(file, Files.isSymbolicLink(file)))
          .sorted(Comparator.comparing(Map.Entry::getValue))
          .forEach(file -> add(file.getKey(), folder));
    }
  }

  /** None if the folder is missing or cannot be opened. */
  static List<Path> picturesIn(Path folder) {
    try {
      return Pictures.find(folder);
    } catch (FacespaceException e) {
      return List.of();
    }
  }

  private void add(Path file, Path folder) {
    try {
      BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
      if (is.isDirectory()) {
        throw new AccessDeniedException(file.toString());
      }
      if (targets.add(file.toRealPath())) {
        files.put(StoredPaths.place(file), new Stat(file, folder, is.size(), Stat.stamp(is)));
      }
    } catch (IOException e) {
      unreachable.add(file);
      listener.note(Intake.Note.failure(file, FacespaceException.reading(file, e)));
    }
    listener.report("Listing photos", files.size(), -1);
  }

  /** By their places. */
  Map<String, Stat> files() {
    return files;
  }

  /** The known folders that showed no picture. */
  List<Path> absent() {
    return absent;
  }

  /** The files and subfolders that were listed, and could not be opened. */
  List<Path> unreachable() {
    return unreachable;
  }
}
