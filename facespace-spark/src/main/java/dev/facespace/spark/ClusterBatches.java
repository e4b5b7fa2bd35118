package dev.facespace.spark;

import dev.facespace.image.Size;
import dev.facespace.internal.model.CropSize;
import dev.facespace.linalg.Samples;
import dev.facespace.spark.ReadPhoto.Features;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Tally;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/** Faces on the executors. Each adds up its own, and only the totals travel. */
final class ClusterBatches implements Batches {
  private static final long BATCH_VALUES = 8 << 20;

  /** The most totals that one machine receives to merge. */
  private static final int FAN_IN = 4;

  /** A total is held beside its serialised form and another that is being merged. */
  private static final int COPIES = 5;

  private static final long LARGEST_TOTAL = 1L << 30;

  private final JavaRDD<Features> faces;
  private final Batcher batcher;

  /**
   * Wraps faces, which should be persisted.
   *
   * @param names everybody's name, sorted, so that a name's place is its label
   */
  ClusterBatches(JavaRDD<Features> faces, Broadcast<String[]> names, CropSize crops) {
    // A total is as large for ten faces as for a million, so there is just one for each core.
    this.faces = faces.coalesce(faces.context().defaultParallelism());
    this.batcher = new Batcher(names, crops.size().width(), crops.size().height(), crops.pixels());
  }

  private record Batcher(Broadcast<String[]> names, int width, int height, boolean pixels)
      implements Serializable {
    void forEach(Iterator<Features> faces, BiConsumer<Samples, int[]> reader) {
      Size size = new Size(width, height);
      Chunks.of(faces, (int) Math.max(1, Math.min(1 << 14, BATCH_VALUES / size.area())))
          .forEach(
              chunk ->
                  reader.accept(
                      new CropSize(size, pixels)
                          .features(chunk.stream().map(Features::appearance).toList()),
                      chunk.stream()
                          .mapToInt(face -> Arrays.binarySearch(names.value(), face.name))
                          .toArray()));
    }
  }

  @Override
  public void forEach(BiConsumer<Samples, int[]> reader) {
    batcher.forEach(faces.toLocalIterator(), reader);
  }

  @Override
  public <T extends Serializable> T total(Tally<T> tally) {
    Batcher shipped = batcher;
    JavaRDD<T> totals =
        faces.mapPartitions(
            partition -> {
              T total = tally.zero();
              shipped.forEach(partition, (samples, labels) -> tally.add(total, samples, labels));
              return List.of(total).iterator();
            });
    int depth =
        (int) Math.ceil(Math.log(Math.max(2, totals.getNumPartitions())) / Math.log(FAN_IN));
    return totals.treeReduce(
        (total, other) -> {
          tally.merge(total, other);
          return total;
        },
        depth);
  }

  @Override
  public long memory() {
    SparkConf conf = faces.context().getConf();
    long driver = Runtime.getRuntime().maxMemory();
    long executors = faces.context().getExecutorMemoryStatus().size() - 1L;
    long cores =
        conf.getLong(
            "spark.executor.cores",
            Math.max(1, faces.context().defaultParallelism() / Math.max(1, executors)));
    long task =
        (faces.context().isLocal() ? driver : (long) faces.context().executorMemory() << 20)
            / cores;
    long results = conf.getSizeAsBytes("spark.driver.maxResultSize", "1g");
    long least = Math.min(Math.min(driver, task), results > 0 ? results : Long.MAX_VALUE);
    return Math.min(LARGEST_TOTAL, least / COPIES);
  }
}
