package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.data.Table;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** The columns that a table's model was trained on, and the unit that each is divided by. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record TableColumns(List<String> names, double[] units) {

  /** With each column's standard deviation as its unit if they are standardised, and else 1. */
  static TableColumns of(Table table, boolean standardized) {
    double[][] rows = standardized ? table.values() : new double[0][];
    double[] units = new double[table.columnNames().size()];
    for (int j = 0; j < units.length; j++) {
      SummaryStatistics column = new SummaryStatistics();
      for (double[] row : rows) {
        column.addValue(row[j]);
      }
      units[j] = column.getMax() > column.getMin() ? Math.sqrt(column.getPopulationVariance()) : 1;
    }
    return new TableColumns(table.columnNames(), units);
  }

  boolean areStandardized() {
    return Arrays.stream(units).anyMatch(unit -> unit != 1);
  }

  /** A table's rows, with its columns in this order and in these units. */
  Samples samples(Table table) {
    int[] places = places(table.columnNames());
    double[][] rows = table.values();
    for (int i = 0; i < rows.length; i++) {
      double[] given = rows[i];
      rows[i] =
          IntStream.range(0, places.length).mapToDouble(j -> given[places[j]] / units[j]).toArray();
    }
    return Samples.of(rows);
  }

  /** Columns go by their headings, or by position where a table has none. */
  private int[] places(List<String> given) {
    boolean headed =
        Set.copyOf(given).equals(Set.copyOf(names)) || (!isUnheaded(names) && !isUnheaded(given));
    if (given.equals(names) || (!headed && given.size() == names.size())) {
      return IntStream.range(0, names.size()).toArray();
    }
    if (!headed) {
      throw new FacespaceException(
          "The table has %d columns of numbers, but the model was trained on %d. Give the same ones."
              .formatted(given.size(), names.size()));
    }
    Map<String, List<Integer>> places =
        IntStream.range(0, given.size())
            .boxed()
            .collect(Collectors.groupingBy(j -> key(given.get(j))));
    return names.stream()
        .mapToInt(
            name -> {
              List<Integer> found = places.getOrDefault(key(name), List.of());
              if (found.size() != 1) {
                throw new FacespaceException(
                    "The table needs one column of numbers headed '%s', as in training, but has %d."
                        .formatted(name, found.size()));
              }
              return found.get(0);
            })
        .toArray();
  }

  private static boolean isUnheaded(List<String> headings) {
    return headings.stream().allMatch(heading -> heading.matches("column \\d+"));
  }

  private static String key(String heading) {
    return heading.toLowerCase(Locale.ROOT);
  }

  void write(BinaryWriter out) {
    out.numbers(units);
    names.forEach(out::text);
  }

  static TableColumns read(BinaryReader in) {
    double[] units = in.numbers();
    return new TableColumns(Stream.generate(in::text).limit(units.length).toList(), units);
  }
}
