package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.data.Pictures;
import dev.facespace.detect.Detector;
import dev.facespace.detect.FaceFinder;
import dev.facespace.detect.YuNet;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** From file to faces on all cores, beside OpenCV's Haar cascade at the same smallest face. */
final class DetectBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    Path news = bench.data().resolve("lfw/strangers");
    compare(bench, "LFW photos", news);
    compare(bench, "12-megapixel group photos", phonePhotos(bench));

    List<Path> files = Pictures.find(news);
    List<Path> round = IntStream.range(0, 1000).mapToObj(i -> files.get(i % files.size())).toList();
    for (int thousands = 1; thousands <= 10; thousands++) {
      countFaces(YuNet.standard(), round);
      if (thousands == 2 || thousands == 10) {
        Bench.report(
            "Memory after detecting in " + thousands + ",000 photos",
            Bench.megabytes(ProcessHandle.current(), "VmRSS"),
            "MB");
      }
    }
  }

  private static void compare(Bench bench, String what, Path folder) throws Exception {
    List<Path> files = Pictures.find(folder);
    int minFace = (int) Math.round(Detector.defaultMinFace(Image.read(files.get(0)).size()));
    FaceFinder finder = YuNet.standard().withMinFace(minFace);
    int faces = countFaces(finder, files);
    double seconds = Bench.seconds(3, () -> countFaces(finder, files));
    JsonNode peer = bench.peer("cascade.py", folder, minFace, Parallel.THREADS);
    Bench.compare(
        "Detect in %d %s, from %d pixels (%d faces)".formatted(files.size(), what, minFace, faces),
        seconds,
        "OpenCV cascade (" + peer.get("faces") + " faces)",
        peer.get("seconds").asDouble());
  }

  private static int countFaces(FaceFinder finder, List<Path> files) {
    return Parallel.map(files, file -> finder.find(Image.read(file)).size()).stream()
        .reduce(0, Integer::sum);
  }

  /** The group photos, each enlarged to 12 megapixels. */
  private static Path phonePhotos(Bench bench) throws IOException {
    Path folder = Files.createDirectory(bench.scratch().resolve("phone"));
    for (Path file : Pictures.find(bench.data().resolve("groups"))) {
      Image photo = Image.read(file);
      double factor = Math.sqrt(12e6 / (double) photo.size().area());
      Size size = new Size((int) (photo.width() * factor), (int) (photo.height() * factor));
      photo.resize(size).write(folder.resolve(file.getFileName()));
    }
    return folder;
  }
}
