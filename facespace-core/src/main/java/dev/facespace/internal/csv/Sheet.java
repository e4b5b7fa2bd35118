package dev.facespace.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.facespace.FacespaceException;
import dev.facespace.internal.names.Names;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.mozilla.universalchardet.ReaderFactory;

/**
 * The rows of a CSV file as a spreadsheet saves it, in any usual encoding and with any usual
 * separator. Blank rows, comments and totals are left out, and cells are stripped. Rows are parsed
 * as they are asked for, so a large table is never held as strings.
 */
public final class Sheet {
  /** A row, numbered from 1 as in a spreadsheet. */
  public record Row(long number, List<String> cells) {
    /** Empty beyond the row's end. */
    public String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    public List<String> filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    /** The cells as headings are compared: tidied, in lower case. */
    public List<String> headings() {
      return cells.stream().map(Sheet::heading).toList();
    }
  }

  private static final long MAX_BYTES = 500 << 20;

  /** How many rows are searched for the separator and the header. */
  private static final int HEAD_ROWS = 60;

  /** Commas come late, since they may be decimal marks in a file that is split by another. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

  private static final Pattern DECLARED = Pattern.compile("(?i)\"?sep=([^\"\\v])\"?(?=\\v)");

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?");

  private final Path file;
  private final String text;
  private final char separator;

  private Sheet(Path file, String text, char separator) {
    this.file = file;
    this.text = text;
    this.separator = separator;
  }

  public static Sheet read(Path file) {
    String text = text(file);
    Matcher declared = DECLARED.matcher(text);
    if (declared.lookingAt()) {
      return new Sheet(file, text.substring(declared.end()), declared.group(1).charAt(0));
    }
    Sheet best = null;
    long mostAgreeing = 0;
    for (char separator : SEPARATORS) {
      Sheet sheet = new Sheet(file, text, separator);
      long agreeing = sheet.rowsOfUsualWidth();
      if (agreeing > mostAgreeing) {
        best = sheet;
        mostAgreeing = agreeing;
      }
    }
    return best != null ? best : new Sheet(file, text.replaceAll("\\h+", " "), ' ');
  }

  private static String text(Path file) {
    StringWriter text = new StringWriter();
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new FacespaceException(file + " is over the limit of 500 MB for a list or table.");
      }
      try (Reader in = ReaderFactory.createBufferedReader(Files.readAllBytes(file), UTF_8)) {
        in.transferTo(text);
      }
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
    if (text.getBuffer().indexOf("\0") >= 0) {
      throw new FacespaceException(
          file + " is not text. If it is a workbook, save it as \"CSV UTF-8\".");
    }
    // DOS programs end a file with Ctrl-Z.
    return text.toString().replace("\u001A", "");
  }

  private long rowsOfUsualWidth() {
    List<Row> rows = new ArrayList<>();
    try {
      visit(row -> rows.add(row) && rows.size() < HEAD_ROWS);
    } catch (FacespaceException e) {
      // The rows before the fault still speak for this separator.
    }
    Map<Integer, Long> widths =
        rows.stream()
            .filter(row -> row.filled().size() > 1)
            .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()));
    return widths.values().stream().max(Long::compare).orElse(0L);
  }

  public static String heading(String cell) {
    return Names.tidy(cell).toLowerCase(Locale.ROOT);
  }

  public Path file() {
    return file;
  }

  public char separator() {
    return separator;
  }

  /** The first rows: enough to hold any title, the header and a sample of the rest. */
  public List<Row> head() {
    List<Row> rows = new ArrayList<>();
    visit(row -> rows.add(row) && rows.size() < HEAD_ROWS);
    return rows;
  }

  /** Every row from the one with this number on. */
  public void forEachFrom(long first, Consumer<Row> action) {
    visit(
        row -> {
          if (row.number() >= first) {
            action.accept(row);
          }
          return true;
        });
  }

  /** Shows rows to the visitor for as long as it answers true. */
  public void visit(Predicate<Row> visitor) {
    CSVFormat format =
        CSVFormat.EXCEL
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(separator != '\t' && separator != ' ')
            .setLenientEof(false)
            .get();
    long number = 0;
    try (CSVParser parser = format.parse(new StringReader(text))) {
      for (CSVRecord record : parser) {
        Row row = new Row(++number, record.stream().map(Sheet::strip).toList());
        if (!isAside(row) && !visitor.test(row)) {
          return;
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw fault(number + 1, "a quotation mark is never closed. Close it or remove it.");
    }
  }

  private static String strip(String cell) {
    return cell.replace('\u00A0', ' ').strip();
  }

  private static boolean isAside(Row row) {
    List<String> filled = row.filled();
    return filled.isEmpty()
        || (filled.size() == 1 && filled.get(0).startsWith("#"))
        || (TOTAL.matcher(filled.get(0)).matches()
            && filled.stream().skip(1).allMatch(DecimalMark::isNumber));
  }

  public FacespaceException fault(long row, String complaint) {
    return new FacespaceException(file + ", row " + row + ": " + complaint);
  }

  /** A cell as a name, with any fault in it placed. */
  public String name(Row row, int column) {
    try {
      return Names.clean(row.cell(column));
    } catch (FacespaceException e) {
      throw new FacespaceException(
          "%s, row %s, column %s: %s".formatted(file, row.number(), column + 1, e.getMessage()), e);
    }
  }

  /** Refuses a row that goes on beyond its last column, as it does after a stray separator. */
  public void checkWidth(Row row, int width) {
    for (int column = width; column < row.cells().size(); column++) {
      if (!row.cell(column).isEmpty()) {
        throw fault(
            row.number(),
            "%s lies beyond the last column. Put quotes around a cell that holds \"%s\"."
                .formatted(quoted(row.cell(column)), separator));
      }
    }
  }

  /** A cell's text as a message shows it: on one line, and not too long. */
  public static String quoted(String cell) {
    String shown = cell.length() > 60 ? cell.substring(0, 60) + "..." : cell;
    return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
  }
}
