package dev.facespace.evaluate;

import dev.facespace.data.Pair;
import dev.facespace.evaluate.Acceptance.Decision;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Verification;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Measures verification: are two photos of one person? Nothing is trained on the pairs. */
public final class PairTrials {

  /** As in LFW's protocol. */
  private static final int FOLDS = 10;

  private PairTrials() {}

  /** A pair in which a photo shows no face is refused. Pairs with no folds are dealt into ten. */
  public static List<Acceptance> run(
      List<Recipe> recipes, List<Pair> pairs, double falseAcceptRate, Intake.Listener listener) {
    List<Path> files =
        pairs.stream().flatMap(pair -> Stream.of(pair.first(), pair.second())).distinct().toList();
    DescribedPictures readings = new DescribedPictures(files, recipes, listener);
    boolean hasFolds = pairs.stream().anyMatch(pair -> pair.fold() > 0);
    List<Acceptance> results = new ArrayList<>();
    for (Recipe recipe : recipes) {
      Map<Path, Appearance> faces = new HashMap<>();
      Iterator<Path> file = files.iterator();
      for (Optional<Appearance> face : readings.of(recipe, DescribedPictures.UNCHANGED)) {
        Path path = file.next();
        face.ifPresent(found -> faces.put(path, found));
      }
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
}
