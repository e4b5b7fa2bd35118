package dev.facespace.internal.cli;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.cli.VectorOutput.Row;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Template;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
  @Parameters(arity = "1..*", paramLabel = "PICTURE", description = "Files, or folders to search.")
  private List<Path> pictures = new ArrayList<>();

  @Option(
      names = {"--output", "-o"},
      paramLabel = "FILE",
      description =
          "Write the embeddings to a .csv or .npy file, a face a row. With .npy, --format csv lists the face of each row.")
  private @Nullable Path file;

  @Mixin private RecipeOptions options = new RecipeOptions();

  @Override
  void run() {
    List<Path> files = Inputs.pictures(pictures, console);
    Recipe recipe = options.recipe();
    int length = recipe.likeness().length();
    new VectorOutput(output, "file " + Output.BOX + " network", "embedding", length, length)
        .write(file, sink -> embed(recipe, files, sink));
  }

  private void embed(Recipe recipe, List<Path> files, Consumer<Row> sink) {
    nothingDone =
        !Probes.each(files, console, one -> rows(recipe, one), (one, rows) -> rows.forEach(sink));
  }

  private static List<Row> rows(Recipe recipe, Path file) {
    Image picture = Image.read(file);
    return recipe.find(picture).stream()
        .map(face -> row(file, face, recipe.likeness().template(picture, face)))
        .toList();
  }

  private static Row row(Path file, Face face, Template template) {
    Json fields = Answers.located(file, face).put("network", template.network());
    String words = Words.place(file, face) + "  " + template.network();
    return new Row(fields, words, template.vector());
  }
}
