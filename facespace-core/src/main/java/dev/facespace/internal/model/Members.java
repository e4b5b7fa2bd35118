package dev.facespace.internal.model;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.matcher.MatcherTrainer;
import dev.facespace.internal.matcher.PerView;
import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.threshold.Calibrator;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The faces that a model knows, a row each, with a label for each distinct name. Immutable. */
public record Members(List<Member> all, Labels labels) {
  public static final Members NONE = new Members(List.of(), Labels.NONE);

  Members plus(List<Member> added) {
    List<Member> both = new ArrayList<>(all);
    both.addAll(added);
    return new Members(
        Collections.unmodifiableList(both), labels.plus(added.stream().map(Member::name).toList()));
  }

  /** The recipe's own trainer, or one for each view if these faces show several. */
  public MatcherTrainer trainer(Recipe recipe) {
    return PerView.ifNeeded(recipe.method().trainer(), all.stream().map(Member::view).toList());
  }

  Calibrator calibrator(Recipe recipe) {
    return recipe.likeness().calibrator(labels);
  }

  List<Person> people() {
    return people(labels);
  }

  /** Each label with its count, by name. */
  public static List<Person> people(Labels labels) {
    int[] counts = labels.counts();
    return IntStream.range(0, counts.length)
        .mapToObj(label -> new Person(labels.names().get(label), counts[label]))
        .sorted(Comparator.comparing(Person::name))
        .toList();
  }

  List<Candidate> candidates(Ranking ranking) {
    return ranking.matches().stream()
        .map(match -> new Candidate(match.score(), match.distance(), all.get(match.row())))
        .toList();
  }

  void write(BinaryWriter out) {
    out.list(all, m -> out.longInteger(m.id()).text(m.name()).text(m.source()).text(m.view()));
  }

  static Members read(BinaryReader in) {
    return NONE.plus(in.list(() -> new Member(in.longInteger(), in.text(), in.text(), in.text())));
  }
}
