package dev.facespace.internal.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV that is safe to open in a spreadsheet: text that would be taken for a formula gets an
 * apostrophe before it, while a {@link Number} stays a number. Null, NaN and infinity are empty
 * cells. Not thread-safe; the caller flushes and closes the destination.
 */
public record CsvWriter(Appendable out) {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  /** Also after the separators at which a spreadsheet in another locale starts a new cell. */
  private static final Pattern FORMULA =
      Pattern.compile("(^|[;\\t\\r\\n])(?=[\\h\"]*+[=+\\-@＝＋－＠])");

  public void row(@Nullable Object... cells) {
    row(Arrays.asList(cells));
  }

  public void row(List<? extends @Nullable Object> cells) {
    try {
      FORMAT.printRecord(out, cells.stream().map(CsvWriter::cell).toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Number number) {
      return Double.isFinite(number.doubleValue()) ? number.toString() : "";
    }
    return value == null ? "" : FORMULA.matcher(value.toString()).replaceAll("$1'");
  }
}
