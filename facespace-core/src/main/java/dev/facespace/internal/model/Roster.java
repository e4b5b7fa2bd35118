package dev.facespace.internal.model;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Labels;
import dev.facespace.internal.method.Ranking;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Person;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The faces that a model knows, a row each, with a label for each distinct name. Immutable. */
public final class Roster {
  public static final Roster EMPTY = new Roster(List.of(), List.of(), new int[0]);

  private final List<Member> members;
  private final List<String> names;
  private final int[] labels;

  private Roster(List<Member> members, List<String> names, int[] labels) {
    this.members = members;
    this.names = names;
    this.labels = labels;
  }

  /** Adds rows. Labels count names in the order of their first appearance. */
  Roster plus(List<Member> added) {
    List<Member> allMembers = new ArrayList<>(members);
    allMembers.addAll(added);
    List<String> allNames = new ArrayList<>(names);
    Set<String> wanted = added.stream().map(Member::name).collect(Collectors.toSet());
    Map<String, Integer> labelOfName = new HashMap<>();
    for (int label = 0; label < names.size(); label++) {
      if (wanted.contains(names.get(label))) {
        labelOfName.put(names.get(label), label);
      }
    }
    int[] allLabels = Arrays.copyOf(labels, allMembers.size());
    for (int row = labels.length; row < allLabels.length; row++) {
      allLabels[row] =
          labelOfName.computeIfAbsent(
              allMembers.get(row).name(),
              name -> {
                allNames.add(name);
                return allNames.size() - 1;
              });
    }
    return new Roster(allMembers, allNames, allLabels);
  }

  public int size() {
    return members.size();
  }

  public List<Member> members() {
    return Collections.unmodifiableList(members);
  }

  /** The name of each label. */
  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  public Labels labels() {
    return new Labels(labels, members.stream().map(Member::view).toList());
  }

  int label(int row) {
    return labels[row];
  }

  /** The number of faces of each label. */
  int[] counts() {
    int[] counts = new int[names.size()];
    Arrays.stream(labels).forEach(label -> counts[label]++);
    return counts;
  }

  List<Person> people() {
    int[] counts = counts();
    return IntStream.range(0, counts.length)
        .mapToObj(label -> new Person(names.get(label), counts[label]))
        .sorted(Comparator.comparing(Person::name))
        .toList();
  }

  public List<Candidate> candidates(Ranking ranking) {
    return ranking.matches().stream()
        .map(match -> new Candidate(match.score(), match.distance(), members.get(match.row())))
        .toList();
  }

  void write(BinaryWriter out) {
    out.integer(members.size());
    members.forEach(m -> out.longInteger(m.id()).text(m.name()).text(m.source()).text(m.view()));
  }

  static Roster read(BinaryReader in) {
    List<Member> members = new ArrayList<>();
    for (int count = in.integer(); count > 0; count--) {
      members.add(new Member(in.longInteger(), in.text(), in.text(), in.text()));
    }
    return EMPTY.plus(members);
  }
}
