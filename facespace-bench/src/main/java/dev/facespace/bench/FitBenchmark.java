package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.image.Size;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Reducer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Eigenfaces and Fisherfaces from pixels in memory, beside scikit-learn, and the cost of folds. */
final class FitBenchmark implements Benchmark {
  static final Pca EIGENFACES = Pca.withComponents(150);
  private static final Lda FISHERFACES = Lda.regularized();

  @Override
  public void run(Bench bench) throws Exception {
    PixelTable yaleB = PixelTable.yaleB(bench);
    EIGENFACES.fit(yaleB.samples());
    FISHERFACES.fit(yaleB.samples(), yaleB.labels());
    Bench.report(
        "Peak memory to read and fit " + yaleB,
        Bench.megabytes(ProcessHandle.current(), "VmHWM"),
        "MB");
    compare(bench, yaleB, "sklearn", "scikit-learn");

    PixelTable orl = PixelTable.read(bench.data().resolve("orl"), List::of);
    compare(bench, orl, "sklearn", "scikit-learn");
    compare(bench, orl, "opencv", "OpenCV");
    leaveOneOut("Eigenfaces", Pca.withComponents(40), orl);
    leaveOneOut("Fisherfaces", FISHERFACES, orl);
    refit(PixelTable.lfw(bench.data(), new Size(88, 114), 1).first(3000));
  }

  static void compare(Bench bench, PixelTable table, String peer, String name) throws Exception {
    double pca = Bench.seconds(5, () -> EIGENFACES.fit(table.samples()));
    double lda = Bench.seconds(5, () -> FISHERFACES.fit(table.samples(), table.labels()));
    Path file = table.write(bench.scratch().resolve("pixels"));
    JsonNode times = bench.peer("fit.py", peer, file);
    Bench.compare("Eigenfaces fit, " + table, pca, name, times.get("pca").asDouble());
    Bench.compare("Fisherfaces fit, " + table, lda, name, times.get("lda").asDouble());
  }

  private static void leaveOneOut(String method, Reducer reducer, PixelTable table)
      throws Exception {
    Samples samples = table.samples();
    double seconds =
        Bench.seconds(51, () -> fold(reducer, samples, table.labels(), row -> row > 0));
    Bench.report(method + ", one fold of leave-one-out, " + table, 1000 * seconds, "ms");
  }

  /** What a gallery does after a change: a fit, its own faces' weights, and two folds. */
  private static void refit(PixelTable table) throws Exception {
    int[] labels = table.labels();
    double seconds =
        Bench.seconds(
            5,
            () -> {
              Samples samples = table.samples();
              FISHERFACES.fit(samples, labels).project(samples);
              fold(FISHERFACES, samples, labels, row -> labels[row] % 4 != 0);
              fold(FISHERFACES, samples, labels, row -> labels[row] % 4 != 1);
            });
    Bench.report("Fisherfaces fit, weights and two folds, " + table, seconds, "s");
  }

  private static void fold(Reducer reducer, Samples samples, int[] labels, IntPredicate training) {
    reducer.coordinates(
        samples, labels, IntStream.range(0, labels.length).filter(training).toArray());
  }
}
