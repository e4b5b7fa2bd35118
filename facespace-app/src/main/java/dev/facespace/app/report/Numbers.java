package dev.facespace.app.report;

import dev.facespace.internal.csv.CsvWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A figure's data. Its charts are drawn from these columns, and its CSV file is this table. */
final class Numbers {
  private final List<String> header;
  private final List<List<?>> rows = new ArrayList<>();

  Numbers(String... header) {
    this.header = List.of(header);
  }

  void add(Object... cells) {
    rows.add(List.of(cells));
  }

  double[] column(String heading) {
    int column = header.indexOf(heading);
    return rows.stream().mapToDouble(row -> ((Number) row.get(column)).doubleValue()).toArray();
  }

  List<String> texts(String heading) {
    int column = header.indexOf(heading);
    return rows.stream().map(row -> String.valueOf(row.get(column))).toList();
  }

  /** The rows that share each value of a column, in the order in which the values first appear. */
  Map<String, Numbers> by(String heading) {
    int column = header.indexOf(heading);
    Map<String, Numbers> parts = new LinkedHashMap<>();
    for (List<?> row : rows) {
      parts
          .computeIfAbsent(
              String.valueOf(row.get(column)), key -> new Numbers(header.toArray(String[]::new)))
          .rows
          .add(row);
    }
    return parts;
  }

  byte[] csv() {
    StringBuilder text = new StringBuilder();
    CsvWriter csv = new CsvWriter(text);
    csv.row(header);
    rows.forEach(csv::row);
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }
}
