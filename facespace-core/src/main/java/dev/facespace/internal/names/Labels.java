package dev.facespace.internal.names;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The label of each of some samples, as a name and as the number that a fit takes. Immutable.
 *
 * @param names the distinct labels
 * @param numbers for each sample, its label's place among the names. Nobody may change them.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Labels(List<String> names, int[] numbers) {
  public static final Labels NONE = new Labels(List.of(), new int[0]);

  /** One label for each sample, numbered in their sorted order. */
  public static <T extends Comparable<T>> Labels sorted(List<T> labels) {
    List<T> distinct = labels.stream().distinct().sorted().toList();
    return new Labels(
        distinct.stream().map(T::toString).toList(),
        labels.stream().mapToInt(label -> Collections.binarySearch(distinct, label)).toArray());
  }

  /** Any numbers, renumbered from 0 without gaps. */
  public static Labels sorted(int[] labels) {
    return sorted(IntStream.of(labels).boxed().toList());
  }

  /** With more samples. A new name gets the next number. */
  public Labels plus(List<String> added) {
    List<String> allNames = new ArrayList<>(names);
    Set<String> wanted = Set.copyOf(added);
    Map<String, Integer> numberOfName = new HashMap<>();
    for (int number = 0; number < names.size(); number++) {
      if (wanted.contains(names.get(number))) {
        numberOfName.put(names.get(number), number);
      }
    }
    int[] all = Arrays.copyOf(numbers, size() + added.size());
    for (int i = 0; i < added.size(); i++) {
      all[size() + i] =
          numberOfName.computeIfAbsent(
              added.get(i),
              name -> {
                allNames.add(name);
                return allNames.size() - 1;
              });
    }
    return new Labels(Collections.unmodifiableList(allNames), all);
  }

  /** Some of the samples. Every name keeps its number, even if it has no sample left. */
  public Labels select(int[] rows) {
    return new Labels(names, Arrays.stream(rows).map(row -> numbers[row]).toArray());
  }

  public int numberOf(int sample) {
    return numbers[sample];
  }

  /** How many samples have each number. */
  public int[] counts() {
    int[] counts = new int[names.size()];
    Arrays.stream(numbers).forEach(number -> counts[number]++);
    return counts;
  }

  /** The samples that have each number. */
  public List<int[]> rows() {
    int[] left = counts();
    List<int[]> rows = Arrays.stream(left).mapToObj(int[]::new).toList();
    for (int row = numbers.length - 1; row >= 0; row--) {
      rows.get(numbers[row])[--left[numbers[row]]] = row;
    }
    return rows;
  }

  public int[] rowsWhere(IntPredicate wanted) {
    return IntStream.range(0, size()).filter(wanted).toArray();
  }

  /** The number of samples. */
  public int size() {
    return numbers.length;
  }

  public String nameOf(int sample) {
    return names.get(numbers[sample]);
  }

  /** The samples of each label: the commonest label first, and equals by name. */
  public Map<String, int[]> groups() {
    Map<String, int[]> groups = new LinkedHashMap<>();
    List<int[]> rows = rows();
    IntStream.range(0, rows.size())
        .boxed()
        .sorted(Comparator.comparingInt(number -> -rows.get(number).length))
        .forEach(number -> groups.put(names.get(number), rows.get(number)));
    return groups;
  }

  /** Up to so many samples in their order, each as likely as any other, and the same each time. */
  public int[] sample(int most) {
    Random chance = new Random(1);
    IntStream.Builder chosen = IntStream.builder();
    for (int sample = 0, wanted = most; sample < size(); sample++) {
      if (chance.nextInt(size() - sample) < wanted) {
        chosen.add(sample);
        wanted--;
      }
    }
    return chosen.build().toArray();
  }

  /** The first two labels that differ only in letter case, letter width or a final full stop. */
  public Optional<List<String>> lookAlikes() {
    Map<String, String> seen = new HashMap<>();
    for (String name : names) {
      String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String other = seen.put(plain.replaceFirst("\\.$", ""), name);
      if (other != null) {
        return Optional.of(List.of(other, name));
      }
    }
    return Optional.empty();
  }

  /** Whether there is something to tell apart: several labels, and one that occurs again. */
  public boolean hasClasses() {
    return names.size() > 1 && names.size() < size();
  }
}
