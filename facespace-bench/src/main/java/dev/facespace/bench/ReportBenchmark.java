package dev.facespace.bench;

import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The time and size of reports, from the command line and with Java's start. */
final class ReportBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    Path pixels = enrol(bench, "orl", Recipe.named("eigenfaces").aligned());
    measure(bench, "orl, eigenfaces", 3, pixels, "--folds=5");
    measure(bench, "orl, eigenfaces, leaving one out", 1, pixels, "--leave-one-out");
    measure(bench, "orl, auto", 3, enrol(bench, "orl", Recipe.auto()), "--folds=5");
    measure(bench, "lfw/people, auto", 1, enrol(bench, "lfw/people", Recipe.auto()), "--folds=5");
  }

  private static Path enrol(Bench bench, String set, Recipe recipe) {
    Path file = bench.scratch().resolve(set.replace('/', '-') + "-" + recipe.name() + ".faces");
    try (Gallery gallery = Gallery.open(file, recipe)) {
      gallery.enroll(
          Source.read(bench.data().resolve(set)), List.of(), gallery.intake(recipe), note -> {});
    }
    return file;
  }

  private static void measure(Bench bench, String job, int runs, Path gallery, String folds)
      throws Exception {
    Path page = bench.scratch().resolve("report.html");
    double seconds =
        Bench.seconds(
            runs, () -> Bench.output(bench.facespace("report", gallery, "-o", page, folds)));
    Bench.report("Report of " + job, seconds, "s");
    Bench.report("Its page", Files.size(page) / 1e6, "MB");
  }
}
