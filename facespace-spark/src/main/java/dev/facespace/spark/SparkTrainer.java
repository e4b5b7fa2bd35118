package dev.facespace.spark;

import dev.facespace.FacespaceException;
import dev.facespace.internal.model.TrainingSet;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.spark.ReadPhoto.Failure;
import dev.facespace.spark.ReadPhoto.Features;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/**
 * Trains a recipe on a cluster. Executors read the photos and add up their features; the driver
 * solves. The model keeps no faces, and serves as the fixed model of a gallery. Immutable.
 */
public final class SparkTrainer {
  /** Photos that are read together, and so can tell which of several faces is the person's. */
  private static final int CHUNK = 500;

  /** Faces that the driver sees, for the crop size and the face test. */
  private static final int SAMPLE = 400;

  private final Recipe recipe;

  /** Takes any recipe with a single space, and no extractor or distance of your own. */
  public SparkTrainer(Recipe recipe) {
    if (!recipe.method().hasSingleSpace()) {
      throw new IllegalArgumentException(
          "The "
              + recipe.name()
              + " recipe has no single space, so it cannot be trained on Spark.");
    }
    this.recipe = recipe;
  }

  /**
   * Reads the photos and fits the recipe.
   *
   * @param photos each photo's path, which every executor must be able to read, and its name
   * @param failures hears on the driver of each photo that gave no face, and why
   */
  public Model train(JavaPairRDD<String, String> photos, Consumer<String> failures) {
    return trainNoting(photos, note -> failures.accept(note.message));
  }

  Model trainNoting(JavaPairRDD<String, String> photos, Consumer<Failure> failures) {
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(photos.context());
    Broadcast<BroadcastForm<Recipe>> shipped = spark.broadcast(BroadcastForm.of(recipe));
    JavaRDD<ReadPhoto> readings =
        photos
            .mapPartitions(
                part ->
                    Chunks.flatMap(
                        part, CHUNK, chunk -> ReadPhoto.of(shipped.value().get(), chunk)))
            .persist(StorageLevel.DISK_ONLY());
    try {
      JavaRDD<Features> faces =
          readings.filter(one -> one instanceof Features).map(one -> (Features) one);
      Map<String, Long> counts = new TreeMap<>(faces.map(face -> face.name).countByValue());
      readings
          .filter(one -> one instanceof Failure)
          .map(one -> (Failure) one)
          .collect()
          .forEach(failures);
      if (counts.isEmpty()) {
        throw new FacespaceException(
            "No photo gave a face. Check that every executor can read the photos at their paths.");
      }
      TrainingSet sample = sample(faces, counts.values().stream().mapToLong(Long::longValue).sum());
      Broadcast<String[]> names = spark.broadcast(counts.keySet().toArray(new String[0]));
      List<Person> people =
          counts.entrySet().stream()
              .map(one -> new Person(one.getKey(), Math.toIntExact(one.getValue())))
              .toList();
      return sample.fitToAll(new ClusterBatches(faces, names, sample.cropSize()), people);
    } finally {
      readings.unpersist();
    }
  }

  private TrainingSet sample(JavaRDD<Features> faces, long count) {
    List<Features> some = faces.sample(false, Math.min(1, (double) SAMPLE / count), 1).collect();
    return new TrainingSet(
        recipe,
        some.stream()
            .map(face -> new Example(new Member(0, face.name, "", ""), face.appearance()))
            .toList());
  }
}
