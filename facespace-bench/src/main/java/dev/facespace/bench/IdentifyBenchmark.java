package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.network.Networks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code identify} as a whole process, beside YuNet and a MobileFaceNet in a page of Python. */
final class IdentifyBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    Path known = bench.data().resolve("splits/lfw-5-train.csv");
    Path gallery = bench.scratch().resolve("known.faces");
    Bench.output(bench.facespace("enroll", gallery, known));
    int faces = Source.read(known).size();
    List<Path> lfw =
        Source.read(bench.data().resolve("splits/lfw-5-test.csv")).stream()
            .map(Labelled::file)
            .toList();
    race(bench, gallery, faces, "LFW", lfw, 1);
    race(bench, gallery, faces, "LFW", lfw, 1500);
    try (Stream<Path> files = Files.list(bench.data().resolve("wider"))) {
      List<Path> wider = files.filter(file -> file.toString().endsWith(".jpg")).sorted().toList();
      race(bench, gallery, faces, "WIDER", wider, 400);
    }
  }

  /** Photos are repeated to make up the count. Neither side notices copies. */
  private static void race(
      Bench bench, Path gallery, int faces, String set, List<Path> photos, int count)
      throws Exception {
    Path folder = Files.createDirectory(bench.scratch().resolve(set + count));
    for (int i = 0; i < count; i++) {
      Files.copy(photos.get(i % photos.size()), folder.resolve(i + ".jpg"));
    }
    Path networks = Networks.standard().folder();
    ProcessBuilder identify = bench.facespace("identify", gallery, folder, "--format", "json");
    double found =
        (double) Bench.output(identify).lines().filter(line -> line.contains("\"box\"")).count();
    double peers = bench.peer("yunet_identify.py", networks, folder, faces).get("faces").asDouble();
    Bench.race(
        "`identify`, whole process, %s photos: %d".formatted(set, count),
        5,
        () -> Bench.output(identify),
        "YuNet and MobileFaceNet",
        () -> bench.peer("yunet_identify.py", networks, folder, faces));
    Bench.report("Found in those photos", found, "faces");
    Bench.report("Found by the peer", peers, "faces");
  }
}
