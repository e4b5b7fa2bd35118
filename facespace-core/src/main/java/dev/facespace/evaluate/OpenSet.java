package dev.facespace.evaluate;

import dev.facespace.Progress;
import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.evaluate.Acceptance.Decision;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Measures how many known people get their name, and how many strangers get anybody's. */
final class OpenSet {
  /** The test people and the strangers are dealt into so many folds for the curve's thresholds. */
  private static final int THRESHOLD_FOLDS = 10;

  private OpenSet() {}

  /**
   * Fits a gallery in each fold, and shows it the fold's test pictures and its share of the
   * strangers. These strangers play no part in the gallery's thresholds. A test picture of somebody
   * who is not in the fold's gallery counts as a stranger too.
   *
   * @param faces those of the split's pictures, and then those of the strangers
   */
  static Acceptance test(
      Recipe recipe,
      Split split,
      List<Optional<Appearance>> faces,
      Query query,
      Progress progress) {
    List<Decision> attempts = new ArrayList<>();
    List<Integer> folds = split.testedFolds();
    int known = split.photos().size();
    for (int fold : folds) {
      progress.report("Testing " + recipe.inWords(), folds.indexOf(fold), folds.size());
      IntPredicate tested =
          i -> fold == (i < known ? split.folds().get(i) : folds.get(i % folds.size()));
      Model model =
          recipe.fit(CrossValidation.examples(split, faces.subList(0, known), tested.negate()));
      Set<String> enrolled = model.people().stream().map(Person::name).collect(Collectors.toSet());
      int[] probes = IntStream.range(0, faces.size()).filter(tested).toArray();
      List<Appearance> found =
          Arrays.stream(probes).mapToObj(faces::get).flatMap(Optional::stream).toList();
      // Of a face's place, only whether a finder saw landmarks there bears on its verdict.
      List<Point> landmarks = recipe.findsFaces() ? Framing.PORTRAIT.landmarks() : List.of();
      List<Face> places =
          found.stream().map(f -> new Face(Box.of(f.size()), 1, landmarks)).toList();
      Iterator<Identification> answers = model.identify(places, found, query).iterator();
      for (int i : probes) {
        Optional<String> name =
            Optional.of(i < known ? split.photos().get(i).name() : "").filter(enrolled::contains);
        int group = Math.floorMod(name.map(String::hashCode).orElse(i), THRESHOLD_FOLDS);
        attempts.add(attempt(faces.get(i).map(face -> answers.next()), name, group));
      }
    }
    return Acceptance.of(recipe, attempts);
  }

  /** The score is how many powers of ten a stranger's chance lies below 1. */
  private static Decision attempt(
      Optional<Identification> answer, Optional<String> name, int fold) {
    Optional<Identification> face = answer.filter(one -> one.verdict() != Verdict.NOT_A_FACE);
    double score =
        face.map(one -> 0 - Math.log10(one.strangerChance().orElseThrow()))
            .orElse(Acceptance.NO_SCORE);
    boolean right = face.map(one -> one.candidates().get(0).name()).equals(name);
    Roc.Kind kind = name.isEmpty() ? Roc.Kind.STRANGER : right ? Roc.Kind.RIGHT : Roc.Kind.WRONG;
    return new Decision(
        new Roc.Score(score, kind, fold), face.flatMap(Identification::name).isPresent());
  }
}
