package dev.facespace.testing;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.image.Image;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Some people from LFW, enrolled by five photos each, and other photos of them for clips. */
public final class Cast {
  public static final String TOLEDO = "Alejandro_Toledo";
  public static final String GATES = "Bill_Gates";
  public static final String AGASSI = "Andre_Agassi";
  public static final String JOLIE = "Angelina_Jolie";

  private static final int ENROLLED = 5;
  private static final Map<String, Model> MODELS = new ConcurrentHashMap<>();

  private Cast() {}

  public static Model model() {
    return model("auto");
  }

  public static Model model(String recipe) {
    List<Labelled> photos =
        List.of(TOLEDO, GATES, AGASSI, JOLIE).stream()
            .flatMap(
                name ->
                    photos(name).stream()
                        .limit(ENROLLED)
                        .map(file -> new Labelled(file, name, Map.of())))
            .toList();
    return MODELS.computeIfAbsent(
        recipe, name -> new PhotoTrainer(Recipe.named(name)).train(photos, List.of(), note -> {}));
  }

  /** A photo that is not enrolled. */
  public static Image photo(String name) {
    return Image.read(photos(name).get(ENROLLED));
  }

  public static Image stranger(int index) {
    return Image.read(Pictures.find(TestData.path("lfw/strangers")).get(index));
  }

  private static List<Path> photos(String name) {
    return Pictures.find(TestData.path("lfw/people/" + name));
  }
}
