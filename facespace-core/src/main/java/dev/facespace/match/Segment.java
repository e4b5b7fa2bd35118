package dev.facespace.match;

import dev.facespace.internal.linalg.ByteMatrix;
import dev.facespace.linalg.Matrix;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of an index, which the indexes grown from it share. Thread-safe. */
final class Segment {
  /** Building a sieve costs about as much as this many probes do without one. */
  private static final int PROBES_TO_REPAY = 8;

  /** Multiplications that are done before a native library could be loaded. */
  private static final double LITTLE_WORK = 2e7;

  /** Of fewer rows, a search needs too large a share for a sieve to help. */
  private static final int FEWEST_SIFTED = 64;

  final int first;
  final Matrix rows;
  final int[] labels;
  private long probesSeen;
  private @Nullable Sieve sieve;

  Segment(int first, Matrix rows, int[] labels) {
    this.first = first;
    this.rows = rows;
    this.labels = labels;
  }

  int size() {
    return labels.length;
  }

  /** Counts some probes, and gives a sieve once there have been enough to repay building it. */
  synchronized Optional<Sieve> sieveFor(int probes, Distance distance) {
    probesSeen += probes;
    if (sieve == null
        && size() >= FEWEST_SIFTED
        && rows.columns() <= ByteMatrix.LONGEST
        && probesSeen >= PROBES_TO_REPAY
        && (double) probesSeen * size() * rows.columns() >= LITTLE_WORK) {
      sieve = Geometry.of(distance).map(geometry -> new Sieve(this, geometry)).orElse(null);
    }
    return Optional.ofNullable(sieve);
  }

  /** Shows each search every row of one of several equal parts. */
  void scan(Shortlist[] searches, int part, int parts) {
    int end = (int) ((long) size() * (part + 1) / parts);
    for (int row = (int) ((long) size() * part / parts); row < end; row++) {
      for (Shortlist search : searches) {
        search.examine(this, row);
      }
    }
  }

  Segment followedBy(Segment next) {
    int[] joined = IntStream.concat(IntStream.of(labels), IntStream.of(next.labels)).toArray();
    return new Segment(first, Matrix.stack(List.of(rows, next.rows)), joined);
  }
}
