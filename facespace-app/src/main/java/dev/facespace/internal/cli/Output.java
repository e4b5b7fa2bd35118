package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Columns;
import dev.facespace.internal.output.Json;
import java.util.List;

/** Writes a command's results in the format that the user chose. */
record Output(Console console, Notation format) {
  enum Notation {
    TEXT,
    CSV,
    JSON
  }

  /** The columns that say where a face is. */
  static final String BOX = "box.x box.y box.width box.height";

  boolean isText() {
    return format == Notation.TEXT;
  }

  boolean isCsv() {
    return format == Notation.CSV;
  }

  /** Starts the results, which in CSV have these {@linkplain Columns#of columns}. */
  Lines open(String columns) {
    return new Lines(Columns.of(columns));
  }

  /** Writes a command's only result. */
  void print(String columns, Json result, String text) {
    open(columns).add(result, text);
  }

  /** The results of one command, a line each. */
  final class Lines {
    private final Columns columns;

    private Lines(Columns columns) {
      this.columns = columns;
      if (isCsv()) {
        write(columns.headings());
      }
    }

    /** Writes one result, or in text format the words for it. */
    void add(Json result, String text) {
      switch (format) {
        case TEXT -> console.print(text);
        case JSON -> {
          console.beforeOutput();
          console.out().print(result + "\n");
        }
        case CSV -> write(columns.cells(result));
      }
      if (console.out().checkError()) {
        throw new FacespaceException(
            "The results cannot be written: the pipe or disk refused them.");
      }
    }

    /** Writes the line for a file that failed. The message names the file. */
    void addError(String file, String message) {
      console.markFailure();
      add(Answers.error(file, message), "error: " + message);
    }

    private void write(List<?> cells) {
      console.beforeOutput();
      new CsvWriter(console.out()).row(cells);
    }
  }
}
