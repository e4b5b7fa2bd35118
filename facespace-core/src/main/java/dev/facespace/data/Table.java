package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.internal.csv.DecimalMark;
import dev.facespace.internal.csv.Sheet;
import dev.facespace.internal.csv.Sheet.Row;
import dev.facespace.internal.files.FileKinds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A CSV table of numbers, one sample a row, with an optional column of labels. It is read as
 * spreadsheets save it: with or without a title and a header, with decimal points or commas.
 * Immutable.
 */
public final class Table {
  /** Sums of squares of larger numbers overflow single precision. */
  private static final double LARGEST = 1e15;

  private final Sheet sheet;
  private final TableLayout layout;
  private final List<double[]> rows = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();

  private Table(Sheet sheet, Optional<String> labelColumn) {
    this.sheet = sheet;
    this.layout = TableLayout.of(sheet, labelColumn);
    List<Integer> columns = layout.numberColumns();
    if (columns.isEmpty()) {
      throw new FacespaceException(sheet.file() + " holds labels and no numbers. Add columns.");
    }
    DecimalMark mark = decimalMark(columns);
    int width = layout.columns().get(layout.columns().size() - 1) + 1;
    sheet.forEachFrom(
        layout.firstRow(),
        row -> {
          if (!layout.header().map(Row::cells).equals(Optional.of(row.cells()))) {
            sheet.checkWidth(row, width);
            rows.add(columns.stream().mapToDouble(column -> number(row, column, mark)).toArray());
            layout.label().ifPresent(column -> labels.add(sheet.name(row, column)));
          }
        });
  }

  /**
   * The labels are in the column headed label, class, name, species, category or target, or else in
   * the one column that holds text, if there is one.
   *
   * @throws FacespaceException naming the row and column of a missing, faulty or ambiguous number
   */
  public static Table read(Path file) {
    return new Table(Sheet.read(file), Optional.empty());
  }

  /** With the labels in the column that has this heading, or else this number, counted from 1. */
  public static Table read(Path file, String labelColumn) {
    return new Table(Sheet.read(file), Optional.of(labelColumn));
  }

  /** Whether this is a text file with numbers in it, and not a {@link Source} of pictures. */
  public static boolean isTable(Path source) {
    if (!Files.isRegularFile(source) || FileKinds.isPicture(source)) {
      return false;
    }
    Sheet sheet = Sheet.read(source);
    return !new PictureList(sheet).isList()
        && sheet.head().stream().flatMap(r -> r.cells().stream()).anyMatch(DecimalMark::isNumber);
  }

  /** The first cell that reads in only one way settles the mark for the whole table. */
  private DecimalMark decimalMark(List<Integer> columns) {
    List<DecimalMark> settled = new ArrayList<>();
    List<FacespaceException> doubts = new ArrayList<>();
    sheet.visit(
        row -> {
          for (int column : row.number() < layout.firstRow() ? List.<Integer>of() : columns) {
            OptionalDouble point = DecimalMark.POINT.parse(row.cell(column));
            OptionalDouble comma = DecimalMark.COMMA.parse(row.cell(column));
            if (point.isPresent() != comma.isPresent()) {
              settled.add(point.isPresent() ? DecimalMark.POINT : DecimalMark.COMMA);
            } else if (!point.equals(comma) && doubts.isEmpty() && !isPlainCsv(row.cell(column))) {
              doubts.add(
                  fault(
                      row,
                      column,
                      "could have a decimal mark or a thousands separator. Save the table"
                          + " without separators, or with four decimal places, as in 1.2340."));
            }
          }
          return settled.isEmpty();
        });
    if (settled.isEmpty() && !doubts.isEmpty()) {
      throw doubts.get(0);
    }
    return settled.isEmpty() ? DecimalMark.POINT : settled.get(0);
  }

  /** Nobody who separates cells by commas or spaces groups thousands by points. */
  private boolean isPlainCsv(String cell) {
    return (sheet.separator() == ',' || sheet.separator() == ' ') && cell.contains(".");
  }

  private double number(Row row, int column, DecimalMark mark) {
    String cell = row.cell(column);
    OptionalDouble value = mark.parse(cell);
    if (value.isEmpty()) {
      throw fault(
          row,
          column,
          DecimalMark.isNumber(cell)
              ? "has another decimal mark than the numbers before it. Use one throughout."
              : "is not a number. Correct it, or remove its row or column: only the labels may be text.");
    }
    if (Math.abs(value.getAsDouble()) > LARGEST) {
      throw fault(row, column, "is beyond the limit of 1e15. Use a larger unit.");
    }
    return value.getAsDouble();
  }

  private FacespaceException fault(Row row, int column, String complaint) {
    String cell = row.cell(column);
    return new FacespaceException(
        "%s, row %s, column %s%s: %s"
            .formatted(
                sheet.file(),
                row.number(),
                column + 1,
                layout.heading(column).map(name -> " (" + name + ")").orElse(""),
                cell.isEmpty()
                    ? "the number is missing. Fill it in, or remove the row."
                    : Sheet.quoted(cell) + " " + complaint));
  }

  public int rowCount() {
    return rows.size();
  }

  /** A copy of the numbers, one sample a row. */
  public double[][] values() {
    return rows.stream().map(double[]::clone).toArray(double[][]::new);
  }

  /** The headings of the columns of numbers, or "column 1" and so on where there are none. */
  public List<String> columnNames() {
    return layout.numberColumns().stream().map(layout::nameOf).toList();
  }

  public Optional<String> labelColumn() {
    return layout.label().map(layout::nameOf);
  }

  /** Each row's label, if there is a column of them. */
  public Optional<List<String>> labels() {
    return layout.label().map(column -> List.copyOf(labels));
  }
}
