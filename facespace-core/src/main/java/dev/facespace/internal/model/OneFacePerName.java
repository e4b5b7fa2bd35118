package dev.facespace.internal.model;

import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Nobody stands twice in a picture, but for a mirror or a collage. Relatives often do. The
 * constants were chosen on family photos, and on mirrors and collages made from the evaluation
 * data.
 */
public final class OneFacePerName {
  /**
   * A second face keeps the name if so few strangers would score as high. The closest relatives in
   * WIDER's family photos come near it.
   */
  private static final double BEYOND_DOUBT = 2e-9;

  /**
   * It also does if it is this sure and about as near as the best face, as two photos in a collage
   * are.
   */
  private static final double SURE = 2e-4;

  private static final double ABOUT_AS_NEAR = 1.5;

  /** A face that would get a person's name, with its strangers' chance and its distance. */
  public record Claim(Object person, double chance, double distance) {
    private boolean standsBeside(Claim best) {
      return chance <= BEYOND_DOUBT
          || (chance <= SURE && distance <= ABOUT_AS_NEAR * best.distance);
    }
  }

  private OneFacePerName() {}

  /**
   * The answers for the faces of one picture, with each name left to its best face and to those
   * beyond doubt.
   */
  public static List<Identification> among(List<Identification> answers, Query query) {
    IntPredicate outranked = outranked(answers.stream().map(OneFacePerName::claim).toList(), query);
    return IntStream.range(0, answers.size())
        .mapToObj(i -> outranked.test(i) ? withoutName(answers.get(i)) : answers.get(i))
        .toList();
  }

  /** Labels that are not people have no chance, and may repeat. */
  private static Optional<Claim> claim(Identification answer) {
    return answer
        .name()
        .map(
            name ->
                new Claim(
                    name,
                    answer.strangerChance().orElse(0),
                    answer.candidates().get(0).distance()));
  }

  /** Tells by its place whether a face of one picture must leave its name to another. */
  public static IntPredicate outranked(List<Optional<Claim>> faces, Query query) {
    Comparator<Claim> surest =
        Comparator.comparingDouble(Claim::chance).thenComparingDouble(Claim::distance);
    Map<Object, Claim> best =
        faces.stream()
            .flatMap(Optional::stream)
            .collect(Collectors.toMap(Claim::person, claim -> claim, BinaryOperator.minBy(surest)));
    return face ->
        query.falseAcceptRate() < 1
            && faces
                .get(face)
                .filter(
                    claim -> {
                      Claim first = best.getOrDefault(claim.person(), claim);
                      return !claim.equals(first) && !claim.standsBeside(first);
                    })
                .isPresent();
  }

  /** The same answer with no name, because another face has a better claim to it. */
  public static Identification withoutName(Identification answer) {
    return new Identification(
        answer.face(),
        Verdict.UNKNOWN,
        answer.candidates(),
        answer.strangerChance(),
        answer.view(),
        Optional.of(
            "Another face in the picture is more like " + answer.candidates().get(0).name() + "."));
  }
}
