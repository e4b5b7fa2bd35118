package dev.facespace.match;

import dev.facespace.linalg.Matrix;
import java.util.List;
import java.util.stream.IntStream;

/** Consecutive rows of an index, which the indexes grown from it share. Thread-safe. */
final class Segment {
  final int first;
  final Matrix rows;
  final int[] labels;

  Segment(int first, Matrix rows, int[] labels) {
    this.first = first;
    this.rows = rows;
    this.labels = labels;
  }

  int size() {
    return labels.length;
  }

  Segment followedBy(Segment next) {
    int[] joined = IntStream.concat(IntStream.of(labels), IntStream.of(next.labels)).toArray();
    return new Segment(first, Matrix.stack(List.of(rows, next.rows)), joined);
  }
}
