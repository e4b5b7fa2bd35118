package dev.facespace.track;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One answer from many observations of a face: a name needs more than half of them.
 *
 * <p>The false-accept rate is calibrated for one observation. The best of many observations would
 * name almost any stranger who stayed long enough, and multiplying their chances would take near
 * copies for independent witnesses. Their median does neither: it equals one observation's chance
 * when they are alike, and strays less than one observation's when they differ.
 */
final class Majority {
  private Majority() {}

  /** Takes at least one answer, the best observation's first. */
  static Identification of(List<Identification> answers) {
    int needed = answers.size() / 2 + 1;
    List<Identification> faces =
        answers.stream().filter(answer -> answer.verdict() != Verdict.NOT_A_FACE).toList();
    if (faces.size() < needed) {
      return answers.stream().filter(answer -> !faces.contains(answer)).findFirst().orElseThrow();
    }
    List<Identification> agreeing =
        faces.stream()
            .collect(groupingBy(Majority::nearest, LinkedHashMap::new, toList()))
            .values()
            .stream()
            .max(Comparator.comparingInt(List::size))
            .orElseThrow();
    if (agreeing.size() < needed) {
      return disputed(agreeing.get(0));
    }
    return agreeing.stream()
        .sorted(Comparator.comparingDouble(answer -> answer.strangerChance().orElse(0)))
        .toList()
        .get(needed - 1);
  }

  private static Optional<String> nearest(Identification answer) {
    return answer.candidates().stream().findFirst().map(Candidate::name);
  }

  private static Identification disputed(Identification likeliest) {
    return new Identification(
        likeliest.face(),
        Verdict.UNKNOWN,
        likeliest.candidates(),
        OptionalDouble.of(1),
        likeliest.view(),
        Optional.of("The frames do not agree on whom the face is most like."));
  }
}
