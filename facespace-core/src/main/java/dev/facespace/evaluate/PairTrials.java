package dev.facespace.evaluate;

import dev.facespace.FacespaceException;
import dev.facespace.data.Pair;
import dev.facespace.evaluate.Acceptance.Decision;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Verification;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures verification: are two photos of one person? Nothing is trained on the pairs. */
public final class PairTrials {

  /** As in LFW's protocol. */
  private static final int FOLDS = 10;

  private PairTrials() {}

  /**
   * A pair in which a photo shows no face counts as rejected. Pairs with no folds are dealt into
   * ten.
   *
   * @throws FacespaceException if a photo is missing or unreadable, or the pairs are all of one
   *     kind
   */
  public static List<Acceptance> run(
      List<Recipe> recipes, List<Pair> pairs, double falseAcceptRate, Intake.Listener listener) {
    List<Path> files =
        pairs.stream().flatMap(pair -> Stream.of(pair.first(), pair.second())).distinct().toList();
    requireComplete(pairs, files);
    DescribedPictures pictures =
        new DescribedPictures(
            files, recipes, List.of(), photo -> false, stoppingAtFailures(listener));
    boolean hasFolds = pairs.stream().anyMatch(pair -> pair.fold() > 0);
    List<Acceptance> results = new ArrayList<>();
    for (Recipe recipe : recipes) {
      List<Optional<Appearance>> found = pictures.of(recipe, DescribedPictures.UNCHANGED);
      Map<Path, Appearance> faces = new HashMap<>();
      IntStream.range(0, files.size())
          .forEach(i -> found.get(i).ifPresent(face -> faces.put(files.get(i), face)));
      Likeness likeness = recipe.likeness();
      List<Decision> attempts = new ArrayList<>();
      for (Pair pair : pairs) {
        Appearance first = faces.get(pair.first());
        Appearance second = faces.get(pair.second());
        Verification answer =
            first == null || second == null
                ? new Verification(false, Acceptance.NO_SCORE, 1, 0)
                : likeness.verify(second, List.of(first), falseAcceptRate);
        Roc.Kind kind = pair.same() ? Roc.Kind.RIGHT : Roc.Kind.STRANGER;
        int fold = hasFolds ? pair.fold() : attempts.size() % FOLDS;
        attempts.add(new Decision(new Roc.Score(answer.score(), kind, fold), answer.same()));
      }
      results.add(Acceptance.of(recipe, attempts));
    }
    return results;
  }

  private static void requireComplete(List<Pair> pairs, List<Path> files) {
    List<Path> missing = files.stream().filter(file -> !Files.isRegularFile(file)).toList();
    if (!missing.isEmpty()) {
      throw new FacespaceException(
          "The pairs name %d photos, and %d of them cannot be found, such as %s. Give the folder that holds them all, or take those pairs out."
              .formatted(files.size(), missing.size(), missing.get(0)));
    }
    if (pairs.stream().map(Pair::same).distinct().count() < 2) {
      throw new FacespaceException(
          "The pairs are all of one kind. Give pairs of one person and pairs of two.");
    }
  }

  /** A damaged file says nothing about a recipe, and would count against it. */
  private static Intake.Listener stoppingAtFailures(Intake.Listener listener) {
    return new Intake.Listener() {
      @Override
      public void note(Intake.Note note) {
        (note.kind() == Intake.Kind.FAILED ? STRICT : listener).note(note);
      }

      @Override
      public void report(String stage, long done, long total) {
        listener.report(stage, done, total);
      }
    };
  }
}
