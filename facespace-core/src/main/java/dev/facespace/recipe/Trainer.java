package dev.facespace.recipe;

import dev.facespace.data.Labelled;
import java.nio.file.Path;
import java.util.List;

/** Trains a model from named photos. */
public final class Trainer {
  private final Recipe recipe;

  public Trainer(Recipe recipe) {
    this.recipe = recipe;
  }

  /**
   * Reads the photos and fits the recipe. A photo that cannot be used goes to the listener.
   *
   * @param strangers photos of other people, which help to set the thresholds; may be empty
   */
  public Model train(List<Labelled> photos, List<Path> strangers, Intake.Listener listener) {
    Intake intake = new Intake(recipe);
    List<Example> examples = intake.examples(photos, listener);
    List<Appearance> others =
        intake.strangers(strangers, listener).stream().map(Specimen::appearance).toList();
    listener.report("Fitting", 0, -1);
    return recipe.fit(examples, others);
  }
}
