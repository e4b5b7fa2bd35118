package dev.facespace.bench;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.facespace.Progress;
import dev.facespace.album.Album;
import dev.facespace.data.Pictures;
import dev.facespace.detect.Face;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.internal.store.AlbumFiles;
import dev.facespace.internal.store.Photos;
import dev.facespace.internal.store.Tables;
import dev.facespace.linalg.Matrix;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorting {@code lfw/people} from one folder, sorting it again, and grouping large indexes. */
final class AlbumBenchmark implements Benchmark {
  /** The named person is in the middle of each photo. */
  private static final Point MIDDLE = new Point(125, 125);

  /** Small changes are timed so many times, and the median counts. */
  private static final int CHANGES = 7;

  @Override
  public void run(Bench bench) throws Exception {
    Path photos = Files.createDirectory(bench.scratch().resolve("photos"));
    List<Path> files = Pictures.find(bench.data().resolve("lfw/people"));
    for (Path file : files) {
      Files.copy(file, photos.resolve(file.getFileName()));
    }
    Path index = bench.scratch().resolve("lfw.faces");
    ProcessBuilder cluster = bench.facespace("cluster", photos, "--gallery", index);
    double first = Bench.seconds(1, () -> Bench.output(cluster));
    double second = Bench.seconds(3, () -> Bench.output(cluster));
    Bench.report("Sort " + files.size() + " photos", first, "s");
    Bench.report("Sort them again, unchanged", 100 * second / first, "% of that");
    try (Gallery gallery = Gallery.openExisting(index)) {
      Bench.report("BCubed F of the central faces", bcubed(Album.in(gallery).faces()), "");
      Population population = new Population(gallery);
      besidePeer(bench, draw(population, 10_000));
      asAUser(bench, draw(population, 100_000), files.get(0));
      double fewer = growing(bench, draw(population, 100_000));
      double more = growing(bench, draw(population, 1_000_000));
      Bench.report("Ten times the faces", more / fewer, "times the time");
    }
  }

  /** Made-up faces, and the number of each one's person. */
  private record Drawn(Matrix signatures, List<Integer> people) {}

  /**
   * In random order. The k-th person has a share 1 / 10k of the faces, or else one face. An album
   * of over 100,000 is like several of that size together, so that it also has more people.
   */
  private static Drawn draw(Population population, int count) {
    int albums = Math.max(1, count / 100_000);
    IntUnaryOperator faces = k -> Math.max(1, count / albums / (10 * (1 + (k - 1) / albums)));
    List<Integer> people =
        Stream.iterate(1, k -> k + 1)
            .flatMap(k -> Collections.nCopies(faces.applyAsInt(k), k).stream())
            .limit(count)
            .toList();
    List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(order, new Random(2));
    return new Drawn(
        population.draw(count, faces).selectRows(order.stream().mapToInt(row -> row).toArray()),
        order.stream().map(people::get).toList());
  }

  /** Gives the time of a full grouping, and reports what small changes take after it. */
  private static double growing(Bench bench, Drawn faces) throws Exception {
    int count = faces.people().size();
    int first = count - 20 * CHANGES;
    Path file = store(bench, faces, first, true);
    double full = seconds(file, album -> {});
    Bench.report(String.format(Locale.ROOT, "Group %,d stored faces", count), full, "s");
    double[] additions = new double[CHANGES];
    double[] corrections = new double[CHANGES];
    for (int i = 0; i < CHANGES; i++) {
      int from = first + 20 * i;
      try (Gallery gallery = Gallery.openExisting(file)) {
        gallery
            .store()
            .write(tables -> fill(tables, bench.scratch(), faces, from, from + 20, true));
      }
      additions[i] = seconds(file, album -> {});
    }
    List<Sighting> grouped;
    try (Gallery gallery = Gallery.openExisting(file)) {
      grouped = Album.in(gallery).faces();
    }
    Bench.report("Their BCubed F", 100 * bcubed(grouped), "%");
    // A face is chosen at random, so a group's chance goes with its size.
    List<Long> inGroups =
        grouped.stream().filter(face -> face.group().isPresent()).map(Sighting::id).toList();
    Random random = new Random(3);
    for (int i = 0; i < CHANGES; i++) {
      long face = inGroups.get(random.nextInt(inGroups.size()));
      corrections[i] = seconds(file, album -> album.reject(List.of(face)));
    }
    long ofLargest = faces.people().indexOf(1) + 1L;
    double largest = seconds(file, album -> album.reject(List.of(ofLargest)));
    Bench.report(
        "Group them after 20 more", 100 * Bench.median(additions) / full, "% of that time");
    Bench.report("Reject a face and group them", 100 * Bench.median(corrections) / full, "% of it");
    Bench.report("The same in a group of 10,000", 100 * largest / full, "% of it");
    Files.delete(file);
    return full;
  }

  /** Times opening an album, changing it and grouping it. */
  private static double seconds(Path file, Consumer<Album> change) throws Exception {
    return Bench.seconds(
        1,
        () -> {
          try (Gallery gallery = Gallery.openExisting(file)) {
            change.accept(Album.in(gallery));
            Album.in(gallery).regroup(Progress.NONE);
          }
        });
  }

  private static void besidePeer(Bench bench, Drawn faces) throws Exception {
    Matrix signatures = faces.signatures();
    Path raw = Files.write(bench.scratch().resolve("signatures"), signatures.toBytes());
    Bench.compare(
        "Group 10,000 stored faces",
        seconds(store(bench, faces, faces.people().size(), false), album -> {}),
        "dlib, Chinese whispers",
        bench.peer("whispers.py", raw, signatures.rows()).get("seconds").asDouble());
  }

  /** A search groups the stored faces first, and needs none of their photos. */
  private static void asAUser(Bench bench, Drawn faces, Path example) throws Exception {
    Path index = store(bench, faces, faces.people().size(), false);
    long start = System.nanoTime();
    Process search =
        bench.facespace("find", index, "--like", example).redirectOutput(Redirect.DISCARD).start();
    double peak = 0;
    while (!search.waitFor(50, TimeUnit.MILLISECONDS)) {
      try {
        peak = Bench.megabytes(search.toHandle(), "VmHWM");
      } catch (IOException e) {
        // It has just ended.
      }
    }
    if (search.exitValue() != 0) {
      throw new IOException("The search ended with status " + search.exitValue());
    }
    Bench.report("Group and search 100,000 stored faces", (System.nanoTime() - start) / 1e9, "s");
    Bench.report("Its peak memory", peak, "MB");
    Bench.report("Its index", Files.size(index) / 1e6, "MB");
  }

  /** Videos are stored in half the time of photos, which are looked up by their hashes. */
  private static Path store(Bench bench, Drawn faces, int count, boolean asVideos) {
    Path file = bench.scratch().resolve(count + ".faces");
    try (Gallery gallery = Gallery.open(file)) {
      gallery.store().write(tables -> fill(tables, bench.scratch(), faces, 0, count, asVideos));
    }
    return file;
  }

  private static void fill(
      Tables tables, Path album, Drawn faces, int from, int to, boolean asVideos) {
    List<Face> face = List.of(new Face(new Box(0, 0, 100, 100), 1, List.of()));
    Random random = new Random(from);
    byte[] hash = new byte[PerceptualHash.BYTES];
    for (int i = from; i < to; i++) {
      random.nextBytes(hash);
      var picture =
          new Photos.FoundFaces(
              PerceptualHash.fromBytes(hash),
              new Size(250, 250),
              face,
              faces.signatures().rows(i, i + 1),
              asVideos ? Optional.of(List.of(0.0)) : Optional.empty());
      var stat =
          new AlbumFiles.DiskFile(
              album.resolve(faces.people().get(i) + "_" + i + ".jpg"), album, 0, 0);
      tables.files().add(new AlbumFiles.ReadFile(stat, "photo " + i, 0, picture));
    }
  }

  /** Bagga and Baldwin's measure: each face's precision and recall, averaged and then joined. */
  private static double bcubed(List<Sighting> all) {
    Comparator<Sighting> central =
        Comparator.comparingDouble(
            face -> {
              Point centre = face.face().box().center();
              return Math.hypot(centre.x() - MIDDLE.x(), centre.y() - MIDDLE.y());
            });
    List<Sighting> faces =
        all.stream().collect(groupingBy(Sighting::file)).values().stream()
            .map(own -> own.stream().min(central).orElseThrow())
            .toList();
    Function<Sighting, Object> group = f -> f.group().isPresent() ? f.group() : f.id();
    Function<Sighting, Object> person = f -> f.file().toString().replaceAll("_\\d+\\.jpg$", "");
    double[] both = sizes(faces, face -> List.of(group.apply(face), person.apply(face)));
    double precision = meanRatio(both, sizes(faces, group));
    double recall = meanRatio(both, sizes(faces, person));
    return 2 * precision * recall / (precision + recall);
  }

  /** For each face, how many have the same key. */
  private static double[] sizes(List<Sighting> faces, Function<Sighting, Object> key) {
    Map<Object, Long> counts = faces.stream().collect(groupingBy(key, counting()));
    return faces.stream().mapToDouble(face -> counts.getOrDefault(key.apply(face), 0L)).toArray();
  }

  private static double meanRatio(double[] parts, double[] wholes) {
    return IntStream.range(0, parts.length).mapToDouble(i -> parts[i] / wholes[i]).sum()
        / parts.length;
  }
}
