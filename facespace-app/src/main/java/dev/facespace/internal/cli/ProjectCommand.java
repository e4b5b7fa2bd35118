package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.data.Table;
import dev.facespace.internal.cli.VectorOutput.Row;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.recipe.TableModel;
import dev.facespace.subspace.Gaussian;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "project",
    description = "Print the weights of faces, or of a table's rows, in a subspace.",
    footer = {
      "%nExamples:",
      "  facespace project orl.model photos/ --format csv",
      "  facespace project people.faces photos/ --output weights.npy",
      "  facespace project iris.model iris.csv --output weights.csv"
    })
final class ProjectCommand extends Subcommand {
  private static final String PICTURE_COLUMNS = "file " + Output.BOX + " distance";
  private static final String TABLE_COLUMNS = "row label distance mahalanobis logDensity";
  private static final int SHOWN = 8;

  @Parameters(index = "0", paramLabel = "GALLERY|MODEL", description = "Whose subspace to use.")
  private Path space = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PICTURE|TABLE",
      description = "Files or folders of pictures, or one table for a table's model.")
  private List<Path> inputs = new ArrayList<>();

  @Option(
      names = {"--output", "-o"},
      paramLabel = "FILE",
      description =
          "Write the weights to a .csv or .npy file, a face or row a line. With .npy, --format csv lists what each line is.")
  private @Nullable Path file;

  @Option(names = "--label", paramLabel = "COLUMN", description = "The table's column of labels.")
  private @Nullable String label;

  @Mixin private Probes.AlignedOption aligned = new Probes.AlignedOption();

  @Override
  void run() {
    if (TableModel.isStoredIn(space)) {
      TableModel model = TableModel.load(space);
      write(TABLE_COLUMNS, model.subspace().components(), sink -> rows(model, sink));
    } else if (TableOptions.isTable(space) || TableOptions.isTable(inputs.get(0))) {
      throw new FacespaceException(
          "A table is projected by a model of a table, which "
              + space
              + " is not. 'train' makes one.");
    } else {
      if (label != null) {
        throw new IllegalArgumentException("--label is for a table of numbers. Leave it out.");
      }
      Model model = Inputs.model(space, console);
      write(PICTURE_COLUMNS, model.components(), sink -> faces(model, sink));
    }
  }

  private void rows(TableModel model, Consumer<Row> sink) {
    if (inputs.size() > 1
        || Files.isDirectory(inputs.get(0))
        || FileKinds.isPicture(inputs.get(0))) {
      throw new FacespaceException(
          space + " was trained on a table. Give it one table, and no pictures.");
    }
    Table table = label == null ? Table.read(inputs.get(0)) : Table.read(inputs.get(0), label);
    Samples samples = model.samples(table);
    Matrix weights = model.subspace().project(samples);
    double[] distances = model.subspace().residuals(samples, weights);
    Gaussian gaussian = model.gaussian();
    Optional<List<String>> labels = table.labels();
    for (int i = 0; i < weights.rows(); i++) {
      float[] own = weights.row(i);
      String name = labels.isPresent() ? labels.get().get(i) : null;
      Json fields =
          Json.object()
              .put("row", i + 1)
              .put("label", name)
              .put("distance", (float) distances[i])
              .put("mahalanobis", gaussian.mahalanobis(own))
              .put("logDensity", gaussian.logDensity(own));
      sink.accept(new Row(fields, "row " + (i + 1) + (name == null ? "" : " " + name), own));
    }
  }

  private void faces(Model model, Consumer<Row> sink) {
    if (!model.subspaces().isEmpty()) {
      throw new FacespaceException(
          space
              + " has a subspace for each label or view, so no single one to project into. Use another recipe, and no view column.");
    }
    Recipe recipe = aligned.applyTo(model.recipe());
    Function<Path, List<Row>> work =
        picture ->
            recipe.specimens(picture).stream().map(face -> row(model, picture, face)).toList();
    if (!Probes.each(
        Inputs.pictures(inputs, console), console, work, (picture, rows) -> rows.forEach(sink))) {
      throw new FacespaceException("No picture could be read.");
    }
  }

  private static Row row(Model model, Path picture, Specimen face) {
    List<Appearance> one = List.of(face.appearance());
    Optional<Float> distance =
        model.subspace().map(s -> (float) s.residuals(model.features(one))[0]);
    Json fields = Answers.located(picture, face.face()).put("distance", distance);
    return new Row(fields, Words.place(picture, face.face()), model.project(one).row(0));
  }

  private void write(String fields, int components, Consumer<Consumer<Row>> source) {
    new VectorOutput(output, fields, "weights", components, SHOWN).write(file, source);
  }
}
