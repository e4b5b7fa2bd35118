package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.internal.csv.DecimalMark;
import dev.facespace.internal.csv.Sheet;
import dev.facespace.internal.csv.Sheet.Row;
import dev.facespace.internal.names.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where a table's parts lie on a sheet, judged from its first rows.
 *
 * @param header absent if the numbers start at once
 * @param columns those in use, the label's among them
 */
record TableLayout(
    Optional<Row> header, long firstRow, List<Integer> columns, Optional<Integer> label) {
  /** Headings that mark the label column even if it holds numbers, the surest first. */
  private static final List<String> LABEL_HEADINGS =
      List.of("label", "class", "name", "species", "category", "target");

  private static final Pattern MISSING = Pattern.compile("(?i)#?n/?a|nan|null|inf|\\?");

  static TableLayout of(Sheet sheet, Optional<String> labelColumn) {
    List<Row> head = sheet.head();
    List<String> labelHeadings =
        labelColumn.map(Sheet::heading).map(List::of).orElse(LABEL_HEADINGS);
    int width = usualWidth(head);
    int first = 0;
    while (first < head.size() && !isData(head.get(first), width, labelHeadings)) {
      first++;
    }
    if (first == head.size()) {
      throw new FacespaceException(
          sheet.file() + " holds no rows of numbers. Give a table with one sample a row.");
    }
    Optional<Row> header =
        head.subList(0, first).stream()
            .filter(row -> row.filled().size() >= Math.max(width - 1, Math.min(width, 2)))
            .reduce(
                (upper, lower) -> lower.filled().size() > upper.filled().size() ? lower : upper);
    // What follows the header and its units is data, so a faulty first row is reported, not lost.
    int start = header.map(row -> head.indexOf(row) + 1).orElse(first);
    List<Row> data =
        head.subList(start < first && isUnits(head.get(start)) ? start + 1 : start, head.size());
    List<Integer> columns = columnsInUse(header, data);
    Optional<Integer> label =
        header.flatMap(row -> headed(row, labelHeadings)).or(() -> numbered(labelColumn, columns));
    if (label.isEmpty() && labelColumn.isPresent()) {
      throw new FacespaceException(
          "%s has no column \"%s\". Give a heading, or a column's number from 1. The headings are %s."
              .formatted(
                  sheet.file(), labelColumn.get(), header.map(Row::filled).orElse(List.of())));
    }
    return new TableLayout(
        header,
        data.get(0).number(),
        columns,
        label.or(() -> columns.stream().filter(column -> holdsText(data, column)).findFirst()));
  }

  /** How many cells most rows fill. */
  private static int usualWidth(List<Row> rows) {
    return rows.stream()
        .map(row -> row.filled().size())
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** A title fills few cells; a header holds words, names the labels, or counts from 0. */
  private static boolean isData(Row row, int width, List<String> labelHeadings) {
    List<String> cells = row.filled();
    List<String> numbers = cells.stream().filter(DecimalMark::isNumber).toList();
    long words = cells.stream().filter(TableLayout::isText).count();
    boolean counting =
        numbers.size() > 2
            && IntStream.range(0, numbers.size()).allMatch(i -> numbers.get(i).equals("" + i));
    boolean namesLabel = headed(row, labelHeadings).filter(c -> isText(row.cell(c))).isPresent();
    return 2 * cells.size() > width
        && !numbers.isEmpty()
        && words <= numbers.size()
        && !counting
        && !namesLabel;
  }

  private static boolean isUnits(Row row) {
    return row.filled().size() > 1
        && row.filled().stream()
            .noneMatch(c -> DecimalMark.isNumber(c) || MISSING.matcher(c).matches());
  }

  /** Without empty columns, and without the unheaded row numbers that pandas and R put first. */
  private static List<Integer> columnsInUse(Optional<Row> header, List<Row> data) {
    Row top = header.orElse(data.get(0));
    boolean indexed =
        header.isPresent()
            && IntStream.range(0, data.size()).allMatch(i -> data.get(i).cell(0).matches("\\d+"));
    return IntStream.range(0, top.cells().size())
        .filter(
            column ->
                !top.cell(column).isEmpty()
                    || (!(indexed && column == 0)
                        && data.stream().anyMatch(row -> !row.cell(column).isEmpty())))
        .boxed()
        .toList();
  }

  private static Optional<Integer> headed(Row header, List<String> wanted) {
    List<String> headings = header.headings();
    return wanted.stream().filter(headings::contains).findFirst().map(headings::indexOf);
  }

  private static Optional<Integer> numbered(Optional<String> number, List<Integer> columns) {
    return number
        .filter(text -> text.matches("\\d{1,9}"))
        .map(text -> Integer.parseInt(text) - 1)
        .filter(columns::contains);
  }

  private static boolean holdsText(List<Row> data, int column) {
    return 2 * data.stream().filter(row -> isText(row.cell(column))).count() > data.size();
  }

  /** Not a number, a number with a unit, or a sign that a number is missing. */
  private static boolean isText(String cell) {
    return cell.matches("(?s)\\p{L}.*") && !MISSING.matcher(cell).matches();
  }

  List<Integer> numberColumns() {
    return columns.stream().filter(column -> !label.equals(Optional.of(column))).toList();
  }

  /** The column's heading, or "column 3" if it has none. */
  String nameOf(int column) {
    return heading(column).orElse("column " + (column + 1));
  }

  Optional<String> heading(int column) {
    return header.map(row -> Names.tidy(row.cell(column))).filter(name -> !name.isEmpty());
  }
}
