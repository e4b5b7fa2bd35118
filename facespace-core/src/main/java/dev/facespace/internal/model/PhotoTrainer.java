package dev.facespace.internal.model;

import dev.facespace.data.Labelled;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Trains a model from named photos. If their features would not fit in memory, it keeps them in a
 * temporary file and fits in passes; that model keeps no faces, and serves as a gallery's.
 */
public record PhotoTrainer(Recipe recipe, long memory) {
  /** A fit in memory holds the features several times over, beside its matrices. */
  private static final int COPIES = 6;

  /** The sample only sets the crop size, the face test and a scale, so these round numbers do. */
  private static final int SAMPLE_FACES = 1000;

  private static final int SAMPLE_FACES_A_PERSON = 5;

  public PhotoTrainer(Recipe recipe) {
    this(recipe, Runtime.getRuntime().maxMemory());
  }

  /**
   * Reads the photos and fits the recipe. A photo that cannot be used goes to the listener.
   *
   * @param strangers photos of other people, which help to set the thresholds; may be empty
   */
  public Model train(List<Labelled> photos, List<Path> strangers, Intake.Listener listener) {
    Intake intake = new Intake(recipe);
    try (TrainingFaces faces = new TrainingFaces(photos)) {
      intake.read(photos, listener, faces::add);
      Spool spool = faces.spool;
      if (spool != null) {
        listener.report("Fitting in passes", 0, -1);
        TrainingSet sample = new TrainingSet(recipe, faces.examples);
        return sample.fitToAll(spool.batches(sample.cropSize()), spool.people());
      }
      List<Appearance> others =
          intake.strangers(strangers, listener).stream().map(Specimen::appearance).toList();
      listener.report("Fitting", 0, -1);
      return recipe.fit(faces.examples, others);
    }
  }

  /** All the faces; or, once they are too many, a sample of them beside a spool of all. */
  private final class TrainingFaces implements AutoCloseable {
    final List<Example> examples = new ArrayList<>();
    @Nullable Spool spool;

    private final int sampledOfEach;
    private final Map<String, Integer> sampled = new HashMap<>();
    private long values;

    TrainingFaces(List<Labelled> photos) {
      long people = photos.stream().map(Labelled::name).distinct().count();
      sampledOfEach = (int) Math.max(SAMPLE_FACES_A_PERSON, SAMPLE_FACES / Math.max(1, people));
    }

    void add(Labelled photo, Specimen specimen) {
      Example face = Example.of(examples.size() + 1L, photo, specimen.appearance());
      if (spool != null) {
        spill(spool, face);
        return;
      }
      examples.add(face);
      int dimension = face.appearance().features().dimension();
      values += dimension + face.appearance().thumbnail().dimension();
      double side = Math.min(examples.size(), dimension);
      if (COPIES * values + 2 * Double.BYTES * side * side > memory) {
        Spool opened = new Spool();
        spool = opened;
        List<Example> sofar = List.copyOf(examples);
        examples.clear();
        values = 0;
        sofar.forEach(one -> spill(opened, one));
      }
    }

    private void spill(Spool into, Example face) {
      into.add(face);
      boolean room = examples.size() < SAMPLE_FACES && 4 * COPIES * values < memory;
      if (room && sampled.merge(face.name(), 1, Integer::sum) <= sampledOfEach) {
        examples.add(face);
        values += face.appearance().features().dimension();
      }
    }

    @Override
    public void close() {
      if (spool != null) {
        spool.close();
      }
    }
  }
}
