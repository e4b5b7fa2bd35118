package dev.facespace.internal.cli;

import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Model;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description =
        "Make a model of one that OpenCV's Eigenfaces, Fisherfaces or LBPH recogniser saved.",
    footer = {
      "%nExamples:",
      "  facespace import trainer.yml --output trainer.model",
      "  facespace identify trainer.model crops/ --format json"
    })
final class ImportCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = "OpenCV's YAML, XML or JSON file, also as .gz.")
  private Path saved = Path.of("");

  @Option(
      names = {"--output", "-o"},
      required = true,
      paramLabel = "MODEL",
      description = "The file to write.")
  private Path file = Path.of("");

  @Override
  void run() {
    ModelFile.checkWritable(file);
    Model model = Model.importOpenCv(saved);
    model.save(file);
    Json labels = Json.object();
    model.members().forEach(face -> labels.put(face.source(), face.name()));
    String census = Words.census(model.people());
    String words =
        "Imported %s with %s into %s. Threshold: %s"
            .formatted(model.recipe().name(), census, file, model.thresholds());
    output.print(
        "model recipe components faces", Answers.saved(model, file).put("labels", labels), words);
  }
}
