package dev.facespace.album;

import dev.facespace.internal.store.AlbumFiles.IndexedFile;
import dev.facespace.internal.store.StoredPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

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
        // An album that is missing may be on a disk that is not mounted, unless most of it turns
        // up.
        moved.add(place);
      }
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
