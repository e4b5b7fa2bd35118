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
import java.util.stream.Collectors;

/**
 * Reads the dates and face tags of the files that are new, or whose sidecars are. The names are
 * taken in as one action of the user's.
 */
final class TagImport {
  private record Due(IndexedFile known, DiskFile stat, List<Path> sidecars, long stamp) {}

  /** What the album knows of a file's faces, with the names that their tags gave last. */
  private record Prior(Layout layout, List<Set<String>> tagged) {
    static Prior of(Tables tables, IndexedFile file) {
      Layout layout = tables.metadata().layout(file);
      return new Prior(layout, layout.boxes().keySet().stream().map(tables.tags()::names).toList());
    }
  }

  private record Read(
      Due due,
      Optional<LocalDateTime> taken,
      List<Long> faces,
      List<Marked> marked,
      List<String> faults) {}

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
        store.read(
            tables ->
                due.stream().map(one -> Map.entry(one, Prior.of(tables, one.known()))).toList()),
        file -> read(file.getKey(), file.getValue()),
        (file, read) -> files.add(read),
        (file, failure) ->
            files.add(
                new Read(
                    file.getKey(),
                    Optional.empty(),
                    List.of(),
                    List.of(),
                    List.of(String.valueOf(failure.getMessage())))),
        "Reading dates and tags",
        listener);
    files.forEach(
        file ->
            file.faults().forEach(fault -> listener.note(notice(file.due().stat().file(), fault))));
    Map<Long, Tagged> faces = new LinkedHashMap<>();
    store.write(tables -> files.forEach(file -> collect(tables, file, faces)));
    if (!faces.isEmpty()) {
      store
          .actAndGet("taking the names from tags", tables -> name(tables, faces))
          .forEach(listener::note);
    }
    Set<Long> faulty =
        files.stream()
            .filter(file -> !file.faults().isEmpty())
            .map(file -> file.due().known().photo())
            .collect(Collectors.toSet());
    // This is no part of the action, so that tags which have been undone do not come back.
    store.write(
        tables -> {
          faces.forEach(
              (face, tagged) ->
                  tables
                      .tags()
                      .remember(
                          face, List.copyOf(tagged.tags()), !faulty.contains(tagged.photo())));
          for (Read file : files) {
            Optional<Long> stamp =
                Optional.of(file.due().stamp()).filter(any -> file.faults().isEmpty());
            tables.metadata().set(file.due().known(), file.taken(), stamp);
          }
        });
  }

  /** All the files of a photo are read together, since they share its faces. */
  private List<Due> due(List<IndexedFile> known) {
    List<Due> listed = new ArrayList<>();
    Set<Long> photos = new HashSet<>();
    for (IndexedFile file : known) {
      DiskFile stat = listing.files().get(file.place());
      if (stat != null && stat.stamp() == file.stamp()) {
        List<Path> sidecars = listing.sidecarsOf(stat.file());
        Due one =
            new Due(file, stat, sidecars, sidecars.stream().mapToLong(TagImport::stamp).sum());
        listed.add(one);
        if (!file.sidecars().equals(Optional.of(one.stamp()))) {
          photos.add(file.photo());
        }
      }
    }
    return listed.stream().filter(one -> photos.contains(one.known().photo())).toList();
  }

  private static long stamp(Path sidecar) {
    try {
      BasicFileAttributes is = Files.readAttributes(sidecar, BasicFileAttributes.class);
      return DiskFile.stamp(is) + is.size();
    } catch (IOException e) {
      return 1; // It is reported when it is read.
    }
  }

  private Read read(Due due, Prior prior) {
    Layout layout = prior.layout();
    Path file = due.stat().file();
    if (FileKinds.isVideo(file)) {
      return new Read(
          due, recordedAt(file).or(() -> modified(file)), List.of(), List.of(), List.of());
    }
    PhotoTags tags = new PhotoTags(file, due.sidecars());
    List<Marked> marked =
        tags.namesAnybody()
            ? tags.on(
                List.copyOf(layout.boxes().values()),
                prior.tagged(),
                layout.size().orElseGet(() -> Image.read(file).size()))
            : List.of();
    List<Long> faces = List.copyOf(layout.boxes().keySet());
    return new Read(due, tags.taken().or(() -> modified(file)), faces, marked, tags.faults());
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
    Path file = read.due().stat().file();
    for (Marked marked : read.marked()) {
      List<Tag> tags =
          marked.tags().stream().filter(tag -> !tables.tags().isBarred(tag.name())).toList();
      if (tags.isEmpty()) {
        continue;
      }
      long face =
          marked.face().isPresent()
              ? read.faces().get(marked.face().getAsInt())
              : tables.metadata().faceAt(read.due().known(), file, marked.box());
      faces
          .computeIfAbsent(
              face, id -> new Tagged(read.due().known().photo(), file, new LinkedHashSet<>()))
          .tags()
          .addAll(tags);
    }
  }

  private List<Intake.Note> name(Tables tables, Map<Long, Tagged> faces) {
    List<Intake.Note> notes = new ArrayList<>();
    Corrections edit = new Corrections(tables, new FaceLookup(tables, store.file()));
    String overruled =
        "%s has a tag that calls face %s %s, but your correction of that face stands. Naming the face changes that.";
    faces.forEach(
        (face, tagged) ->
            edit.tag(
                face,
                List.copyOf(tagged.tags()),
                name ->
                    notes.add(
                        notice(tagged.file(), overruled.formatted(tagged.file(), face, name))
                            .with(Hint.NAME_FACE))));
    edit.finish();
    return notes;
  }

  private static Intake.Note notice(Path file, String message) {
    return new Intake.Note(file, Intake.Kind.NOTICE, message);
  }
}
