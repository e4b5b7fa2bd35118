package dev.facespace.internal.cli;

import dev.facespace.data.Table;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for fitting a table of numbers. */
final class TableOptions {
  @Option(
      names = "--label",
      paramLabel = "COLUMN",
      description = "A table's column of labels, by heading or number. Default: the one with text.")
  private @Nullable String label;

  @Option(
      names = "--standardize",
      description = "Divide a table's columns by their standard deviations.")
  private boolean standardize;

  /**
   * Whether an argument is a CSV file of numbers, and not a gallery, a model or a list of photos.
   */
  static boolean isTable(Path file) {
    boolean text =
        Inputs.isSource(file)
            || OutputFile.hasExtension(file, "data")
            || OutputFile.hasExtension(file, "dat");
    return text && Table.isTable(file);
  }

  Table read(Path file) {
    return label == null ? Table.read(file) : Table.read(file, label);
  }

  boolean standardizes() {
    return standardize;
  }

  /** Refuses options that would have no effect on this input. */
  void requireNone(Path input) {
    if (label != null || standardize) {
      throw new IllegalArgumentException(
          "--label and --standardize are for a table of numbers, which "
              + input
              + " is not. Leave them out.");
    }
  }
}
