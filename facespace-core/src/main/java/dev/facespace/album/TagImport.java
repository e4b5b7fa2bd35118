package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Hint;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.metadata.PhotoTags;
import dev.facespace.internal.metadata.PhotoTags.Marked;
import dev.facespace.internal.metadata.Tag;
import dev.facespace.internal.store.AlbumFiles.DiskFile;
import dev.facespace.internal.store.AlbumFiles.IndexedFile;
import dev.facespace.internal.store.FileMetadata.Layout;
import dev.facespace.internal.store.FileMetadata.Shown;
import dev.facespace.internal.store.Store;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the dates and face tags of the files that are new, or whose sidecars are. The names are
 * taken in as one action of the user's.
 */
final class TagImport {
  /** A file in the folder, with the stamp of its sidecars. */
  private record Listed(IndexedFile known, Path path, List<Path> sidecars, long stamp) {}

  /** One that has to be read, with the faces that the album knows in it. */
  private record Due(Listed file, Layout layout) {}

  private record Read(
      Due due, Optional<LocalDateTime> taken, List<Marked> marked, List<String> faults) {}

  private record Tagged(long photo, Path file, Set<Tag> tags) {}

  private final Store store;
  private final Listing listing;
  private final Optional<VideoDecoder> videos;
  private final Intake.Listener listener;

  TagImport(Store store, Listing listing, Optional<VideoDecoder> videos, Intake.Listener listener) {
    this.store = store;
    this.listing = listing;
    this.videos = videos;
    this.listener = listener;
  }

  void run(List<IndexedFile> known) {
    List<Due> due = due(known);
    if (due.isEmpty()) {
      return;
    }
    List<Read> files = new ArrayList<>();
    Attempt.each(
        due,
        this::read,
        (file, read) -> files.add(read),
        (file, failure) -> {
          List<String> faults = List.of(String.valueOf(failure.getMessage()));
          files.add(new Read(file, Optional.empty(), List.of(), faults));
        },
        "Reading dates and tags",
        listener);
    Set<Long> faulty = new HashSet<>();
    for (Read read : files) {
      for (String fault : read.faults()) {
        listener.note(Intake.Note.notice(read.due().file().path(), fault));
        faulty.add(read.due().file().known().photo());
      }
    }
    Map<Long, Tagged> faces = new LinkedHashMap<>();
    store.write(tables -> files.forEach(file -> collect(tables, file, faces)));
    if (!faces.isEmpty()) {
      Corrections.make(store, "taking the names from tags", edit -> name(edit, faces))
          .forEach(listener::note);
    }
    // This is no part of the action, so that tags which have been undone do not come back.
    store.write(
        tables -> {
          faces.forEach(
              (face, own) ->
                  tables.tags().remember(face, own.tags(), !faulty.contains(own.photo())));
          for (Read read : files) {
            Listed file = read.due().file();
            Optional<Long> stamp = Optional.of(file.stamp()).filter(any -> read.faults().isEmpty());
            tables.metadata().set(file.known(), read.taken(), stamp);
          }
        });
  }

  /** All the files of a photo are read together, since they share its faces. */
  private List<Due> due(List<IndexedFile> known) {
    List<Listed> listed = new ArrayList<>();
    Set<Long> photos = new HashSet<>();
    for (IndexedFile file : known) {
      DiskFile stat = listing.files().get(file.place());
      if (stat != null && stat.stamp() == file.stamp()) {
        List<Path> sidecars = listing.sidecarsOf(stat.file());
        long stamp = sidecars.stream().mapToLong(TagImport::stamp).sum();
        listed.add(new Listed(file, stat.file(), sidecars, stamp));
        if (!file.sidecars().equals(Optional.of(stamp))) {
          photos.add(file.photo());
        }
      }
    }
    listed.removeIf(file -> !photos.contains(file.known().photo()));
    return store.read(
        tables ->
            listed.stream()
                .map(file -> new Due(file, tables.metadata().layout(file.known())))
                .toList());
  }

  private static long stamp(Path sidecar) {
    try {
      BasicFileAttributes is = Files.readAttributes(sidecar, BasicFileAttributes.class);
      return DiskFile.stamp(is) + is.size();
    } catch (IOException e) {
      return 1; // It is reported when it is read.
    }
  }

  private Read read(Due due) {
    Path file = due.file().path();
    if (FileKinds.isVideo(file)) {
      return new Read(due, recordedAt(file).or(() -> modified(file)), List.of(), List.of());
    }
    PhotoTags tags = new PhotoTags(file, due.file().sidecars());
    List<Shown> faces = due.layout().faces();
    List<Marked> marked =
        tags.namesAnybody()
            ? tags.on(
                faces.stream().map(Shown::box).toList(),
                faces.stream().map(Shown::tagged).toList(),
                due.layout().size().orElseGet(() -> Image.read(file).size()))
            : List.of();
    return new Read(due, tags.taken().or(() -> modified(file)), marked, tags.faults());
  }

  private Optional<LocalDateTime> recordedAt(Path video) {
    return videos.flatMap(
        decoder -> {
          try (VideoDecoder.Clip clip = decoder.open(video)) {
            return clip.recordedAt().map(OffsetDateTime::toLocalDateTime);
          }
        });
  }

  private static Optional<LocalDateTime> modified(Path file) {
    try {
      Instant time = Files.getLastModifiedTime(file).toInstant();
      return Optional.of(LocalDateTime.ofInstant(time, ZoneId.systemDefault()));
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  /** Gathers each face's tags from the files of its photo, and adds the faces that were missed. */
  private static void collect(Tables tables, Read read, Map<Long, Tagged> faces) {
    Listed file = read.due().file();
    for (Marked marked : read.marked()) {
      List<Tag> tags =
          marked.tags().stream().filter(tag -> !tables.tags().isBarred(tag.name())).toList();
      if (tags.isEmpty()) {
        continue;
      }
      long face =
          marked.face().isPresent()
              ? read.due().layout().faces().get(marked.face().getAsInt()).id()
              : tables.metadata().faceAt(file.known(), file.path(), marked.box());
      Tagged first = new Tagged(file.known().photo(), file.path(), new LinkedHashSet<>());
      faces.computeIfAbsent(face, id -> first).tags().addAll(tags);
    }
  }

  /** Gives a note for each tag that a correction has overruled. */
  private static List<Intake.Note> name(Corrections edit, Map<Long, Tagged> faces) {
    List<Intake.Note> notes = new ArrayList<>();
    String overruled =
        "%s has a tag that calls face %s %s, but your correction of that face stands. Naming the face changes that.";
    for (var face : faces.entrySet()) {
      Path file = face.getValue().file();
      edit.tag(
          face.getKey(),
          face.getValue().tags(),
          name -> {
            String message = overruled.formatted(file, face.getKey(), name);
            notes.add(Intake.Note.notice(file, message).with(Hint.NAME_FACE));
          });
    }
    return notes;
  }
}
