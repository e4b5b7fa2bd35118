package dev.facespace.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works through a partition a few items at a time, so that it is never in memory whole. */
final class Chunks {
  private Chunks() {}

  static <T> Stream<List<T>> of(Iterator<T> items, int size) {
    return Stream.generate(() -> next(items, size)).takeWhile(chunk -> !chunk.isEmpty());
  }

  /** The results of each chunk, one after another. A chunk is done only when it is asked for. */
  static <T, R> Iterator<R> flatMap(Iterator<T> items, int size, Function<List<T>, List<R>> work) {
    return of(items, size).flatMap(chunk -> work.apply(chunk).stream()).iterator();
  }

  private static <T> List<T> next(Iterator<T> items, int size) {
    List<T> chunk = new ArrayList<>();
    while (chunk.size() < size && items.hasNext()) {
      chunk.add(items.next());
    }
    return chunk;
  }
}
