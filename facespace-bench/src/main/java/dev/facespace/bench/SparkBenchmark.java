package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.image.Size;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Model;
import dev.facespace.subspace.Subspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Eigenfaces through {@code spark-submit} on a standalone cluster: beside MLlib, against a local
 * fit, and with an executor killed. Times run from a ready Spark context to the finished fit.
 */
final class SparkBenchmark implements Benchmark {
  private static final Size SIZE = new Size(64, 64);
  private static final int VARIANTS = 4;
  private static final Pattern SECONDS =
      Pattern.compile("in ([0-9.]+) s\\. Pictures that gave no face: 1\\.");

  @Override
  public void run(Bench bench) throws Exception {
    Bench.output(
        new ProcessBuilder(
                "mvn",
                "-q",
                "-B",
                "-Dquick",
                "-Dmaven.test.skip",
                "-Pcluster",
                "-pl",
                "facespace-spark",
                "-am",
                "package")
            .directory(bench.project().toFile())
            .redirectErrorStream(true));
    Path target = bench.project().resolve("facespace-spark/target").toAbsolutePath();
    PixelTable table = PixelTable.lfw(bench.data(), SIZE, VARIANTS);
    Path faces = write(table, bench.scratch().resolve("faces"));
    Subspace local = FitBenchmark.EIGENFACES.fit(table.samples());
    Path model = bench.scratch().resolve("model");
    Object[] train = {
      "--class",
      "dev.facespace.spark.SparkCommands",
      "--jars",
      jars(target.resolve("lib"), ""),
      jars(target, "facespace-spark"),
      "train",
      faces,
      "--output",
      model,
      "--recipe",
      "eigenfaces",
      "--aligned",
      "--components",
      local.components()
    };
    try (SparkCluster cluster = new SparkCluster(bench, target.resolve("spark"))) {
      cluster.start();
      double seconds = finish(cluster, "whole", cluster.submit("whole", train).start());
      Bench.report(
          "Spark: largest difference in an axis from the local fit", difference(model, local), "");
      Files.delete(model);

      Process wounded = cluster.submit("killed", train).start();
      cluster.await("killed", "Finished task", wounded);
      cluster.killExecutor();
      cluster.await("killed", "Lost executor", wounded);
      Bench.report(
          "Spark: the same fit with an executor killed", finish(cluster, "killed", wounded), "s");
      Bench.report(
          "Spark: its largest difference from the local fit", difference(model, local), "");

      ProcessBuilder peer =
          cluster.submit(
              "mllib",
              "--class",
              "MllibPca",
              compilePeer(bench, target),
              faces,
              SIZE.area(),
              local.components());
      JsonNode mllib = new ObjectMapper().readTree(Bench.output(peer));
      if (Math.abs(
              mllib.get("firstShare").asDouble() - local.eigenvalues()[0] / local.totalVariance())
          > 1e-6) {
        throw new IllegalStateException("MLlib fitted other data: " + mllib);
      }
      Bench.compare(
          "Spark: Eigenfaces from files, " + table,
          seconds,
          "MLlib with " + mllib.get("blas").asText(),
          mllib.get("seconds").asDouble());
    }
  }

  /** Writes a PGM file for each row, and one file that is no picture. */
  private static Path write(PixelTable table, Path folder) throws IOException {
    byte[] header =
        "P5 %d %d 255\n".formatted(SIZE.width(), SIZE.height()).getBytes(StandardCharsets.US_ASCII);
    for (int i = 0; i < table.rows().size(); i++) {
      Path own = Files.createDirectories(folder.resolve("person" + table.people().get(i)));
      try (OutputStream out = Files.newOutputStream(own.resolve(i + ".pgm"))) {
        out.write(header);
        out.write(table.rows().get(i).encode(), 1, (int) SIZE.area());
      }
    }
    Files.writeString(folder.resolve("person0/broken.jpg"), "no picture");
    return folder;
  }

  /** The jars in a folder, as files that every node has already. */
  private static String jars(Path folder, String prefix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(
              file ->
                  file.getFileName().toString().matches(prefix + ".*(?<!-sources|-javadoc)\\.jar"))
          .map(file -> "local:" + file.toUri().getRawPath())
          .collect(Collectors.joining(","));
    }
  }

  /** Waits for a training run, checks that it named the broken file, and returns its seconds. */
  private static double finish(SparkCluster cluster, String name, Process run) throws Exception {
    Matcher summary =
        SECONDS.matcher(new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    int status = run.waitFor();
    String log = Files.readString(cluster.log(name));
    if (status != 1 || !summary.find() || !log.contains("broken.jpg")) {
      throw new IOException("Training ended with status " + status + ":\n" + log);
    }
    return Double.parseDouble(summary.group(1));
  }

  private static double difference(Path model, Subspace local) {
    Matrix basis = Model.load(model).subspace().orElseThrow().basis();
    double largest = 0;
    for (int k = 0; k < local.components(); k++) {
      for (int j = 0; j < local.dimension(); j++) {
        largest = Math.max(largest, Math.abs(basis.get(k, j) - local.basis().get(k, j)));
      }
    }
    return largest;
  }

  private static Path compilePeer(Bench bench, Path target)
      throws IOException, InterruptedException {
    Path tools = Path.of(System.getProperty("java.home"), "bin");
    Path classes = bench.scratch().resolve("peer");
    Path jar = bench.scratch().resolve("peer.jar");
    Path source = bench.project().resolve("facespace-bench/peers/MllibPca.java");
    for (List<Object> words :
        List.of(
            List.<Object>of(
                tools.resolve("javac"),
                "-proc:none",
                "-cp",
                target + "/spark/jars/*",
                "-d",
                classes,
                source),
            List.<Object>of(tools.resolve("jar"), "cf", jar, "-C", classes, "."))) {
      Bench.output(
          new ProcessBuilder(words.stream().map(Object::toString).toList())
              .redirectError(ProcessBuilder.Redirect.INHERIT));
    }
    return jar;
  }
}
