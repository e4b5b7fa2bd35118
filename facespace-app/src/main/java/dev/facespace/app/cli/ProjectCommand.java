package dev.facespace.app.cli;

import dev.facespace.FacespaceException;
import dev.facespace.app.Answers;
import dev.facespace.app.Json;
import dev.facespace.data.Table;
import dev.facespace.image.Image;
import dev.facespace.internal.bytes.Npy;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.internal.files.FileKinds;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
  private static final List<String> PICTURE_COLUMNS =
      List.of("file", "box.x", "box.y", "box.width", "box.height", "distance");
  private static final List<String> TABLE_COLUMNS =
      List.of("row", "label", "distance", "mahalanobis", "logDensity");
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
          "Write the weights to a .csv or .npy file, a face or row a line. With .npy, --format csv tells which.")
  private @Nullable Path file;

  @Option(names = "--label", paramLabel = "COLUMN", description = "The table's column of labels.")
  private @Nullable String label;

  @Mixin private Probes.Finding finding = new Probes.Finding();
  @Mixin private Output output = new Output();

  /** One face or row: the fields besides its weights, and the words that name it. */
  @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
  private record Row(Json fields, String name, float[] weights) {}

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
      Model model = Inputs.model(space, console());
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
    Recipe recipe = finding.applyTo(model.recipe());
    Function<Path, List<Row>> work =
        picture ->
            recipe.specimens(Image.read(picture)).stream()
                .map(face -> row(model, picture, face))
                .toList();
    if (!Probes.each(
        Inputs.pictures(inputs, console()),
        console(),
        work,
        (picture, rows) -> rows.forEach(sink))) {
      throw new FacespaceException("No picture could be read.");
    }
  }

  private static Row row(Model model, Path picture, Specimen face) {
    List<Appearance> one = List.of(face.appearance());
    Json box = Answers.box(face.face().box());
    Json fields =
        Json.object()
            .put("file", picture)
            .put("box", box)
            .put(
                "distance", model.subspace().map(s -> (float) s.residuals(model.features(one))[0]));
    return new Row(fields, picture + " " + Words.box(face.face().box()), model.project(one).row(0));
  }

  private void write(List<String> fields, int components, Consumer<Consumer<Row>> source) {
    List<String> weights = IntStream.rangeClosed(1, components).mapToObj(i -> "w" + i).toList();
    if (file == null) {
      Stream<String> paths =
          IntStream.range(0, components).mapToObj(i -> weights.get(i) + "=weights." + i);
      Output.Lines lines =
          output.open(console(), Stream.concat(fields.stream(), paths).toArray(String[]::new));
      source.accept(
          row -> lines.add(row.fields().put("weights", boxed(row.weights())), words(row)));
      return;
    }
    boolean npy = OutputFile.hasExtension(file, "npy");
    if (!npy && !OutputFile.hasExtension(file, "csv")) {
      throw new IllegalArgumentException(
          file + " cannot be written: end its name with .csv or .npy.");
    }
    List<String> headings = fields.stream().map(path -> path.replace("box.", "")).toList();
    OutputFile target = new OutputFile(file, npy ? Npy.HEADER : String.join(",", headings) + ",w1");
    List<Row> rows = new ArrayList<>();
    source.accept(rows::add);
    if (rows.isEmpty()) {
      throw new FacespaceException("There is no face to project, so " + file + " was not written.");
    }
    if (npy) {
      target.write(Npy.of(Matrix.of(rows.stream().map(Row::weights).toArray(float[][]::new))));
    } else {
      StringBuilder text = new StringBuilder();
      CsvWriter csv = new CsvWriter(text);
      csv.row(Stream.concat(headings.stream(), weights.stream()).toList());
      rows.forEach(row -> csv.row(cells(row, fields)));
      target.write(text.toString());
    }
    if (output.isText()) {
      console().print("Wrote %d x %d weights to %s.".formatted(rows.size(), components, file));
    } else {
      Output.Lines lines = output.open(console(), fields.toArray(String[]::new));
      rows.forEach(row -> lines.add(row.fields(), ""));
    }
  }

  private static List<Object> cells(Row row, List<String> fields) {
    Stream<Object> own = fields.stream().map(path -> row.fields().at(path).orElse(""));
    return Stream.concat(own, boxed(row.weights()).stream()).toList();
  }

  /** As JSON takes them. */
  static List<Float> boxed(float[] weights) {
    return IntStream.range(0, weights.length).mapToObj(i -> weights[i]).toList();
  }

  private static String words(Row row) {
    return row.name()
        + boxed(row.weights()).stream()
            .limit(SHOWN)
            .map(weight -> Words.number(weight, 5))
            .collect(Collectors.joining(" ", "  ", row.weights().length > SHOWN ? " ..." : ""));
  }
}
