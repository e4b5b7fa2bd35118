package dev.facespace.internal.output;

import dev.facespace.internal.csv.CsvWriter;
import java.util.List;
import java.util.stream.Stream;

/**
 * The fields of JSON results that make the columns of CSV.
 *
 * @param paths their {@linkplain Json#at paths}. A column is headed by its path's last step, or by
 *     what stands before {@code =} in {@code heading=path}.
 */
public record Columns(List<String> paths) {
  /** Takes the paths with spaces between them. */
  public static Columns of(String paths) {
    return new Columns(List.of(paths.split(" ", -1)));
  }

  public List<String> headings() {
    return paths.stream().map(Columns::heading).toList();
  }

  private static String heading(String path) {
    return path.contains("=")
        ? path.substring(0, path.indexOf('='))
        : path.substring(path.lastIndexOf('.') + 1);
  }

  public List<Object> cells(Json result) {
    return paths.stream()
        .map(path -> result.at(path.substring(path.indexOf('=') + 1)).orElse(""))
        .toList();
  }

  /** The headings, and a row for each result. */
  public String csv(Stream<Json> results) {
    StringBuilder text = new StringBuilder();
    CsvWriter csv = new CsvWriter(text);
    csv.row(headings());
    results.forEach(result -> csv.row(cells(result)));
    return text.toString();
  }
}
