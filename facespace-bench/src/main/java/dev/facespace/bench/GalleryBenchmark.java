package dev.facespace.bench;

import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.opencv.global.opencv_imgcodecs;

/** A gallery of 3,000 news photos under the default recipe: changes to it, and a cold start. */
final class GalleryBenchmark implements Benchmark {
  private static final int FACES = 3000;

  @Override
  public void run(Bench bench) throws Exception {
    Path file = bench.scratch().resolve("people.faces");
    Subjects lfw = Subjects.read(Recipe.auto(), Source.read(bench.data().resolve("lfw/people")));
    List<NewFace> faces = new ArrayList<>();
    lfw.people()
        .forEach((name, own) -> own.forEach(face -> faces.add(new NewFace(name, face, ""))));
    String last = lfw.people().lastKey();
    List<NewFace> newcomer = faces.stream().filter(face -> face.name().equals(last)).toList();
    try (Gallery gallery = Gallery.open(file)) {
      gallery.enroll(faces.subList(0, FACES));
      double[] adding = new double[7];
      double[] forgetting = new double[adding.length];
      for (int round = 0; round < adding.length; round++) {
        adding[round] = untilRefitted(gallery, () -> gallery.enroll(newcomer));
        forgetting[round] = untilRefitted(gallery, () -> gallery.forget(last));
      }
      Bench.report("Add a person to 3,000 faces, and refit", StatUtils.percentile(adding, 50), "s");
      Bench.report(
          "Forget a person among 3,000 faces, and refit",
          StatUtils.percentile(forgetting, 50),
          "s");
    }
    coldStart(bench, file);
  }

  private static double untilRefitted(Gallery gallery, Bench.Work change) throws Exception {
    return Bench.seconds(
        1,
        () -> {
          change.run();
          gallery.model();
        });
  }

  private static void coldStart(Bench bench, Path gallery) throws Exception {
    Path photo = Pictures.find(bench.data().resolve("lfw/strangers")).get(0);
    ProcessBuilder idle =
        new ProcessBuilder(
            ProcessHandle.current().info().command().orElseThrow(),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Idle.class.getName());
    Bench.compare(
        "`identify` one photo from a cold start, 3,000 faces enrolled",
        Bench.seconds(9, () -> Bench.output(bench.facespace("identify", gallery, photo))),
        "a JVM that only loads OpenBLAS and OpenCV",
        Bench.seconds(9, () -> Bench.output(idle)));
  }

  static final class Idle {
    private Idle() {}

    public static void main(String[] args) {
      Loader.load(opencv_imgcodecs.class);
    }
  }
}
