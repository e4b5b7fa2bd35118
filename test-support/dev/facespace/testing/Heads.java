package dev.facespace.testing;

import dev.facespace.data.Labelled;
import dev.facespace.image.Image;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Synthetic people named {@code p0}, {@code p1} and so on, as pictures, examples and folders. */
public final class Heads {
  private static final SyntheticHeads HEADS = SyntheticHeads.of(7);

  private Heads() {}

  public static Image picture(int person, int shot) {
    return HEADS.picture(person, shot);
  }

  /** The picture as a recipe that takes it whole describes it. */
  public static Specimen specimen(Recipe recipe, int person, int shot) {
    return recipe.specimens(picture(person, shot)).get(0);
  }

  /** Each count is one person's number of shots. */
  public static List<Example> examples(Recipe recipe, int... counts) {
    List<Example> examples = new ArrayList<>();
    for (int person = 0; person < counts.length; person++) {
      for (int shot = 0; shot < counts[person]; shot++) {
        Labelled photo = new Labelled(Path.of(person + "-" + shot), "p" + person);
        examples.add(
            Example.of(examples.size(), photo, specimen(recipe, person, shot).appearance()));
      }
    }
    return examples;
  }

  /** Writes {@code folder/p0/0.png} and so on, and returns the folder. */
  public static Path write(Path folder, int people, int shots) throws IOException {
    for (int person = 0; person < people; person++) {
      Path own = Files.createDirectories(folder.resolve("p" + person));
      for (int shot = 0; shot < shots; shot++) {
        picture(person, shot).write(own.resolve(shot + ".png"));
      }
    }
    return folder;
  }
}
