package dev.facespace.detect;

import dev.facespace.image.Box;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Non-maximum suppression: gathers the finds that show the same thing. */
final class Overlaps {
  /** Boxes that share more than this much of their union show one face. */
  static final double SAME_FACE = 0.3;

  private Overlaps() {}

  /** Groups the finds, each group led by its strongest, and the strongest group first. */
  static <T> List<List<T>> groups(List<T> finds, Function<T, Box> box, ToDoubleFunction<T> score) {
    List<List<T>> groups = new ArrayList<>();
    List<Box> leaders = new ArrayList<>();
    for (T find : finds.stream().sorted(Comparator.comparingDouble(score).reversed()).toList()) {
      Box place = box.apply(find);
      int group = 0;
      while (group < leaders.size() && leaders.get(group).overlap(place) <= SAME_FACE) {
        group++;
      }
      if (group == leaders.size()) {
        leaders.add(place);
        groups.add(new ArrayList<>());
      }
      groups.get(group).add(find);
    }
    return groups;
  }

  /** The strongest find of each group. */
  static <T> List<T> strongest(List<T> finds, Function<T, Box> box, ToDoubleFunction<T> score) {
    return groups(finds, box, score).stream().map(group -> group.get(0)).toList();
  }
}
