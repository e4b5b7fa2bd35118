package dev.facespace.gallery;

import dev.facespace.gallery.Suspicion.Kind;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.threshold.TemplateIndex;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Looks for mistakes among enrolled faces. It judges by likeness alone, since a fitted space has
 * already learnt them.
 *
 * <p>A face is held against several of a person's faces, not the nearest one. Otherwise a face
 * under the wrong name would draw suspicion onto each sound face of the person whom it really
 * shows.
 */
final class Review {
  /** The faces of a person that a face is held against. */
  private static final int WITNESSES = 3;

  /** So few strangers are as like somebody in the gallery as a face that is worth a look. */
  private static final double RARE = 0.01;

  /** A face is unlike its person if so many strangers would be as like them. */
  private static final double COMMON = 0.03;

  /** How like a person a face is: the mean over its witnesses, and the nearest of them. */
  private record Support(int person, double mean, int nearest, double best) {}

  /** A suspicion, and by how much the face falls short of its person. */
  private record Doubt(Suspicion suspicion, double weight) {}

  private final List<Example> faces;
  private final Likeness likeness;
  private final Matrix templates;
  private final List<int[]> rowsOf;
  private final int[] labels;

  private Review(List<Example> faces, Likeness likeness) {
    this.faces = faces;
    this.likeness = likeness;
    Matrix signatures = likeness.signatures(faces.stream().map(Example::appearance).toList());
    this.templates = likeness.impostors().templates(signatures);
    Labels people = Labels.NONE.plus(faces.stream().map(Example::name).toList());
    this.rowsOf = people.rows();
    this.labels = people.numbers();
  }

  /** The likely mistakes, the surest first. */
  static List<Suspicion> of(List<Example> faces, Likeness likeness) {
    return new Review(faces, likeness).suspicions();
  }

  private List<Suspicion> suspicions() {

    List<List<Neighbor>> nearest =
        TemplateIndex.of(templates, labels).nearestLabels(templates, WITNESSES + 1);
    List<Optional<Support>> rivals =
        IntStream.range(0, faces.size()).mapToObj(row -> rival(row, nearest.get(row))).toList();
    List<Doubt> doubts = new ArrayList<>();
    for (int person = 0; person < rowsOf.size(); person++) {
      int current = person;
      Optional<Integer> twin =
          usualRival(person, rivals)
              .filter(other -> usualRival(other, rivals).equals(Optional.of(current)));
      doubts.addAll(strays(person, rivals, twin));
      twin.filter(other -> name(current).compareTo(name(other)) < 0)
          .ifPresent(other -> doubts.add(samePerson(current, other, rivals)));
    }
    return doubts.stream()
        .sorted(Comparator.comparingDouble(doubt -> -doubt.weight()))
        .map(Doubt::suspicion)
        .toList();
  }

  /** The other person whom a face is most like, if that is more than chance. */
  private Optional<Support> rival(int row, List<Neighbor> people) {
    return people.stream()
        .filter(other -> other.label() != labels[row])
        .filter(other -> likeness.strangerChance(1 - other.distance(), faces.size()) <= RARE)
        .map(other -> supports(new int[] {row}, other.label()).get(0))
        .filter(support -> likeness.strangerChance(support.mean(), 1) <= RARE)
        .max(Comparator.comparingDouble(Support::mean));
  }

  /** The person whom most of somebody's faces are like. */
  private Optional<Integer> usualRival(int person, List<Optional<Support>> rivals) {
    Map<Integer, Long> votes =
        Arrays.stream(rowsOf.get(person))
            .boxed()
            .flatMap(row -> rivals.get(row).stream())
            .collect(Collectors.groupingBy(Support::person, Collectors.counting()));
    return votes.entrySet().stream()
        .filter(vote -> 2 * vote.getValue() > rowsOf.get(person).length)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private Doubt samePerson(int person, int other, List<Optional<Support>> rivals) {
    return Arrays.stream(rowsOf.get(person))
        .boxed()
        .flatMap(
            row ->
                rivals.get(row).filter(rival -> rival.person() == other).stream()
                    .map(rival -> doubt(Kind.SAME_PERSON, row, rival, rival.mean())))
        .max(Comparator.comparingDouble(Doubt::weight))
        .orElseThrow();
  }

  /** A person's faces that are more like somebody else, or unlike the rest while those agree. */
  private List<Doubt> strays(int person, List<Optional<Support>> rivals, Optional<Integer> twin) {
    int[] rows = rowsOf.get(person);
    if (rows.length < 2) {
      return List.of();
    }
    List<Support> own = supports(rows, person);
    double usual = own.stream().mapToDouble(Support::best).sorted().toArray()[rows.length / 2];
    boolean agree = likeness.strangerChance(usual, rows.length - 1) <= COMMON;
    List<Doubt> doubts = new ArrayList<>();
    for (int i = 0; i < rows.length; i++) {
      Support home = own.get(i);
      Optional<Support> rival = rivals.get(rows[i]).filter(other -> other.mean() > home.mean());
      if (rival.isPresent()) {
        if (!twin.equals(rival.map(Support::person))) {
          double lead = rival.get().mean() - home.mean();
          doubts.add(doubt(Kind.NEARER_TO_ANOTHER, rows[i], rival.get(), 2 * lead));
        }
      } else if (agree && likeness.strangerChance(home.best(), rows.length - 1) > COMMON) {
        doubts.add(doubt(Kind.UNLIKE_THE_REST, rows[i], home, usual - home.best()));
      }
    }
    return doubts;
  }

  /** How like a person each of some faces is. No face is its own witness. */
  private List<Support> supports(int[] rows, int person) {
    int[] theirs = rowsOf.get(person);
    List<List<Neighbor>> nearest =
        TemplateIndex.of(templates.selectRows(theirs), theirs)
            .nearest(templates.selectRows(rows), WITNESSES + 1);
    return IntStream.range(0, rows.length)
        .mapToObj(
            i -> {
              List<Neighbor> witnesses =
                  nearest.get(i).stream()
                      .filter(one -> one.label() != rows[i])
                      .limit(WITNESSES)
                      .toList();
              double mean = witnesses.stream().mapToDouble(Neighbor::distance).average().orElse(1);
              Neighbor best = witnesses.get(0);
              return new Support(person, 1 - mean, best.label(), 1 - best.distance());
            })
        .toList();
  }

  private Doubt doubt(Kind kind, int row, Support like, double weight) {
    Example other = faces.get(like.nearest());
    return new Doubt(
        new Suspicion(kind, faces.get(row).member(), other.member(), like.best()), weight);
  }

  private String name(int person) {
    return faces.get(rowsOf.get(person)[0]).name();
  }
}
