package dev.facespace.internal.cli;

import dev.facespace.gallery.Gallery;
import dev.facespace.recipe.Recipe;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "convert",
    description =
        "Move a gallery to another recipe or network, with all its names and corrections.",
    footer = {
      "%nIts enrolled faces are described again from their stored pixels, and its album's from the photos.",
      "%nExamples:",
      "  facespace convert people.faces --embedding sface",
      "  facespace convert people.faces --recipe auto"
    })
final class ConvertCommand extends PeopleCommands.OnGallery {
  @Mixin private RecipeOptions options = new RecipeOptions();

  @Override
  void run(Gallery gallery) {
    Recipe present = gallery.recipe();
    Recipe asked = options.recipe();
    Recipe wanted = present.options().containsKey("aligned") ? asked.aligned() : asked;
    gallery.convert(wanted, console);
    done("%s now uses the recipe '%s'.".formatted(gallery.file(), gallery.recipe()));
  }
}
