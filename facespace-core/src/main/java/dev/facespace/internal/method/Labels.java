package dev.facespace.internal.method;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What is known about each training row: its label, and its view ("" for none). */
public final class Labels {
  private final int[] labels;
  private final List<String> views;

  public Labels(int[] labels, List<String> views) {
    this.labels = labels;
    this.views = views;
  }

  /** The labels. The caller must not change them. */
  public int[] values() {
    return labels;
  }

  String view(int row) {
    return views.get(row);
  }

  /** The distinct views, sorted. */
  List<String> views() {
    return views.stream().distinct().sorted().toList();
  }

  public int[] rowsWhere(IntPredicate wanted) {
    return IntStream.range(0, labels.length).filter(wanted).toArray();
  }

  /** The rows of each label, in the labels' order. */
  public SortedMap<Integer, int[]> rowsByLabel() {
    SortedMap<Integer, int[]> rows = new TreeMap<>();
    IntStream.range(0, labels.length)
        .boxed()
        .collect(Collectors.groupingBy(row -> labels[row]))
        .forEach((label, own) -> rows.put(label, own.stream().mapToInt(row -> row).toArray()));
    return rows;
  }

  public Labels select(int[] rows) {
    return new Labels(
        Arrays.stream(rows).map(row -> labels[row]).toArray(),
        Arrays.stream(rows).mapToObj(views::get).toList());
  }
}
