package dev.facespace.evaluate;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.internal.Require;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Deals pictures into folds. Each fold is tested by a model that is fitted to the others. */
@FunctionalInterface
public interface Folds {
  /** The fold of each picture, counted from 0. */
  int[] assign(List<Labelled> photos);

  /** Each picture is a fold. */
  static Folds leaveOneOut() {
    return photos -> IntStream.range(0, photos.size()).toArray();
  }

  /** Spreads each name's pictures evenly over the folds, at random. */
  static Folds stratified(int count, long seed) {
    Require.atLeast("folds", count, 2);
    return photos -> {
      int[] folds = new int[photos.size()];
      Random random = new Random(seed);
      int next = 0;
      for (List<Integer> own : groups(photos, Labelled::name)) {
        Collections.shuffle(own, random);
        for (int photo : own) {
          folds[photo] = next++ % count;
        }
      }
      return folds;
    };
  }

  /** Keeps the pictures that share a value in a list's column in one fold. */
  static Folds groupedBy(String column, int count, long seed) {
    Require.atLeast("folds", count, 2);
    String key = column.toLowerCase(Locale.ROOT);
    return photos -> {
      List<List<Integer>> groups = groups(photos, photo -> cell(photo, key));
      Collections.shuffle(groups, new Random(seed));
      int[] folds = new int[photos.size()];
      for (int group = 0; group < groups.size(); group++) {
        for (int photo : groups.get(group)) {
          folds[photo] = group % count;
        }
      }
      return folds;
    };
  }

  private static String cell(Labelled photo, String column) {
    String value = photo.columns().getOrDefault(column, "");
    if (value.isEmpty()) {
      throw new FacespaceException(
          "%s has no '%s'. To group by it, give a CSV list with that column filled in."
              .formatted(photo.file(), column));
    }
    return value;
  }

  private static List<List<Integer>> groups(List<Labelled> photos, Function<Labelled, String> key) {
    Map<String, List<Integer>> groups = new TreeMap<>();
    for (int i = 0; i < photos.size(); i++) {
      groups.computeIfAbsent(key.apply(photos.get(i)), value -> new ArrayList<>()).add(i);
    }
    return new ArrayList<>(groups.values());
  }
}
