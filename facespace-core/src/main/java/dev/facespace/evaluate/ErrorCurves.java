package dev.facespace.evaluate;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.data.Labelled;
import dev.facespace.gallery.FaceSpace;
import dev.facespace.internal.Internal;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.TableModel;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Cross-validates nearest-neighbour naming in PCA and LDA subspaces, at many counts of components.
 * Each fold is fitted once for all counts, and all folds share one Gram matrix.
 */
public final class ErrorCurves {
  /** The candidates that a trial keeps. */
  public static final int RANKS = 10;

  /** As Belhumeur, Hespanha and Kriegman (1997) drop. */
  private static final int DROPPED = 3;

  private static final int[] COUNTS = {1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100};

  /** A way to reduce samples. */
  public enum Reduction {
    PCA,
    LDA,
    /** The count includes the three that are left out. */
    PCA_WITHOUT_FIRST_THREE
  }

  /** How often the nearest training sample has the wrong label. */
  public record Step(int components, Rate wrong) {}

  /**
   * One method's results.
   *
   * @param outcome the trials at the last step. A candidate's id is its sample's row.
   */
  public record Curve(Reduction method, List<Step> steps, Outcome outcome) {}

  private final Samples samples;
  private final Labels labels;
  private final Split split;
  private final Lda lda;
  private final Distance ldaDistance;

  private ErrorCurves(Samples samples, Labels labels, Split split, Lda lda, Distance distance) {
    this.samples = samples;
    this.labels = labels;
    this.split = split;
    this.lda = lda.limitedTo(COUNTS[COUNTS.length - 1]);
    this.ldaDistance = distance;
  }

  /** Reduces and compares as the {@code eigenfaces} and {@code fisherfaces} recipes do. */
  public static List<Curve> of(FaceSpace faces, Folds folds, Progress progress) {
    return new ErrorCurves(
            faces.pixels(), faces.labels(), split(faces, folds), Lda.regularized(), Distance.COSINE)
        .measure(progress);
  }

  /** For rows of a table, which are compared by Euclidean distance throughout. */
  @Internal
  public static List<Curve> of(Samples rows, Labels labels, Folds folds, Progress progress) {
    Split split = split(labels, row -> Map.of(), folds);
    return new ErrorCurves(rows, labels, split, TableModel.ldaFor(rows, labels), Distance.EUCLIDEAN)
        .measure(progress);
  }

  /** The gallery's own recipe on the same folds. A candidate's id is its face's place. */
  public static Outcome ofOwnRecipe(FaceSpace faces, Folds folds) {
    return new Evaluation(List.of(faces.recipe()), List.of(), RANKS)
        .run(split(faces, folds), faces.examples().stream().map(Example::appearance).toList())
        .get(0);
  }

  /** The row of the sample that one of this class's trials tested. */
  public static int rowOf(Trial trial) {
    return Integer.parseInt(trial.photo().file().toString());
  }

  private static Split split(FaceSpace faces, Folds folds) {
    return split(
        faces.labels(), face -> Map.of("view", faces.examples().get(face).member().view()), folds);
  }

  /** A label's only sample could never be named, so it trains in every fold. */
  private static Split split(Labels labels, IntFunction<Map<String, String>> columns, Folds folds) {
    if (!labels.hasClasses()) {
      throw new FacespaceException(
          "Cross-validation needs two labels or more, and one of them on several samples.");
    }
    List<Labelled> rows =
        IntStream.range(0, labels.size())
            .mapToObj(
                i -> new Labelled(Path.of(String.valueOf(i)), labels.nameOf(i), columns.apply(i)))
            .toList();
    List<Integer> dealt = new ArrayList<>(Split.of(rows, folds).folds());
    labels.groups().values().stream()
        .filter(own -> own.length == 1)
        .forEach(own -> dealt.set(own[0], Split.NEVER));
    return new Split(rows, dealt);
  }

  /**
   * One method in one fold: the mistakes at each of {@link #COUNTS}, and the trials at the last.
   */
  private record Result(int components, List<Long> mistakes, List<Trial> trials) {}

  private List<Curve> measure(Progress progress) {
    List<Integer> folds = split.testedFolds();
    List<Map<Reduction, Result>> results = new ArrayList<>();
    // The first fold runs alone, so that all cores compute the Gram matrix that the others share.
    results.add(fold(folds.get(0)));
    Parallel.stream(
        folds.subList(1, folds.size()),
        this::fold,
        result -> {
          results.add(result);
          progress.report("Testing components", results.size(), folds.size());
        });
    return Arrays.stream(Reduction.values())
        .map(
            method ->
                curve(
                    method,
                    results.stream().map(r -> Objects.requireNonNull(r.get(method))).toList()))
        .flatMap(Optional::stream)
        .toList();
  }

  private Map<Reduction, Result> fold(int fold) {
    int[] training = labels.rowsWhere(row -> split.folds().get(row) != fold);
    int[] tested = labels.rowsWhere(row -> split.folds().get(row) == fold);
    Matrix principal =
        Pca.withComponents(COUNTS[COUNTS.length - 1])
            .coordinates(samples, labels.numbers(), training);
    return Map.of(
        Reduction.PCA, test(principal, 0, Distance.EUCLIDEAN, training, tested),
        Reduction.PCA_WITHOUT_FIRST_THREE,
            test(principal, DROPPED, Distance.EUCLIDEAN, training, tested),
        Reduction.LDA,
            test(
                lda.coordinates(samples, labels.numbers(), training),
                0,
                ldaDistance,
                training,
                tested));
  }

  private Result test(Matrix weights, int first, Distance distance, int[] training, int[] tested) {
    int[] known = labels.select(training).numbers();
    Matrix templates = weights.selectRows(training);
    Matrix probes = weights.selectRows(tested);
    List<Long> mistakes = new ArrayList<>();
    List<List<Neighbor>> nearest = List.of();
    int last = first;
    for (int count : COUNTS) {
      int end = Math.min(count, weights.columns());
      if (end > last) {
        last = end;
        nearest =
            Index.of(templates.columns(first, end), known, distance)
                .nearestLabels(probes.columns(first, end), end == weights.columns() ? RANKS : 1);
      }
      List<List<Neighbor>> found = nearest;
      mistakes.add(
          IntStream.range(0, found.size())
              .filter(i -> found.get(i).get(0).label() != labels.numberOf(tested[i]))
              .count());
    }
    List<Trial> trials = new ArrayList<>();
    for (int i = 0; i < nearest.size(); i++) {
      List<Candidate> candidates =
          nearest.get(i).stream().map(one -> candidate(training[one.row()], one)).toList();
      int row = tested[i];
      trials.add(
          new Trial(split.photos().get(row), split.folds().get(row), candidates, Optional.empty()));
    }
    return new Result(weights.columns(), mistakes, trials);
  }

  private Candidate candidate(int row, Neighbor neighbor) {
    Member member = new Member(row, split.photos().get(row).name(), "", "");
    return new Candidate(-neighbor.distance(), neighbor.distance(), member);
  }

  /** None if some fold has no component left. */
  private static Optional<Curve> curve(Reduction method, List<Result> folds) {
    if (folds.stream().anyMatch(fold -> fold.trials().isEmpty())) {
      return Optional.empty();
    }
    List<Trial> trials = folds.stream().flatMap(fold -> fold.trials().stream()).toList();
    int most = folds.stream().mapToInt(Result::components).max().orElseThrow();
    int dropped = method == Reduction.PCA_WITHOUT_FIRST_THREE ? DROPPED : 0;
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < COUNTS.length && (i == 0 || COUNTS[i - 1] < most); i++) {
      int place = i;
      long wrong = folds.stream().mapToLong(fold -> fold.mistakes().get(place)).sum();
      if (COUNTS[i] > dropped) {
        steps.add(new Step(Math.min(COUNTS[i], most), new Rate(wrong, trials.size())));
      }
    }
    Recipe recipe =
        method == Reduction.LDA
            ? Recipe.named("fisherfaces")
            : Recipe.named("eigenfaces").droppingFirst(dropped);
    return Optional.of(
        new Curve(method, steps, new Outcome(recipe.withComponents(most), "", trials)));
  }
}
