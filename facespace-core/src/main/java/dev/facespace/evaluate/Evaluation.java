package dev.facespace.evaluate;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.data.Labelled;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures how often recipes name test pictures rightly. Everything is refitted inside each fold,
 * and recipes that draw the same features share them. Immutable.
 *
 * <pre>{@code
 * Split split = Split.of(Source.read(Path.of("faces")), Folds.stratified(5, 1));
 * Rate right = Evaluation.of(Recipe.auto()).run(split).get(0).accuracy();
 * }</pre>
 *
 * @param changes what to do to the test pictures, each giving one more outcome for each recipe
 * @param ranks how many candidates each trial keeps
 */
public record Evaluation(List<Recipe> recipes, List<Distortion> changes, int ranks) {
  /** Tests on unchanged pictures, and keeps ten candidates. */
  public static Evaluation of(Recipe... recipes) {
    return new Evaluation(List.of(recipes), List.of(), 10);
  }

  /**
   * What a run measured.
   *
   * @param outcomes for each recipe: first on unchanged pictures, then after each change
   * @param acceptances for each recipe, if strangers were given
   */
  public record Results(List<Outcome> outcomes, List<Acceptance> acceptances) {}

  /** The outcomes alone. Pictures that cannot be used count as wrong, in silence. */
  public List<Outcome> run(Split split) {
    return run(split, List.of(), 1, note -> {}).outcomes();
  }

  /** Also measures how many strangers get a name, if any are given. */
  public Results run(
      Split split, List<Path> strangers, double falseAcceptRate, Intake.Listener listener) {
    Query query = new Query(1, falseAcceptRate);
    List<Recipe> open = strangers.isEmpty() ? List.of() : recipes;
    for (Recipe recipe : open) {
      if (!recipe.namesPeople()) {
        throw new FacespaceException(
            "The %s recipe names every picture, so it has no strangers. Choose a recipe for people."
                .formatted(recipe.name()));
      }
    }
    int known = split.photos().size();
    List<Path> files =
        Stream.concat(split.photos().stream().map(Labelled::file), strangers.stream()).toList();
    DescribedPictures pictures =
        new DescribedPictures(
            files, recipes, changes, i -> i < known && split.isTested(i), listener);
    return new Results(
        run(split, (recipe, change) -> pictures.of(recipe, change).subList(0, known), listener),
        open.stream()
            .map(
                r ->
                    OpenSet.test(
                        r, split, pictures.of(r, DescribedPictures.UNCHANGED), query, listener))
            .toList());
  }

  /** The same for faces that are described already: one for each of the split's pictures. */
  public List<Outcome> run(Split split, List<Appearance> faces) {
    if (!changes.isEmpty() || recipes.stream().map(Recipe::featureKey).distinct().count() > 1) {
      throw new IllegalArgumentException(
          "Distortions, and recipes with different features, need the pictures. Call run without the faces.");
    }
    return run(split, (recipe, change) -> faces.stream().map(Optional::of).toList(), Progress.NONE);
  }

  private List<Outcome> run(
      Split split,
      BiFunction<Recipe, Integer, List<Optional<Appearance>>> faces,
      Progress progress) {
    Map<String, CrossValidation> byFeatures = new HashMap<>();
    List<Outcome> outcomes = new ArrayList<>();
    for (Recipe recipe : recipes) {
      List<List<Optional<Appearance>>> versions =
          IntStream.range(DescribedPictures.UNCHANGED, changes.size())
              .mapToObj(change -> faces.apply(recipe, change))
              .toList();
      CrossValidation folds =
          byFeatures.computeIfAbsent(
              recipe.featureKey(), key -> new CrossValidation(recipe, split, versions.get(0)));
      List<List<Trial>> trials = folds.test(recipe, versions, ranks, progress);
      for (int version = 0; version < versions.size(); version++) {
        String change = version == 0 ? "" : changes.get(version - 1).toString();
        outcomes.add(new Outcome(recipe, change, trials.get(version)));
      }
    }
    return outcomes;
  }
}
