package dev.facespace.internal.cli;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.Text;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.TableModel;
import dev.facespace.subspace.Subspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "info",
    description = "Describe a gallery or a model: its recipe, stages, spectrum and people.",
    footer = {
      "%nExamples:",
      "  facespace info people.faces",
      "  facespace info orl.model --format json"
    })
final class InfoCommand extends Subcommand {
  private static final int SHOWN = 8;

  @Parameters(paramLabel = "GALLERY|MODEL", description = "The file to describe.")
  private Path file = Path.of("");

  @Override
  void run() {
    if (TableModel.isStoredIn(file)) {
      print(TableModel.load(file));
      return;
    }
    if (Inputs.isModel(file)) {
      Model model = Model.load(file);
      print(model.recipe(), Optional.of(model));
      return;
    }
    try (Gallery gallery = Gallery.openExisting(file)) {
      boolean isEmpty = gallery.people().isEmpty();
      print(gallery.recipe(), isEmpty ? Optional.empty() : Optional.of(gallery.model()));
    }
  }

  private void print(Recipe recipe, Optional<Model> model) {
    Json info = Answers.info(recipe, model);
    if (output.isCsv()) {
      Output.Lines lines = output.open("recipe components name faces");
      for (Person person : model.map(Model::people).orElse(List.of())) {
        lines.add(info.putAll(Answers.person(person)), "");
      }
    } else {
      String text =
          "Recipe       "
              + recipe
              + "\n"
              + model.map(InfoCommand::words).orElse("Nobody is enrolled.");
      output.print("", info, text);
    }
  }

  private static String words(Model model) {
    List<String> lines = new ArrayList<>();
    lines.add("Stages       " + String.join("\n             ", model.stages()));
    lines.add("Components   " + model.components());
    if (model.eigenvalues().length > 0) {
      lines.add(eigenvalues(model.eigenvalues()));
    }
    lines.add("Thresholds   " + model.thresholds());
    lines.add("People       " + Words.census(model.people()));
    lines.add("             " + census(model.people()));
    return String.join("\n", lines);
  }

  private void print(TableModel model) {
    Subspace space = model.subspace();
    List<String> lines = new ArrayList<>();
    lines.add("Recipe       " + model.recipe() + " (" + model.method() + " of a table)");
    lines.add("Rows         " + model.labels().size());
    lines.add(
        "Columns      "
            + some(model.columnNames().stream())
            + (model.isStandardized() ? " (standardised)" : ""));
    lines.add("Components   " + space.components());
    lines.add(eigenvalues(space.eigenvalues()));
    model
        .labelColumn()
        .ifPresent(column -> lines.add("Labels       " + column + ": " + census(model.classes())));
    output.print("recipe method components rows", json(model), String.join("\n", lines));
  }

  /** The fields of any model, in which labels stand as people, and then the table's own. */
  static Json json(TableModel model) {
    Subspace space = model.subspace();
    return Answers.info(model.recipe(), Optional.empty())
        .put("stages", List.of(model.method()))
        .put("components", space.components())
        .put("eigenvalues", space.eigenvalues())
        .put("people", model.classes().stream().map(Answers::person).toList())
        .put("method", model.method())
        .put("rows", model.labels().size())
        .put("columns", model.columnNames())
        .put("labelColumn", model.labelColumn())
        .put("standardized", model.isStandardized())
        .put("totalVariance", space.totalVariance())
        .put("mean", space.mean())
        .put("axes", IntStream.range(0, space.components()).mapToObj(space.basis()::row).toList());
  }

  private static String eigenvalues(double[] values) {
    return "Eigenvalues  " + some(Arrays.stream(values).mapToObj(v -> Text.rounded(v, 6)));
  }

  private static String census(List<Person> people) {
    return some(people.stream().map(p -> p.name() + " (" + p.faces() + ")"));
  }

  private static String some(Stream<String> items) {
    List<String> first = items.limit(SHOWN + 1).toList();
    return first.size() > SHOWN
        ? String.join(", ", first.subList(0, SHOWN)) + ", ..."
        : String.join(", ", first);
  }
}
