package dev.facespace.app.cli;

import dev.facespace.app.Answers;
import dev.facespace.app.Json;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.ModelFile;
import dev.facespace.recipe.Trainer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "train",
    description = "Fit a recipe to named photos, and write the model to a file.",
    footer = {
      "%nExamples:",
      "  facespace train faces/ --output faces.model",
      "  facespace train orl/ --aligned --recipe eigenfaces --components 40 --output orl.model"
    })
final class TrainCommand extends Job {
  @Parameters(arity = "1..*", paramLabel = "SOURCE", description = "Folders or CSV lists.")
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
  @Mixin private Output output = new Output();

  @Override
  void run() {
    Trainer trainer = new Trainer(options.recipe());
    ModelFile.checkWritable(file);
    Model model = trainer.train(Inputs.sources(sources), Inputs.unnamed(strangers), console());
    model.save(file);
    model.notes().forEach(console()::note);
    output
        .open(console(), "model", "recipe", "components", "faces")
        .add(
            Json.object()
                .put("model", file)
                .putAll(Answers.info(model.recipe(), Optional.of(model))),
            "Trained %s on %s: %s, in %s."
                .formatted(
                    model.recipe().name(),
                    Words.census(model.people()),
                    Words.count(model.components(), "component", "components"),
                    file));
  }
}
