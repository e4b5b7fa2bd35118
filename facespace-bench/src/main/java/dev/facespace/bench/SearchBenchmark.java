package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** The exact top 5 among random vectors, beside the faster of NumPy and FAISS's flat index. */
final class SearchBenchmark implements Benchmark {
  private static final int DIMENSION = 128;
  private static final int TOP = 5;

  private final SplittableRandom random = new SplittableRandom(1);

  @Override
  public void run(Bench bench) throws Exception {
    compare(bench, 1_000_000);
    compare(bench, 10_000);
  }

  private void compare(Bench bench, int size) throws Exception {
    Matrix rows = vectors(size);
    Matrix probes = vectors(1000);
    Index index = Index.of(rows, new int[size], Distance.EUCLIDEAN);
    String job = "Top 5 of %,d vectors, ".formatted(size);
    Bench.report(
        job + "the first 1,000 probes, which build the compact copy",
        Bench.seconds(1, () -> index.nearest(probes, TOP)),
        "s");
    Bench.seconds(1 + 500_000 / size, () -> index.nearest(probes, TOP));
    double all = Bench.seconds(21, () -> index.nearest(probes, TOP));
    double one = Bench.seconds(101, () -> index.nearest(probes.rows(0, 1), TOP));

    Path rowFile = Files.write(bench.scratch().resolve("rows"), rows.toBytes());
    Path probeFile = Files.write(bench.scratch().resolve("probes"), probes.toBytes());
    JsonNode peer = bench.peer("search.py", rowFile, probeFile);
    List<List<Neighbor>> found = index.nearest(probes, TOP);
    for (int p = 0; p < peer.get("nearest").size(); p++) {
      if (found.get(p).get(0).row() != peer.get("nearest").get(p).asInt()) {
        throw new IllegalStateException("FAISS finds another row for probe " + p + ".");
      }
    }
    Bench.compare(
        job + "one probe", one, peer.at("/one/peer").asText(), peer.at("/one/seconds").asDouble());
    Bench.compare(
        job + "1,000 probes",
        all,
        peer.at("/all/peer").asText(),
        peer.at("/all/seconds").asDouble());
  }

  private Matrix vectors(int count) {
    float[] values = new float[count * DIMENSION];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) random.nextGaussian();
    }
    return Matrix.of(count, DIMENSION, values);
  }
}
