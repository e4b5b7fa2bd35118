package dev.facespace.bench;

import dev.facespace.image.Size;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Sums;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Fits to many pictures: in memory beside scikit-learn, and in batches under a small heap. */
final class LargeFitBenchmark implements Benchmark {
  private static final Pca PCA = FitBenchmark.EIGENFACES;

  @Override
  public void run(Bench bench) throws Exception {
    PixelTable table = PixelTable.lfw(bench.data(), new Size(94, 125), 5).first(13_000);
    double seconds = Bench.seconds(3, () -> PCA.fit(table.samples()));
    double peer =
        bench
            .peer("fit.py", "sklearn-pca", table.write(bench.scratch().resolve("pixels")))
            .get("pca")
            .asDouble();
    Bench.compare("Eigenfaces fit, " + table, seconds, "scikit-learn", peer);
    double[] exact = PCA.fit(new Sums().add(table.samples())).eigenvalues();
    Bench.report(
        "Its largest error in an eigenvalue",
        percentOff(PCA.fit(table.samples()).eigenvalues(), exact),
        "%");

    String java = ProcessHandle.current().info().command().orElseThrow();
    List<String> command =
        List.of(
            java,
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            SmallHeap.class.getName(),
            bench.data().toString());
    System.out.print(
        Bench.output(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT)));
  }

  private static double percentOff(double[] found, double[] exact) {
    return IntStream.range(0, exact.length)
        .mapToDouble(i -> 100 * Math.abs(found[i] / exact[i] - 1))
        .max()
        .orElseThrow();
  }

  /** Runs in a process of its own. */
  static final class SmallHeap {
    private static final int BATCH = 500;

    private SmallHeap() {}

    public static void main(String[] args) throws Exception {
      PixelTable faces = PixelTable.lfw(Path.of(args[0]), new Size(64, 64), 4).first(12_500);
      for (int count : new int[] {50_000, 200_000}) {
        Batches batches = repeated(faces, count);
        String job = " in batches, %,d × 4,096, 512 MB heap".formatted(count);
        Bench.report("Eigenfaces" + job, Bench.seconds(1, () -> PCA.fit(batches)), "s");
        Bench.report(
            "Fisherfaces" + job, Bench.seconds(1, () -> Lda.regularized().fit(batches)), "s");
      }
      double[] inMemory = PCA.fit(faces.samples()).eigenvalues();
      Bench.report(
          "Largest difference in an eigenvalue from the fit in memory",
          percentOff(PCA.fit(repeated(faces, 12_500)).eigenvalues(), inMemory),
          "%");
      Bench.report(
          "Peak memory of those fits", Bench.megabytes(ProcessHandle.current(), "VmHWM"), "MB");
    }

    /** The table over and over, each batch a fresh copy as if it had just been read. */
    private static Batches repeated(PixelTable faces, int count) {
      int[] labels = faces.labels();
      return reader -> {
        for (int done = 0; done < count; done += BATCH) {
          int from = done % labels.length;
          var copies =
              faces.rows().subList(from, from + BATCH).stream()
                  .map(row -> Sample.decode(row.encode()));
          reader.accept(
              Samples.of(copies.toList()), Arrays.copyOfRange(labels, from, from + BATCH));
        }
      };
    }
  }
}
