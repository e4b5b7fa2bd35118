package dev.facespace.internal.cli;

import dev.facespace.data.Table;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Messages;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.TableModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "train",
    description =
        "Fit a recipe to named photos or to a table of numbers, and write the model to a file.",
    footer = {
      "%nExamples:",
      "  facespace train faces/ --output faces.model",
      "  facespace train orl/ --aligned --recipe eigenfaces --components 40 --output orl.model",
      "  facespace train iris.csv --components 2 --output pca.model",
      "  facespace train iris.csv --recipe fisherfaces --output lda.model",
      "%nOn a table, 'eigenfaces' (the default) is PCA, and 'fisherfaces' is LDA."
    })
final class TrainCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "SOURCE",
      description = "Folders or CSV lists, or one table.")
  private List<Path> sources = new ArrayList<>();

  @Option(
      names = {"--output", "-o"},
      required = true,
      paramLabel = "MODEL",
      description = "The file to write.")
  private Path file = Path.of("");

  @Option(
      names = "--strangers",
      paramLabel = "SOURCE",
      description = "Photos of other people, to set the thresholds by.")
  private List<Path> strangers = new ArrayList<>();

  @Mixin private RecipeOptions options = new RecipeOptions();
  @Mixin private TableOptions tables = new TableOptions();

  @Override
  void run() {
    if (sources.stream().anyMatch(Table::isTable)) {
      trainOnTable();
    } else {
      trainOnPhotos();
    }
  }

  private void trainOnTable() {
    if (sources.size() > 1 || !strangers.isEmpty()) {
      throw new IllegalArgumentException(
          "A table is trained on alone. Give no other source, and no strangers.");
    }
    Recipe recipe = options.recipe("eigenfaces");
    ModelFile.checkWritable(file);
    TableModel model = TableModel.fit(tables.read(sources.get(0)), recipe, tables.standardizes());
    model.save(file);
    model.notes().forEach(console::note);
    output.print(
        "model recipe components rows",
        Json.object().put("model", file).putAll(InfoCommand.json(model)),
        "Fitted %s to %s of %s%s: %s, in %s."
            .formatted(
                model.method(),
                Words.count(model.labels().size(), "row", "rows"),
                Words.count(model.columnNames().size(), "number", "numbers"),
                model.labelColumn().map(column -> ", labelled by " + column).orElse(""),
                Words.components(model.subspace().components()),
                file));
  }

  private void trainOnPhotos() {
    tables.requireNone(sources.get(0));
    PhotoTrainer trainer = new PhotoTrainer(options.recipe());
    ModelFile.checkWritable(file);
    Model model =
        trainer.train(
            Inputs.sources(sources, console), Inputs.unnamed(strangers, console), console);
    model.save(file);
    Messages.notes(model).forEach(console::note);
    output.print(
        "model recipe components faces",
        Answers.saved(model, file),
        "Trained %s on %s: %s, in %s."
            .formatted(
                model.recipe().name(),
                Words.census(model.people()),
                Words.components(model.components()),
                file));
  }
}
