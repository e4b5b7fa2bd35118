package dev.facespace.album;

import dev.facespace.internal.store.AlbumFiles.IndexedFile;
import dev.facespace.internal.store.StoredPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells the files that a scan did not see because they have gone from those that are out of reach.
 */
final class MissingFiles {
  private final List<Path> scanned;
  private final Set<String> scannedPlaces;
  private final Listing listing;
  private final Set<Long> turnedUp;

  /** The places of other albums that have lost a photo to this one, and are there to be asked. */
  private final Set<String> present = new HashSet<>();

  private final Set<String> moved = new HashSet<>();

  /**
   * Weighs a scan's findings.
   *
   * @param albums every indexed folder, by its place
   * @param turnedUp the photos that the scan found in new files
   */
  MissingFiles(
      List<Path> folders,
      Listing listing,
      Map<String, Path> albums,
      List<IndexedFile> known,
      Set<Long> turnedUp) {
    this.scanned = folders.stream().filter(folder -> !listing.absent().contains(folder)).toList();
    this.scannedPlaces = scanned.stream().map(StoredPaths::place).collect(Collectors.toSet());
    this.listing = listing;
    this.turnedUp = turnedUp;
    Map<String, Integer> lead = new HashMap<>();
    Set<String> touched = new HashSet<>();
    for (IndexedFile file : known) {
      boolean found = turnedUp.contains(file.photo());
      lead.merge(file.folder(), found ? 1 : -1, Integer::sum);
      if (found && !scannedPlaces.contains(file.folder())) {
        touched.add(file.folder());
      }
    }
    for (String place : touched) {
      Path album = albums.get(place);
      if (album == null || Listing.showsAnything(album)) {
        present.add(place);
      } else if (lead.getOrDefault(place, 0) > 0) {
        // A missing album may be on a disk that is not mounted, unless most of it turns up.
        moved.add(place);
      }
    }
  }

  /**
   * The subfolders that may be disks which are not mounted, with the files that lay in each. They
   * are empty or links to nowhere, and at most half of their photos have turned up elsewhere.
   */
  Map<Path, List<IndexedFile>> emptyFolders(List<IndexedFile> gone) {
    Map<Path, Optional<Path>> byParent = new HashMap<>();
    Map<Path, List<IndexedFile>> empty = new TreeMap<>();
    for (IndexedFile file : gone) {
      file.file()
          .filter(path -> liesIn(file, scanned))
          .map(Path::getParent)
          .flatMap(parent -> byParent.computeIfAbsent(parent, MissingFiles::emptyAround))
          .ifPresent(folder -> empty.computeIfAbsent(folder, key -> new ArrayList<>()).add(file));
    }
    Predicate<IndexedFile> found = file -> turnedUp.contains(file.photo());
    empty.values().removeIf(files -> 2 * files.stream().filter(found).count() > files.size());
    empty.values().forEach(files -> files.removeIf(found));
    return empty;
  }

  /** The nearest folder at or above a path that exists, if nothing at all lies in it. */
  private static Optional<Path> emptyAround(Path folder) {
    if (Files.notExists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.ofNullable(folder.getParent()).flatMap(MissingFiles::emptyAround);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.findAny().isEmpty() ? Optional.of(folder) : Optional.empty();
    } catch (IOException e) {
      return Optional.of(folder).filter(Files::isSymbolicLink);
    }
  }

  /** The places of the albums that are now somewhere else. */
  Set<String> movedAlbums() {
    return moved;
  }

  /** Judges a file that the scan did not list. */
  boolean hasGone(IndexedFile file) {
    if (liesIn(file, listing.unreachable()) || liesIn(file, listing.absent())) {
      return moved.contains(file.folder());
    }
    return scannedPlaces.contains(file.folder())
        || liesIn(file, scanned)
        || moved.contains(file.folder())
        || (present.contains(file.folder())
            && turnedUp.contains(file.photo())
            && file.file().filter(Files::notExists).isPresent());
  }

  private static boolean liesIn(IndexedFile file, List<Path> folders) {
    return file.file().filter(path -> folders.stream().anyMatch(path::startsWith)).isPresent();
  }
}
