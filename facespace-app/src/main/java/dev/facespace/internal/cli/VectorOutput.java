package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Text;
import dev.facespace.internal.bytes.Npy;
import dev.facespace.internal.output.Columns;
import dev.facespace.internal.output.Json;
import dev.facespace.linalg.Matrix;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Prints a vector for each face or row, or writes them all to a CSV or NumPy file.
 *
 * @param fields the {@linkplain Columns#of columns} of a row's other fields
 * @param name the vector's field in JSON. In CSV each value's column has its first letter and a
 *     number
 * @param shown how many values a line of text has
 */
record VectorOutput(Output output, String fields, String name, int length, int shown) {
  /** One face or row: the fields besides its vector, and the words that name it. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Row(Json fields, String words, float[] vector) {}

  void write(@Nullable Path file, Consumer<Consumer<Row>> source) {
    if (file != null) {
      save(file, source);
      return;
    }
    Output.Lines lines = output.open(columns(length));
    source.accept(row -> lines.add(json(row), words(row)));
  }

  /** The other fields, and so many of the vector's values. */
  private String columns(int values) {
    return IntStream.range(0, values)
        .mapToObj(i -> " " + name.charAt(0) + (i + 1) + "=" + name + "." + i)
        .collect(Collectors.joining("", fields, ""));
  }

  private Json json(Row row) {
    return Json.object().putAll(row.fields()).put(name, row.vector());
  }

  private void save(Path file, Consumer<Consumer<Row>> source) {
    boolean npy = OutputFile.hasExtension(file, "npy");
    if (!npy && !OutputFile.hasExtension(file, "csv")) {
      throw new IllegalArgumentException(
          file + " cannot be written: end its name with .csv or .npy.");
    }
    OutputFile target =
        new OutputFile(
            file, npy ? Npy.HEADER : String.join(",", Columns.of(columns(1)).headings()));
    List<Row> rows = new ArrayList<>();
    source.accept(rows::add);
    if (rows.isEmpty()) {
      throw new FacespaceException("There is no face, so " + file + " was not written.");
    }
    if (npy) {
      target.write(Npy.of(Matrix.of(rows.stream().map(Row::vector).toArray(float[][]::new))));
    } else {
      target.write(Columns.of(columns(length)).csv(rows.stream().map(this::json)));
    }
    if (output.isText()) {
      String what =
          rows.get(0).fields().at("network").map(network -> "values of " + network).orElse(name);
      output.console().print("Wrote %d x %d %s to %s.".formatted(rows.size(), length, what, file));
    } else {
      Output.Lines lines = output.open(fields);
      rows.forEach(row -> lines.add(row.fields(), ""));
    }
  }

  private String words(Row row) {
    return IntStream.range(0, Math.min(shown, length))
        .mapToObj(i -> Text.rounded(row.vector()[i], 5))
        .collect(Collectors.joining(" ", row.words() + "  ", length > shown ? " ..." : ""));
  }
}
