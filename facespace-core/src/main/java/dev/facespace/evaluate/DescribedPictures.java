package dev.facespace.evaluate;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The subject of each picture, described once for each distinct kind of features and each change to
 * the picture. The subject is chosen by size and position alone, never by its name.
 */
final class DescribedPictures {
  private record Key(String features, int change) {}

  /** Stands for the picture as it is. */
  static final int UNCHANGED = -1;

  private final List<Map<Key, Appearance>> faces = new ArrayList<>();

  /**
   * Reads the pictures on all cores.
   *
   * @param changed which of them to describe after each of the changes as well
   */
  DescribedPictures(
      List<Path> files,
      List<Recipe> recipes,
      List<Distortion> changes,
      IntPredicate changed,
      Intake.Listener listener) {
    Map<String, Recipe> kinds = new LinkedHashMap<>();
    recipes.forEach(
        recipe -> kinds.putIfAbsent(recipe.featureKey(), recipe.requireNetwork("This recipe")));
    Attempt.each(
        IntStream.range(0, files.size()).boxed().toList(),
        i -> read(files.get(i), kinds, changed.test(i) ? changes : List.of()),
        (i, found) -> {
          faces.add(found);
          if (!kinds.keySet().stream()
              .allMatch(kind -> found.containsKey(new Key(kind, UNCHANGED)))) {
            listener.note(
                new Intake.Note(
                    files.get(i), Intake.Kind.NO_FACE, files.get(i) + " shows no face."));
          }
        },
        (i, failure) -> {
          faces.add(Map.of());
          listener.failed(files.get(i), failure);
        },
        "Reading pictures",
        listener);
  }

  private static Map<Key, Appearance> read(
      Path file, Map<String, Recipe> kinds, List<Distortion> changes) {
    Map<Key, Appearance> faces = new HashMap<>();
    Image picture = Image.read(file);
    describe(picture, UNCHANGED, kinds, faces);

    for (int change = 0; change < changes.size(); change++) {
      describe(changes.get(change).apply(picture), change, kinds, faces);
    }
    return faces;
  }

  private static void describe(
      Image picture, int change, Map<String, Recipe> kinds, Map<Key, Appearance> faces) {
    Map<Boolean, Optional<Face>> subjects = new HashMap<>();
    kinds.forEach(
        (key, recipe) ->
            subjects
                .computeIfAbsent(
                    recipe.findsFaces(),
                    finds -> MainFace.likeliest(recipe.find(picture), picture.size()))
                .map(face -> recipe.specimen(picture, face).appearance())
                .ifPresent(face -> faces.put(new Key(key, change), face)));
  }

  /** For each picture, its face under this recipe, if it has one. */
  List<Optional<Appearance>> of(Recipe recipe, int change) {
    Key key = new Key(recipe.featureKey(), change);
    return faces.stream().map(own -> Optional.ofNullable(own.get(key))).toList();
  }
}
