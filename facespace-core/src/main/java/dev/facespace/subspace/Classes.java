package dev.facespace.subspace;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The classes of some labelled samples, numbered from 0 in the order of their labels. */
final class Classes {
  private final int[] classOf;
  private final int[] sizes;

  Classes(int[] labels) {
    int[] distinct = IntStream.of(labels).distinct().sorted().toArray();
    classOf = IntStream.of(labels).map(label -> Arrays.binarySearch(distinct, label)).toArray();
    sizes = new int[distinct.length];
    for (int c : classOf) {
      sizes[c]++;
    }
  }

  /** Checks that there is one label, of 0 or more, for each sample. */
  static void requireLabels(int[] labels, int samples) {
    if (labels.length != samples) {
      throw new IllegalArgumentException(
          "There are " + labels.length + " labels for " + samples + " samples; each needs one.");
    }
    for (int label : labels) {
      if (label < 0) {
        throw new IllegalArgumentException("A label is " + label + "; it must be 0 or more.");
      }
    }
  }

  int count() {
    return sizes.length;
  }

  int samples() {
    return classOf.length;
  }

  int of(int sample) {
    return classOf[sample];
  }

  int size(int c) {
    return sizes[c];
  }
}
