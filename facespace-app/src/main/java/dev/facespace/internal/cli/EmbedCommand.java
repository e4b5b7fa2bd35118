package dev.facespace.internal.cli;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.cli.VectorOutput.Row;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Template;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "embed",
    description = "Print each face's embedding, to keep in your own database. It needs no gallery.",
    footer = {
      "%nExamples:",
      "  facespace embed photos/ --format json",
      "  facespace embed photos/ --output faces.npy --format csv > faces.csv",
      "  facespace embed crops/ --aligned --embedding sface --format csv"
    })
final class EmbedCommand extends Subcommand {
  private static final List<String> COLUMNS =
      List.of("file", "box.x", "box.y", "box.width", "box.height", "network");

  @Parameters(arity = "1..*", paramLabel = "PICTURE", description = "Files, or folders to search.")
  private List<Path> pictures = new ArrayList<>();

  @Option(
      names = {"--output", "-o"},
      paramLabel = "FILE",
      description =
          "Write the embeddings to a .csv or .npy file, a face a row. With .npy, --format csv tells which.")
  private @Nullable Path file;

  @Mixin private RecipeOptions options = new RecipeOptions();
  @Mixin private Output output = new Output();

  @Override
  void run() {
    List<Path> files = Inputs.pictures(pictures, console());
    Recipe recipe = options.recipe();
    int length = recipe.likeness().length();
    new VectorOutput(console(), output, COLUMNS, "embedding", length, length)
        .write(
            Optional.ofNullable(file),
            sink -> {
              if (!Probes.each(
                  files,
                  console(),
                  picture -> rows(recipe, picture),
                  (picture, rows) -> rows.forEach(sink))) {
                markNothingDone();
              }
            });
  }

  private static List<Row> rows(Recipe recipe, Path file) {
    Image picture = Image.read(file);
    return recipe.find(picture).stream()
        .map(face -> row(file, face, recipe.likeness().template(picture, face)))
        .toList();
  }

  private static Row row(Path file, Face face, Template template) {
    Json fields =
        Json.object()
            .put("file", file)
            .put("box", Answers.box(face.box()))
            .put("network", template.network());
    return new Row(
        fields, file + " " + Words.box(face.box()) + "  " + template.network(), template.vector());
  }
}
