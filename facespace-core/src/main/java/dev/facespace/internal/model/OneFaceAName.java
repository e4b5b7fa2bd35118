package dev.facespace.internal.model;

import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Verdict;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Nobody stands twice in a picture, but for a mirror or a collage. Relatives often do. */
public final class OneFaceAName {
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

  private OneFaceAName() {}

  /**
   * The answers for the faces of one picture, with each name left to its best face and to those
   * beyond doubt.
   */
  public static List<Identification> among(List<Identification> answers, Query query) {
    if (query.falseAcceptRate() == 1) {
      return answers;
    }
    Map<String, Identification> best = new HashMap<>();
    Comparator<Identification> surest =
        Comparator.comparingDouble(OneFaceAName::chance)
            .thenComparingDouble(one -> -one.candidates().get(0).score());
    answers.forEach(
        one -> one.name().ifPresent(name -> best.merge(name, one, BinaryOperator.minBy(surest))));
    return answers.stream()
        .map(one -> standsBeside(one, one.name().map(best::get).orElse(one)) ? one : outranked(one))
        .toList();
  }

  private static boolean standsBeside(Identification face, Identification best) {
    return face.equals(best)
        || chance(face) <= BEYOND_DOUBT
        || (chance(face) <= SURE
            && face.candidates().get(0).distance()
                <= ABOUT_AS_NEAR * best.candidates().get(0).distance());
  }

  /** Labels that are not people have no chance, and may repeat. */
  private static double chance(Identification answer) {
    return answer.strangerChance().orElse(0);
  }

  /** The same answer with no name, because another face has a better claim to it. */
  public static Identification outranked(Identification answer) {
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
