package dev.facespace.app.cli;

import dev.facespace.app.Answers;
import dev.facespace.app.Json;
import dev.facespace.gallery.Gallery;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "info",
    description = "Describe a gallery or a model: its recipe, stages, spectrum and people.",
    footer = {
      "%nExamples:",
      "  facespace info people.faces",
      "  facespace info orl.model --format json"
    })
final class InfoCommand extends Job {
  private static final int SHOWN = 8;

  @Parameters(paramLabel = "GALLERY|MODEL", description = "The file to describe.")
  private Path file = Path.of("");

  @Mixin private Output output = new Output();

  @Override
  void run() {
    if (Inputs.isModel(file)) {
      Model model = Model.load(file);
      print(model.recipe(), Optional.of(model));
      return;
    }
    try (Gallery gallery = Gallery.openExisting(file)) {
      print(
          gallery.recipe(),
          gallery.people().isEmpty() ? Optional.empty() : Optional.of(gallery.model()));
    }
  }

  private void print(Recipe recipe, Optional<Model> model) {
    Json info = Answers.info(recipe, model);
    if (output.isCsv()) {
      Output.Lines lines = output.open(console(), "recipe", "components", "name", "faces");
      for (Person person : model.map(Model::people).orElse(List.of())) {
        lines.add(info.putAll(Answers.person(person)), "");
      }
    } else {
      String text =
          "Recipe       "
              + recipe
              + "\n"
              + model.map(InfoCommand::words).orElse("Nobody is enrolled.");
      output.open(console()).add(info, text);
    }
  }

  private static String words(Model model) {
    List<String> lines = new ArrayList<>();
    lines.add("Stages       " + String.join("\n             ", model.stages()));
    lines.add("Components   " + model.components());
    if (model.eigenvalues().length > 0) {
      lines.add(
          "Eigenvalues  "
              + some(Arrays.stream(model.eigenvalues()).mapToObj(v -> Words.number(v, 6))));
    }
    lines.add("Thresholds   " + model.thresholds());
    lines.add("People       " + Words.census(model.people()));
    lines.add(
        "             "
            + some(model.people().stream().map(p -> p.name() + " (" + p.faces() + ")")));
    return String.join("\n", lines);
  }

  private static String some(Stream<String> items) {
    List<String> first = items.limit(SHOWN + 1).toList();
    return first.size() > SHOWN
        ? String.join(", ", first.subList(0, SHOWN)) + ", ..."
        : String.join(", ", first);
  }
}
