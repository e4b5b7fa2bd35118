package dev.facespace.gallery;

import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A likely mistake in a gallery.
 *
 * @param face the face in doubt; for two names, one face of the first
 * @param other the other person's face that it is most like
 * @param score their similarity, from -1 to 1
 */
public record Suspicion(Kind kind, Member face, Member other, double score) {
  /** So few strangers are as alike as a pair that is worth a look. */
  private static final double RARE = 0.01;

  /** What seems wrong. */
  public enum Kind {
    /** A face is nearer to another person than to the rest of its own. */
    NEARER_TO_ANOTHER,
    /** Two names seem to belong to one person. */
    SAME_PERSON
  }

  /** The mistake and its remedy, in a sentence or two. */
  public String message() {
    return switch (kind) {
      case NEARER_TO_ANOTHER ->
          "Face %d of %s looks more like %s. If it is wrong, remove it."
              .formatted(face.id(), face.name(), other.name());
      case SAME_PERSON ->
          "%s and %s look like one person. If they are, merge them."
              .formatted(face.name(), other.name());
    };
  }

  /** Judges by likeness alone, since a fitted space has already learnt the mistakes. */
  static List<Suspicion> among(List<Example> faces, Likeness likeness) {
    Map<String, List<Integer>> rowsOf =
        IntStream.range(0, faces.size())
            .boxed()
            .collect(Collectors.groupingBy(row -> faces.get(row).name()));
    if (rowsOf.size() < 2) {
      return List.of();
    }
    Matrix signatures = likeness.signatures(faces.stream().map(Example::appearance).toList());
    int[] labels =
        faces.stream()
            .mapToInt(face -> Objects.requireNonNull(rowsOf.get(face.name())).get(0))
            .toArray();
    List<List<Neighbor>> people =
        Index.of(signatures, labels, Distance.COSINE).nearestLabels(signatures, 2);
    Map<List<String>, List<Suspicion>> alike = new LinkedHashMap<>();
    Set<Member> strayed = new HashSet<>();
    for (int row = 0; row < faces.size(); row++) {
      Neighbor other = people.get(row).get(people.get(row).get(0).label() == labels[row] ? 1 : 0);
      Member face = faces.get(row).member();
      Member like = faces.get(other.row()).member();
      double score = 1 - other.distance();
      if (likeness.strangerChance(score, faces.size()) <= RARE) {
        alike
            .computeIfAbsent(List.of(face.name(), like.name()), names -> new ArrayList<>())
            .add(new Suspicion(Kind.NEARER_TO_ANOTHER, face, like, score));
        List<Integer> own = Objects.requireNonNull(rowsOf.get(face.name()));
        if (own.size() > 1 && nearestOwn(signatures, row, own) < score) {
          strayed.add(face);
        }
      }
    }
    return sort(alike, strayed, name -> rowsOf.getOrDefault(name, List.of()).size());
  }

  private static double nearestOwn(Matrix signatures, int row, List<Integer> own) {
    float[] face = signatures.row(row);
    return own.stream()
        .filter(other -> other != row)
        .mapToDouble(other -> 1 - Distance.COSINE.between(face, signatures.row(other)))
        .max()
        .orElseThrow();
  }

  /** Two names are one person if most faces of each are like the other; else single faces stray. */
  private static List<Suspicion> sort(
      Map<List<String>, List<Suspicion>> alike, Set<Member> strayed, ToIntFunction<String> count) {
    List<Suspicion> found = new ArrayList<>();
    alike.forEach(
        (names, faces) -> {
          int back = alike.getOrDefault(List.of(names.get(1), names.get(0)), List.of()).size();
          if (2 * faces.size() <= count.applyAsInt(names.get(0))
              || 2 * back <= count.applyAsInt(names.get(1))) {
            faces.stream().filter(one -> strayed.contains(one.face())).forEach(found::add);
          } else if (names.get(0).compareTo(names.get(1)) < 0) {
            Suspicion best = Collections.max(faces, Comparator.comparingDouble(Suspicion::score));
            found.add(new Suspicion(Kind.SAME_PERSON, best.face(), best.other(), best.score()));
          }
        });
    found.sort(Comparator.comparingDouble(Suspicion::score).reversed());
    return found;
  }
}
