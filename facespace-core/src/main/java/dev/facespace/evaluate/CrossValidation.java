package dev.facespace.evaluate;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.TrainingSet;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The faces of a split that train in at least one fold, gathered once for all of its folds. */
final class CrossValidation {
  private final Split split;
  private final List<Integer> folds;

  /** The picture of each face in the set. */
  private final int[] photos;

  private final TrainingSet set;
  private final List<Optional<Path>> twins;

  CrossValidation(Recipe recipe, Split split, List<Optional<Appearance>> faces) {
    this.split = split;
    this.folds = split.testedFolds();
    List<Example> examples =
        examples(split, faces, photo -> folds.size() > 1 || !split.isTested(photo));
    this.photos = examples.stream().mapToInt(face -> (int) face.member().id()).toArray();
    this.set = new TrainingSet(recipe, examples);
    this.twins = twins(faces);
  }

  /** The wanted pictures that have a face, each with its place in the split as its id. */
  static List<Example> examples(
      Split split, List<Optional<Appearance>> faces, IntPredicate wanted) {
    List<Example> examples =
        IntStream.range(0, faces.size())
            .filter(photo -> wanted.test(photo) && faces.get(photo).isPresent())
            .mapToObj(i -> Example.of(i, split.photos().get(i), faces.get(i).orElseThrow()))
            .toList();
    if (examples.isEmpty()) {
      throw new FacespaceException(
          "No face is left to train on. Give more pictures, or take them as aligned if they are cropped.",
          Hint.TAKE_AS_ALIGNED);
    }
    return examples;
  }

  private List<Optional<Path>> twins(List<Optional<Appearance>> faces) {
    List<String> digests = Parallel.map(faces, face -> face.map(Appearance::digest).orElse(""));
    Map<String, List<Integer>> trained =
        Arrays.stream(photos).boxed().collect(Collectors.groupingBy(digests::get));
    return IntStream.range(0, faces.size())
        .mapToObj(
            photo ->
                trained.getOrDefault(digests.get(photo), List.of()).stream()
                    .filter(other -> foldOf(other) != foldOf(photo))
                    .findFirst()
                    .map(other -> split.photos().get(other).file()))
        .toList();
  }

  private int foldOf(int photo) {
    return split.folds().get(photo);
  }

  /** For each version of the pictures, the first being unchanged, a trial for each tested one. */
  List<List<Trial>> test(
      Recipe recipe, List<List<Optional<Appearance>>> versions, int ranks, Progress progress) {

    List<Map<Integer, List<Candidate>>> ranked =
        Stream.<Map<Integer, List<Candidate>>>generate(ConcurrentHashMap::new)
            .limit(versions.size())
            .toList();
    // Many folds are small and run side by side; few are large and use all cores themselves.
    int together = folds.size() > 10 ? 4 * Parallel.THREADS : 1;
    for (int done = 0; done < folds.size(); ) {
      progress.report("Testing " + recipe.inWords(), done, folds.size());
      List<Integer> some =
          folds.subList(done, Math.min(folds.size(), done + (done == 0 ? 1 : together)));
      Parallel.forEach(some.size(), i -> testFold(recipe, some.get(i), versions, ranks, ranked));
      done += some.size();
    }
    return ranked.stream().map(this::trials).toList();
  }

  private void testFold(
      Recipe recipe,
      int fold,
      List<List<Optional<Appearance>>> versions,
      int ranks,
      List<Map<Integer, List<Candidate>>> ranked) {
    int[] training =
        IntStream.range(0, photos.length).filter(i -> foldOf(photos[i]) != fold).toArray();
    int[] heldOut =
        IntStream.range(0, photos.length).filter(i -> foldOf(photos[i]) == fold).toArray();
    if (training.length == 0) {
      return;
    }
    if (versions.size() == 1 && heldOut.length > 0) {
      List<List<Candidate>> answers = set.rankHeldOut(recipe, training, heldOut, ranks);
      IntStream.range(0, heldOut.length)
          .forEach(i -> ranked.get(0).put(photos[heldOut[i]], answers.get(i)));
      return;
    }
    Function<List<Appearance>, List<List<Candidate>>> ranker = set.ranker(recipe, training, ranks);
    for (int version = 0; version < versions.size(); version++) {
      List<Optional<Appearance>> faces = versions.get(version);
      int[] tested =
          IntStream.range(0, faces.size())
              .filter(photo -> foldOf(photo) == fold && faces.get(photo).isPresent())
              .toArray();
      List<List<Candidate>> answers =
          ranker.apply(Arrays.stream(tested).mapToObj(i -> faces.get(i).orElseThrow()).toList());
      for (int i = 0; i < tested.length; i++) {
        ranked.get(version).put(tested[i], answers.get(i));
      }
    }
  }

  private List<Trial> trials(Map<Integer, List<Candidate>> ranked) {
    return IntStream.range(0, split.photos().size())
        .filter(split::isTested)
        .mapToObj(
            photo ->
                new Trial(
                    split.photos().get(photo),
                    foldOf(photo),
                    ranked.getOrDefault(photo, List.of()),
                    twins.get(photo)))
        .toList();
  }
}
