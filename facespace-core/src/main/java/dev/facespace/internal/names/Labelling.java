package dev.facespace.internal.names;

import java.text.Normalizer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The label of each of some samples, as text and as the numbers that a fit takes. Immutable. */
public final class Labelling {
  private final List<String> names;
  private final int[] numbers;

  /** One label for each sample. */
  public Labelling(List<String> labels) {
    names = labels.stream().distinct().sorted().toList();
    numbers = labels.stream().mapToInt(label -> Collections.binarySearch(names, label)).toArray();
  }

  /** The distinct labels, sorted. A label's number is its place here. */
  public List<String> names() {
    return names;
  }

  public int[] numbers() {
    return numbers.clone();
  }

  /** The number of samples. */
  public int size() {
    return numbers.length;
  }

  public String of(int sample) {
    return names.get(numbers[sample]);
  }

  /** The samples of each label: the commonest label first, and equals by name. */
  public Map<String, int[]> groups() {
    Map<String, int[]> groups = new LinkedHashMap<>();
    IntStream.range(0, size())
        .boxed()
        .collect(Collectors.groupingBy(this::of, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
        .forEach(g -> groups.put(g.getKey(), g.getValue().stream().mapToInt(i -> i).toArray()));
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
