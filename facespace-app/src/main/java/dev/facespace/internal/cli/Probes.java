package dev.facespace.internal.cli;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.recipe.NoFaceException;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The faces in the pictures that a command was given, as a recipe cuts them out. */
final class Probes {
  private Probes() {}

  /**
   * Does some work on each file on all cores, and hands over its results in order. A file that
   * fails is noted, and the rest go on.
   *
   * @return whether any file gave an answer
   */
  static <T> boolean each(
      List<Path> files,
      Console console,
      Function<Path, List<T>> work,
      BiConsumer<Path, List<T>> sink) {
    BiConsumer<Path, List<T>> orNote =
        (file, results) -> {
          if (results.isEmpty()) {
            console.failed(file, new NoFaceException(file.toString()));
          } else {
            sink.accept(file, results);
          }
        };
    return Attempt.each(files, work, orNote, console::failed, "Reading pictures", console)
        < files.size();
  }

  /** The crop of the face that a picture is of. */
  static Image subject(Recipe recipe, Path file) {
    Image picture = Image.read(file);
    Face face =
        MainFace.likeliest(recipe.find(picture), picture.size())
            .orElseThrow(() -> new NoFaceException(file.toString()));
    return recipe.specimen(picture, face).crop();
  }

  /** The recipe, for pictures that are cropped already. */
  static Recipe takingWhole(Recipe recipe) {
    return recipe.withFinder(picture -> List.of(Face.whole(picture)));
  }

  /** The {@code --aligned} option of a command that takes no other recipe options. */
  static final class AlignedOption {
    @Option(names = "--aligned", description = "The pictures are cropped already; detect nothing.")
    private boolean aligned;

    Recipe applyTo(Recipe recipe) {
      return aligned ? takingWhole(recipe) : recipe;
    }
  }
}
