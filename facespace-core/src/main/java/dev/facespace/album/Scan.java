package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.store.AlbumFiles;
import dev.facespace.internal.store.AlbumFiles.DiskFile;
import dev.facespace.internal.store.AlbumFiles.IndexedFile;
import dev.facespace.internal.store.AlbumFiles.ReadFile;
import dev.facespace.internal.store.RereadPhoto;
import dev.facespace.internal.store.Store;
import dev.facespace.internal.store.StoredPaths;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One pass over an album's folders, which brings its files up to date. A file with its old size and
 * time is not opened, and one with a known file's bytes is not decoded. Files that have gone are
 * dropped last, once their photos have had the chance to turn up elsewhere.
 */
final class Scan {
  /** The most work that a kill can lose. */
  private static final long SAVE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A Live Photo's clip has about three. */
  private static final double LIVE_SECONDS = 4;

  private final Store store;
  private final Recipe recipe;
  private final int minFace;
  private final Optional<VideoDecoder> videos;
  private final Intake.Listener listener;

  /** The places of the files that could not be read. */
  private final Set<String> failed = new HashSet<>();

  /** The photos that have turned up in a new or changed file. */
  private final Set<Long> turnedUp = new HashSet<>();

  private final List<Consumer<Tables>> unsaved = new ArrayList<>();
  private long savedAt = System.nanoTime();

  /**
   * A {@code minFace} of 0 accepts photos however they were searched. Without a decoder, the videos
   * that are known stay, and no other is read.
   */
  Scan(
      Store store,
      Recipe recipe,
      int minFace,
      Optional<VideoDecoder> videos,
      Intake.Listener listener) {
    this.videos = videos;
    this.store = store;
    this.recipe = recipe;
    this.minFace = minFace;
    this.listener = listener;
  }

  /** Scans folders, which are given by their real paths. */
  Changes run(List<Path> folders) {
    Map<String, Path> albums = store.read(tables -> tables.files().folders());
    Set<Long> shortClips = store.read(tables -> tables.metadata().shortClips());
    Listing listing =
        new Listing(
            folders,
            Set.copyOf(albums.values()),
            clip -> shortClips.contains(clip.stamp()) || isShort(clip),
            listener);
    register(folders.stream().filter(folder -> !albums.containsValue(folder)).toList(), listing);
    List<IndexedFile> known = store.read(tables -> tables.files().known());
    Map<String, DiskFile> pending = new LinkedHashMap<>(listing.files());
    Set<String> listed = Set.copyOf(pending.keySet());
    known.stream()
        .filter(file -> isUnchanged(file, pending.get(file.place())))
        .forEach(file -> pending.remove(file.place()));
    int unchanged = listed.size() - pending.size();
    try {
      int moved = followCopies(pending, known);
      List<DiskFile> readable =
          pending.values().stream()
              .filter(stat -> videos.isPresent() || !FileKinds.isVideo(stat.file()))
              .toList();
      listing.passOver(PassedOver.VIDEO, pending.size() - readable.size());
      int read = read(readable);
      save();
      List<IndexedFile> unlisted =
          known.stream().filter(file -> !listed.contains(file.place())).toList();
      int removed = dropGone(unlisted, known, folders, listing, albums);
      boolean changed = unchanged < listed.size() || !unlisted.isEmpty();
      new TagImport(store, listing, videos, listener)
          .run(changed ? store.read(tables -> tables.files().known()) : known);
      complete(listed);
      int failures = failed.size() + listing.unreachable().size();
      return new Changes(
          read, unchanged, moved, removed, failures, listing.absent(), listing.passedOver());
    } finally {
      save();
    }
  }

  /** A longer video beside a picture of its name is a film with a poster, and is read. */
  private boolean isShort(DiskFile video) {
    if (videos.isEmpty()) {
      return false;
    }
    try (VideoDecoder.Clip clip = videos.get().open(video.file())) {
      if (clip.duration().orElse(Double.POSITIVE_INFINITY) > LIVE_SECONDS) {
        return false;
      }
    } catch (FacespaceException e) {
      return false; // It is reported when it is read.
    }
    later(tables -> tables.metadata().addShortClip(video.stamp()));
    return true;
  }

  private void register(List<Path> fresh, Listing listing) {
    if (fresh.isEmpty()) {
      return;
    }
    if (listing.files().isEmpty() && listing.unreachable().isEmpty()) {
      String names = fresh.stream().map(Path::toString).collect(Collectors.joining(", "));
      throw new FacespaceException("There is no picture in " + names + ". Check the path.");
    }
    store.write(tables -> fresh.forEach(tables.files()::addFolder));
  }

  private boolean isUnchanged(IndexedFile known, @Nullable DiskFile now) {
    return now != null
        && known.size() == now.size()
        && known.stamp() == now.stamp()
        && isSound(known);
  }

  private boolean isSound(IndexedFile known) {
    return !known.isStale() && (minFace == 0 || minFace == known.minFace());
  }

  /** Takes the files that have a known file's bytes off the pending ones, and counts them. */
  private int followCopies(Map<String, DiskFile> pending, List<IndexedFile> known) {
    Map<String, IndexedFile> byDigest = new HashMap<>();
    known.stream().filter(this::isSound).forEach(file -> byDigest.put(file.digest(), file));
    Set<Long> sizes = byDigest.values().stream().map(IndexedFile::size).collect(Collectors.toSet());
    int before = pending.size();
    each(
        "Following moved photos",
        pending.values().stream().filter(stat -> sizes.contains(stat.size())).toList(),
        stat -> AlbumFiles.digestOf(stat.file()),
        (stat, digest) -> {
          IndexedFile same = byDigest.get(digest);
          if (same != null) {
            pending.remove(StoredPaths.place(stat.file()));
            turnedUp.add(same.photo());
            later(tables -> tables.files().addCopy(same, stat));
          }
        });
    int moved = before - pending.size();
    pending.keySet().removeAll(failed);
    return moved;
  }

  private int read(List<DiskFile> files) {
    record Read(FileFaces found, String digest) {}
    return each(
        "Reading photos",
        files,
        stat -> new Read(search(stat.file()), AlbumFiles.digestOf(stat.file())),
        (stat, read) -> {
          read.found().fault().ifPresent(fault -> listener.failed(stat.file(), fault));
          ReadFile reading = new ReadFile(stat, read.digest(), minFace, read.found().picture());
          later(tables -> turnedUp.add(tables.files().add(reading)));
        });
  }

  private FileFaces search(Path file) {
    return FileKinds.isVideo(file)
        ? FileFaces.inVideo(file, videos.orElseThrow(), recipe, minFace)
        : FileFaces.inPhoto(Image.read(file), recipe);
  }

  /** Drops the files that have gone or broken, and counts those whose photos did not turn up. */
  private int dropGone(
      List<IndexedFile> unlisted,
      List<IndexedFile> known,
      List<Path> folders,
      Listing listing,
      Map<String, Path> albums) {
    MissingFiles missing = new MissingFiles(folders, listing, albums, known, turnedUp);
    List<IndexedFile> gone = new ArrayList<>(unlisted.stream().filter(missing::hasGone).toList());
    for (var empty : missing.emptyFolders(gone).entrySet()) {
      gone.removeAll(Set.copyOf(empty.getValue()));
      String message =
          "%s is empty, so its photos stay in the index. Check that its disk is mounted; if they have gone for good, remove that folder.";
      listener.note(Intake.Note.notice(empty.getKey(), message.formatted(empty.getKey())));
    }
    int removed = (int) gone.stream().filter(file -> !turnedUp.contains(file.photo())).count();
    // A file that may not be opened says nothing about its photo.
    known.stream()
        .filter(file -> failed.contains(file.place()))
        .filter(file -> file.file().filter(path -> !Files.isReadable(path)).isEmpty())
        .forEach(gone::add);
    if (!gone.isEmpty() || !turnedUp.isEmpty()) {
      store.write(
          tables -> {
            missing.movedAlbums().forEach(tables.files()::removeFolder);
            tables.files().retire(gone);
          });
    }
    return removed;
  }

  /** Reads the photos again that a migration or a change of recipe has left incomplete. */
  private void complete(Set<String> listed) {
    List<AlbumFiles.PhotoFile> files =
        store.read(tables -> tables.files().incomplete()).stream()
            .filter(file -> listed.contains(StoredPaths.place(file.file())))
            .toList();
    RereadPhoto.each(files, recipe, listener, photo -> later(photo::store));
  }

  private void later(Consumer<Tables> change) {
    unsaved.add(change);
    if (System.nanoTime() - savedAt > SAVE_NANOS) {
      save();
    }
  }

  private void save() {
    List<Consumer<Tables>> batch = List.copyOf(unsaved);
    unsaved.clear();
    if (!batch.isEmpty()) {
      store.write(
          tables -> {
            tables.requireRecipe(recipe);
            batch.forEach(change -> change.accept(tables));
          });
    }
    savedAt = System.nanoTime();
  }

  /** Works on files on all cores, reports each one that fails, and counts the others. */
  private <T> int each(
      String stage,
      List<DiskFile> files,
      Function<DiskFile, T> work,
      BiConsumer<DiskFile, T> sink) {
    BiConsumer<DiskFile, FacespaceException> fail =
        (stat, failure) -> {
          failed.add(StoredPaths.place(stat.file()));
          listener.failed(stat.file(), failure);
        };
    return files.size() - Attempt.each(files, work, sink, fail, stage, listener);
  }
}
