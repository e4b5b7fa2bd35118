package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Text;
import dev.facespace.internal.bytes.Npy;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.internal.output.Json;
import dev.facespace.linalg.Matrix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints a vector for each face or row, or writes them all to a CSV or NumPy file.
 *
 * @param fields the paths of a row's other fields
 * @param name the vector's field in JSON. In CSV each value's column has its first letter and a
 *     number
 * @param shown how many values a line of text has
 */
record VectorOutput(
    Console console, Output output, List<String> fields, String name, int length, int shown) {
  /** One face or row: the fields besides its vector, and the words that name it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Row(Json fields, String words, float[] vector) {}

  void write(Optional<Path> file, Consumer<Consumer<Row>> source) {
    file.ifPresentOrElse(target -> save(target, source), () -> print(source));
  }

  private String heading(int place) {
    return name.substring(0, 1) + (place + 1);
  }

  private void print(Consumer<Consumer<Row>> source) {
    Stream<String> paths =
        IntStream.range(0, length).mapToObj(i -> heading(i) + "=" + name + "." + i);
    Output.Lines lines =
        output.open(console, Stream.concat(fields.stream(), paths).toArray(String[]::new));
    source.accept(row -> lines.add(row.fields().put(name, boxed(row.vector())), words(row)));
  }

  private void save(Path file, Consumer<Consumer<Row>> source) {
    boolean npy = OutputFile.hasExtension(file, "npy");
    if (!npy && !OutputFile.hasExtension(file, "csv")) {
      throw new IllegalArgumentException(
          file + " cannot be written: end its name with .csv or .npy.");
    }
    List<String> headings = fields.stream().map(path -> path.replace("box.", "")).toList();
    OutputFile target =
        new OutputFile(file, npy ? Npy.HEADER : String.join(",", headings) + "," + heading(0));
    List<Row> rows = new ArrayList<>();
    source.accept(rows::add);
    if (rows.isEmpty()) {
      throw new FacespaceException("There is no face, so " + file + " was not written.");
    }
    if (npy) {
      target.write(Npy.of(Matrix.of(rows.stream().map(Row::vector).toArray(float[][]::new))));
    } else {
      StringBuilder text = new StringBuilder();
      CsvWriter csv = new CsvWriter(text);
      csv.row(
          Stream.concat(headings.stream(), IntStream.range(0, length).mapToObj(this::heading))
              .toList());
      rows.forEach(row -> csv.row(cells(row)));
      target.write(text.toString());
    }
    if (output.isText()) {
      String what =
          rows.get(0).fields().at("network").map(network -> "values of " + network).orElse(name);
      console.print("Wrote %d x %d %s to %s.".formatted(rows.size(), length, what, file));
    } else {
      Output.Lines lines = output.open(console, fields.toArray(String[]::new));
      rows.forEach(row -> lines.add(row.fields(), ""));
    }
  }

  private List<Object> cells(Row row) {
    Stream<Object> own = fields.stream().map(path -> row.fields().at(path).orElse(""));
    return Stream.concat(own, boxed(row.vector()).stream()).toList();
  }

  /** As JSON takes them. */
  static List<Float> boxed(float[] values) {
    return IntStream.range(0, values.length).mapToObj(i -> values[i]).toList();
  }

  private String words(Row row) {
    return row.words()
        + boxed(row.vector()).stream()
            .limit(shown)
            .map(value -> Text.rounded(value, 5))
            .collect(Collectors.joining(" ", "  ", length > shown ? " ..." : ""));
  }
}
