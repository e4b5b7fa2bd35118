package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Hint;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.metadata.SidecarDraft;
import dev.facespace.internal.metadata.Sidecars;
import dev.facespace.internal.metadata.Tag;
import dev.facespace.internal.store.AlbumFiles;
import dev.facespace.internal.store.AlbumFiles.DiskFile;
import dev.facespace.internal.store.AlbumFiles.IndexedFile;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.FileMetadata;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes an album's names to XMP sidecars, as MWG face regions and keywords. All else in a sidecar
 * stays, and no photo is changed. Immutable.
 */
public final class Tagging {
  /**
   * A face that the user has not confirmed is beyond doubt if so few strangers come as close to the
   * person's enrolled faces.
   */
  private static final double BEYOND_DOUBT = 1e-5;

  /**
   * What became of the sidecars.
   *
   * @param written those that were made or changed, or would be in a dry run
   * @param unchanged how many held the names already
   * @param unsure how many faces have a name that is not sure enough to be written
   */
  public record Result(List<Path> written, int unchanged, int unsure) {
    public Result {
      written = List.copyOf(written);
    }
  }

  private record SidecarTask(
      IndexedFile known,
      Path photo,
      Path sidecar,
      Optional<Size> size,
      Map<Long, SidecarDraft.Entry> faces) {}

  private final Gallery gallery;
  private final Optional<Path> part;
  private final Optional<Path> target;
  private final boolean all;

  private Tagging(Gallery gallery, Optional<Path> part, Optional<Path> target, boolean all) {
    this.gallery = gallery;
    this.part = part;
    this.target = target;
    this.all = all;
  }

  /** For all the photos that a gallery indexes, with each sidecar beside its photo. */
  public static Tagging of(Gallery gallery) {
    return new Tagging(gallery, Optional.empty(), Optional.empty(), false);
  }

  /** Only for the photos in this folder. */
  public Tagging within(Path folder) {
    return new Tagging(gallery, Optional.of(Album.asFarAsItExists(folder)), target, all);
  }

  /** Into another folder, with the same subfolders as the photos have. */
  public Tagging to(Path folder) {
    return new Tagging(gallery, part, Optional.of(Album.asFarAsItExists(folder)), all);
  }

  /** Also the names that are neither confirmed nor beyond doubt. */
  public Tagging withUnsureNames() {
    return new Tagging(gallery, part, target, true);
  }

  /** Writes the sidecars. The listener hears of each that is left as it is because of a fault. */
  public Result write(Intake.Listener listener) {
    return run(listener, true);
  }

  /** Tells what {@link #write} would do. */
  public Result dryRun(Intake.Listener listener) {
    return run(listener, false);
  }

  private Result run(Intake.Listener listener, boolean saves) {
    Album album = Album.in(gallery);
    album.regroup(listener);
    List<Sighting> named =
        album.faces().stream()
            .filter(face -> face.name().isPresent() && isWanted(face.file()))
            .toList();
    Map<Long, String> names = gallery.store().read(tables -> names(tables, named));
    List<SidecarTask> tasks = gallery.store().read(tables -> tasks(tables, names));
    List<SidecarTask> changed = new ArrayList<>();
    List<SidecarTask> unchanged = new ArrayList<>();
    try {
      Attempt.each(
          tasks,
          task -> update(task, saves),
          (task, isNew) -> (isNew ? changed : unchanged).add(task),
          (task, failure) -> listener.failed(task.sidecar(), failure),
          "Writing sidecars",
          listener);
    } finally {
      if (saves && target.isEmpty() && !changed.isEmpty()) {
        gallery
            .store()
            .write(tables -> remember(tables, Stream.concat(changed.stream(), unchanged.stream())));
      }
    }
    unchanged.removeIf(
        task -> task.faces().values().stream().allMatch(face -> face.name().isEmpty()));
    List<Path> written = changed.stream().map(SidecarTask::sidecar).toList();
    return new Result(written, unchanged.size(), Group.distinct(named).size() - names.size());
  }

  private boolean isWanted(Path file) {
    return !FileKinds.isVideo(file) && part.map(file::startsWith).orElse(true);
  }

  /** The names to write, by the faces' numbers. */
  private Map<Long, String> names(Tables tables, List<Sighting> named) {
    AlbumSnapshot snapshot = AlbumSnapshot.of(tables);
    Set<Long> sure = new HashSet<>();
    snapshot.faces().stream()
        .filter(face -> face.face().isSure())
        .collect(Collectors.groupingBy(face -> snapshot.owner(face.group())))
        .forEach(
            (person, faces) -> {
              double[] chances = snapshot.strangerChances(faces, person);
              IntStream.range(0, chances.length)
                  .filter(i -> chances[i] <= BEYOND_DOUBT)
                  .forEach(i -> sure.add(faces.get(i).id()));
            });
    return Group.distinct(named).stream()
        .filter(face -> all || face.confirmed() || sure.contains(face.id()))
        .collect(Collectors.toMap(Sighting::id, face -> face.name().orElseThrow()));
  }

  /** The photos that have a name to write, or one that may have to be taken out. */
  private List<SidecarTask> tasks(Tables tables, Map<Long, String> names) {
    List<IndexedFile> files =
        tables.files().known().stream()
            .filter(file -> file.file().filter(this::isWanted).isPresent())
            .toList();
    Optional<Path> root =
        part.or(() -> tables.files().folders().values().stream().reduce(Tagging::around));
    List<SidecarTask> tasks = new ArrayList<>();
    for (IndexedFile file : files) {
      FileMetadata.Layout layout = tables.metadata().layout(file);
      Map<Long, SidecarDraft.Entry> faces = new LinkedHashMap<>();
      for (FileMetadata.Shown face : layout.faces()) {
        faces.put(
            face.id(),
            new SidecarDraft.Entry(
                face.box(),
                Optional.ofNullable(names.get(face.id())),
                tables.tags().denied(face.id()),
                face.tagged(),
                name -> isOutdated(name, face.tagged())));
      }
      if (faces.values().stream()
          .anyMatch(face -> face.name().isPresent() || !face.denied().isEmpty())) {
        Path photo = file.file().orElseThrow();
        Path beside = Sidecars.own(photo);
        Path relative = around(root.orElse(beside), photo).relativize(beside);
        Path sidecar = target.map(folder -> folder.resolve(relative)).orElse(beside);
        tasks.add(new SidecarTask(file, photo, sidecar, layout.size(), faces));
      }
    }
    tasks.sort(Comparator.comparing(SidecarTask::photo));
    return tasks;
  }

  /** A name that the album has not read is newer than its own, unless the folder is an export. */
  private boolean isOutdated(String name, Set<String> read) {
    return target.isPresent()
        || read.contains(name)
        || read.contains("")
        || gallery.store().read(tables -> tables.tags().isBarred(name));
  }

  /** The innermost folder that holds both. */
  private static Path around(Path folder, Path other) {
    Path parent = folder.getParent();
    return other.startsWith(folder) || parent == null ? folder : around(parent, other);
  }

  /** Tells whether the sidecar needed a change. */
  private static boolean update(SidecarTask task, boolean saves) {
    requireUnchanged(task);
    Size size = task.size().orElseGet(() -> Image.read(task.photo()).size());
    Optional<byte[]> draft =
        SidecarDraft.of(task.sidecar(), task.photo(), size, List.copyOf(task.faces().values()));
    if (saves && draft.isPresent()) {
      Sidecars.replace(task.sidecar(), draft.get());
    }
    return draft.isPresent();
  }

  private static void requireUnchanged(SidecarTask task) {
    try {
      if (DiskFile.stamp(Files.readAttributes(task.photo(), BasicFileAttributes.class))
              != task.known().stamp()
          && !AlbumFiles.digestOf(task.photo()).equals(task.known().digest())) {
        throw new FacespaceException(
            task.photo() + " has changed since it was read. Update the album first.",
            Hint.UPDATE_ALBUM);
      }
    } catch (NoSuchFileException e) {
      throw new FacespaceException(
          task.photo() + " has gone since it was read. Update the album first.", Hint.UPDATE_ALBUM);
    } catch (IOException e) {
      throw FacespaceException.reading(task.photo(), e);
    }
  }

  /** What Facespace has written itself is no statement of the user's when it is read again. */
  private static void remember(Tables tables, Stream<SidecarTask> tasks) {
    for (var face : tasks.flatMap(task -> task.faces().entrySet().stream()).toList()) {
      List<Tag> tags = face.getValue().name().map(name -> new Tag(name, true)).stream().toList();
      tables.tags().remember(face.getKey(), tags, false);
    }
  }
}
