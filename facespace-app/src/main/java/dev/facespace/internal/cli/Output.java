package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --format} option, and the writing of results in that format. */
final class Output {
  enum Style {
    TEXT,
    CSV,
    JSON
  }

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), csv or json.")
  private Style style = Style.TEXT;

  boolean isText() {
    return style == Style.TEXT;
  }

  boolean isCsv() {
    return style == Style.CSV;
  }

  /**
   * Starts the results.
   *
   * @param columns for CSV, the {@linkplain Json#at paths} of the fields. A column is headed by its
   *     path's last step, or by what stands before {@code =} in {@code heading=path}.
   */
  Lines open(Console console, String... columns) {
    return new Lines(console, List.of(columns));
  }

  /** The results of one command, a line each. */
  final class Lines {
    private final Console console;
    private final List<String> columns;

    private Lines(Console console, List<String> columns) {
      this.console = console;
      this.columns = columns;
      if (style == Style.CSV) {
        write(columns.stream().map(Output::heading).toList());
      }
    }

    /** Writes one result, or in text format the words for it. */
    void add(Json result, String text) {
      switch (style) {
        case TEXT -> console.print(text);
        case JSON -> {
          console.beforeOutput();
          console.out().print(result + "\n");
        }
        case CSV -> write(columns.stream().map(column -> cell(result, column)).toList());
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

  private static String heading(String column) {
    return column.contains("=")
        ? column.substring(0, column.indexOf('='))
        : column.substring(column.lastIndexOf('.') + 1);
  }

  private static Object cell(Json result, String column) {
    return result.at(column.substring(column.indexOf('=') + 1)).orElse("");
  }
}
