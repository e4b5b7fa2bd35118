package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.Parallel;
import dev.facespace.data.Pictures;
import dev.facespace.gallery.Photos;
import dev.facespace.gallery.Photos.Known;
import dev.facespace.gallery.Photos.Reading;
import dev.facespace.gallery.Photos.Stat;
import dev.facespace.image.Image;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * One pass over an album's folders, which brings the index's photos up to date. A photo with its
 * old size and time is not opened; one with a known photo's contents is not decoded.
 */
final class Scan {
  /** The most work that a kill can lose. */
  private static final long SAVE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Attempt<T>(Stat stat, Optional<T> result, @Nullable FacespaceException failure) {}

  private final Photos photos;
  private final Recipe recipe;
  private final int minFace;
  private final Intake.Listener listener;

  /** The files that the index does not hold as they are, by their place. */
  private final Map<String, Stat> pending = new LinkedHashMap<>();

  private final Set<String> failed = new HashSet<>();
  private final List<Reading> unsaved = new ArrayList<>();
  private long savedAt = System.nanoTime();

  /** A {@code minFace} of 0 accepts photos however they were searched. */
  Scan(Photos photos, Recipe recipe, int minFace, Intake.Listener listener) {
    this.photos = photos;
    this.recipe = recipe;
    this.minFace = minFace;
    this.listener = listener;
  }

  /** Scans folders, which are given by their real paths. */
  Changes run(List<Path> folders) {
    folders.forEach(this::list);
    if (pending.isEmpty() && failed.isEmpty() && !photos.folders().containsAll(folders)) {
      String names = folders.stream().map(Path::toString).collect(Collectors.joining(", "));
      throw new FacespaceException("There is no picture in " + names + ". Check the path.");
    }
    if (!photos.folders().containsAll(folders)) {
      photos.addFolders(folders);
    }
    int listed = pending.size();
    Set<String> albums = folders.stream().map(Photos::place).collect(Collectors.toSet());
    List<Known> displaced = new ArrayList<>();
    List<Known> elsewhere = new ArrayList<>();
    for (Known known : photos.known()) {
      Stat now = pending.get(known.place());
      if (now != null && isUnchanged(known, now)) {
        pending.remove(known.place());
      } else if (now != null
          || albums.contains(known.folder())
          || known.file().filter(file -> folders.stream().anyMatch(file::startsWith)).isPresent()) {
        displaced.add(known);
      } else {
        elsewhere.add(known);
      }
    }
    int unchanged = listed - pending.size();
    Set<String> occupied = Set.copyOf(pending.keySet());
    Map<Long, Stat> moves = followMoves(displaced, elsewhere);
    displaced.removeIf(known -> moves.containsKey(known.id()));
    List<Long> gone =
        displaced.stream().filter(k -> !occupied.contains(k.place())).map(Known::id).toList();
    retire(gone);
    int read = read();
    retire(displaced.stream().filter(k -> failed.contains(k.place())).map(Known::id).toList());
    return new Changes(read, unchanged, moves.size(), gone.size(), failed.size());
  }

  private void list(Path folder) {
    for (Path file : Pictures.find(folder)) {
      try {
        BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
        // Photos that were copied together may share size and time, and then swap names.
        long stamp =
            is.lastModifiedTime().to(TimeUnit.NANOSECONDS) + Objects.hashCode(is.fileKey());
        pending.putIfAbsent(Photos.place(file), new Stat(file, folder, is.size(), stamp));
      } catch (IOException e) {
        fail(file, FacespaceException.reading(file, e));
      }
      listener.report("Listing photos", pending.size(), -1);
    }
  }

  private boolean isUnchanged(Known known, Stat now) {
    return known.size() == now.size()
        && known.stamp() == now.stamp()
        && !known.lacksPath()
        && isSearchedEnough(known);
  }

  private boolean isSearchedEnough(Known known) {
    return minFace == 0 || minFace == known.minFace();
  }

  /** Finds the pending files that are known photos which have left their places. */
  private Map<Long, Stat> followMoves(List<Known> displaced, List<Known> elsewhere) {
    Set<Long> pendingSizes = pending.values().stream().map(Stat::size).collect(Collectors.toSet());
    Map<String, Path> vanished =
        photos.folders().stream()
            .filter(Files::notExists)
            .collect(Collectors.toMap(Photos::place, folder -> folder));
    List<Known> loose = new ArrayList<>(displaced);
    elsewhere.stream()
        .filter(known -> pendingSizes.contains(known.size()))
        .filter(
            known ->
                vanished.containsKey(known.folder())
                    || known.file().filter(Files::notExists).isPresent())
        .forEach(loose::add);
    loose.removeIf(known -> !isSearchedEnough(known));
    Set<Long> sizes = loose.stream().map(Known::size).collect(Collectors.toSet());
    Map<String, List<Known>> byDigest =
        loose.stream()
            .collect(Collectors.groupingBy(Known::digest, Collectors.toCollection(ArrayList::new)));
    Map<Long, Stat> moves = new HashMap<>();
    each(
        "Following moved photos",
        pending.values().stream().filter(stat -> sizes.contains(stat.size())).toList(),
        stat -> digest(stat.file()),
        (stat, digest) -> {
          List<Known> same = byDigest.getOrDefault(digest, List.of());
          if (!same.isEmpty()) {
            moves.put(same.remove(0).id(), stat);
            pending.remove(Photos.place(stat.file()));
          }
        });
    if (!moves.isEmpty()) {
      photos.move(moves);
    }
    // An album that is missing may be on a disk that is not plugged in, unless its photos turn up.
    loose.stream()
        .filter(known -> moves.containsKey(known.id()))
        .flatMap(known -> Optional.ofNullable(vanished.get(known.folder())).stream())
        .distinct()
        .forEach(photos::retireFolder);
    return moves;
  }

  private int read() {
    List<Stat> files = List.copyOf(pending.values());
    try {
      each(
          "Reading photos",
          files,
          this::describe,
          (stat, reading) -> {
            unsaved.add(reading);
            if (System.nanoTime() - savedAt > SAVE_NANOS) {
              save();
            }
          });
    } finally {
      save();
    }
    return pending.size();
  }

  private Reading describe(Stat stat) {
    List<Specimen> faces = recipe.specimens(Image.read(stat.file()));
    return new Reading(
        stat,
        digest(stat.file()),
        minFace,
        faces.stream().map(Specimen::face).toList(),
        recipe.likeness().signatures(faces.stream().map(Specimen::appearance).toList()));
  }

  private void save() {
    List<Reading> batch = List.copyOf(unsaved);
    unsaved.clear();
    if (!batch.isEmpty()) {
      photos.add(batch, recipe.likeness());
    }
    savedAt = System.nanoTime();
  }

  private void retire(List<Long> gone) {
    if (!gone.isEmpty()) {
      photos.retire(gone);
    }
  }

  /** Works on files on all cores. One that fails is reported, and is no longer pending. */
  private <T> void each(
      String stage, List<Stat> files, Function<Stat, T> work, BiConsumer<Stat, T> sink) {
    AtomicLong done = new AtomicLong();
    Parallel.<Stat, Attempt<T>>stream(
        files,
        stat -> {
          try {
            return new Attempt<>(stat, Optional.of(work.apply(stat)), null);
          } catch (FacespaceException e) {
            return new Attempt<>(stat, Optional.empty(), e);
          }
        },
        attempt -> {
          attempt.result().ifPresent(result -> sink.accept(attempt.stat(), result));
          if (attempt.failure() != null) {
            fail(attempt.stat().file(), attempt.failure());
          }
          listener.report(stage, done.incrementAndGet(), files.size());
        });
  }

  private void fail(Path file, FacespaceException cause) {
    pending.remove(Photos.place(file));
    failed.add(Photos.place(file));
    listener.note(Intake.Note.failure(file, cause));
  }

  static String digest(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(in);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }
}
