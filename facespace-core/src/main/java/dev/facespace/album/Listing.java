package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Hint;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.files.FolderContents;
import dev.facespace.internal.metadata.Sidecars;
import dev.facespace.internal.store.AlbumFiles.DiskFile;
import dev.facespace.internal.store.StoredPaths;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The files that lie in an album's folders now, and the parts that could not be looked into. */
final class Listing {
  private final Map<String, DiskFile> files = new LinkedHashMap<>();
  private final List<Path> unreachable = new ArrayList<>();
  private final List<Path> absent = new ArrayList<>();
  private final Set<Path> targets = new HashSet<>();
  private final Set<Path> sidecars = new HashSet<>();

  private final Map<PassedOver, Integer> passedOver = new EnumMap<>(PassedOver.class);
  private final Predicate<DiskFile> isShort;
  private final Intake.Listener listener;

  /**
   * Lists folders, which are given by their real paths.
   *
   * @param known the folders that have been indexed. One that shows no picture now is more likely
   *     on a disk that is not mounted than emptied.
   * @param isShort tells whether a video is as short as a Live Photo's
   */
  Listing(
      List<Path> folders, Set<Path> known, Predicate<DiskFile> isShort, Intake.Listener listener) {
    this.isShort = isShort;
    this.listener = listener;
    for (Path folder : folders) {
      Optional<FolderContents> contents =
          known.contains(folder) ? contentsOf(folder) : Optional.of(FolderContents.of(folder));
      if (known.contains(folder) && contents.filter(Listing::showsAnything).isEmpty()) {
        absent.add(folder);
        String message =
            "%s is empty or cannot be read, so its index is left as it was. Check that its disk is mounted; if the photos have gone for good, drop the album.";
        listener.note(
            new Intake.Note(folder, Intake.Kind.FAILED, message.formatted(folder))
                .with(Hint.DROP_ALBUM));
      }
      contents.ifPresent(found -> take(found, folder));
    }
  }

  /** Whether a folder can be opened, and holds a picture or a video. */
  static boolean showsAnything(Path folder) {
    return contentsOf(folder).filter(Listing::showsAnything).isPresent();
  }

  private static boolean showsAnything(FolderContents contents) {
    return !contents.pictures().isEmpty()
        || contents.others().stream().anyMatch(FileKinds::isVideo);
  }

  private static Optional<FolderContents> contentsOf(Path folder) {
    return Attempt.of(() -> FolderContents.of(folder)).result();
  }

  private void take(FolderContents contents, Path folder) {
    passOver(PassedOver.HIDDEN, contents.hidden());
    passOver(PassedOver.BIN_OR_CACHE, contents.bins());
    Set<String> stems =
        contents.others().isEmpty()
            ? Set.of()
            : contents.pictures().stream().map(FileKinds::stem).collect(Collectors.toSet());
    List<Path> found = new ArrayList<>(contents.pictures());
    List<Path> raw = contents.loneRawFiles();
    Set<Path> lone = Set.copyOf(raw);
    for (Path file : contents.others()) {
      if (FileKinds.isVideo(file) && Files.isRegularFile(file)) {
        found.add(file);
      } else if (Sidecars.isOne(file)) {
        sidecars.add(file);
      } else if (FileKinds.isRaw(file)) {
        passOver(lone.contains(file) ? PassedOver.RAW : PassedOver.RAW_OF_A_PHOTO, 1);
      } else {
        passOver(PassedOver.OTHER_FILE, 1);
      }
    }
    FolderContents.rawNote(raw)
        .ifPresent(note -> listener.note(Intake.Note.notice(raw.get(0), note)));
    // A photo and a link to it are one file, which goes by the photo's own name.
    found.stream()
        .map(file -> Map.entry(file, Files.isSymbolicLink(file)))
        .sorted(Comparator.comparing(Map.Entry::getValue))
        .forEach(file -> add(file.getKey(), folder, stems));
  }

  void passOver(PassedOver kind, int count) {
    if (count > 0) {
      passedOver.merge(kind, count, Integer::sum);
    }
  }

  private void add(Path file, Path folder, Set<String> photoStems) {
    try {
      BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
      if (is.isDirectory()) {
        throw new AccessDeniedException(file.toString());
      }
      DiskFile stat = new DiskFile(file, folder, is.size(), DiskFile.stamp(is));
      if (FileKinds.isVideo(file)
          && photoStems.contains(FileKinds.stem(file))
          && isShort.test(stat)) {
        passOver(PassedOver.LIVE_CLIP, 1);
      } else if (targets.add(file.toRealPath())) {
        files.put(StoredPaths.place(file), stat);
      }
    } catch (IOException e) {
      unreachable.add(file);
      listener.note(Intake.Note.failure(file, FacespaceException.reading(file, e)));
    }
    listener.report("Listing photos", files.size(), -1);
  }

  /** By their places. */
  Map<String, DiskFile> files() {
    return files;
  }

  /** The sidecars that lay beside a photo. */
  List<Path> sidecarsOf(Path photo) {
    return sidecars.isEmpty() || FileKinds.isVideo(photo)
        ? List.of()
        : Sidecars.of(photo, sidecars::contains);
  }

  Map<PassedOver, Integer> passedOver() {
    return passedOver;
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
