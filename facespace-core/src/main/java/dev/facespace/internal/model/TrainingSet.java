package dev.facespace.internal.model;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.internal.matcher.Matcher;
import dev.facespace.internal.matcher.MatcherTrainer;
import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.matcher.TrainingData;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.Calibrator;
import dev.facespace.internal.threshold.FaceTest;
import dev.facespace.internal.threshold.Fingerprints;
import dev.facespace.internal.threshold.HeldOutScores;
import dev.facespace.internal.threshold.ImpostorTail;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.subspace.Batches;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Named faces with their features gathered, ready to be fitted whole or fold by fold. Folds share
 * one Gram matrix, also under other recipes that draw the same features. Thread-safe.
 */
public final class TrainingSet {
  /** Calibration stops adding folds once they have taken this many rows squared in all. */
  private static final double FOLD_BUDGET = 8e6;

  /** The usual ten; the probes of each are bounded to keep calibration quick. */
  private static final int FOLDS = 10;

  private static final int MOST_PROBES = 500;

  private final Recipe recipe;
  private final List<Example> examples;
  private final Members members;
  private final CropSize cropSize;
  private final Samples features;
  private final MatcherTrainer trainer;

  /** The place in {@link #examples} of each example as it was given. */
  private final int[] rowOfGiven;

  /** Gathers examples that were described by this recipe. */
  public TrainingSet(Recipe recipe, List<Example> given) {
    if (given.isEmpty()) {
      throw new FacespaceException("There are no faces to learn from. Give at least one.");
    }
    // An order that follows the faces' contents makes every answer independent of the given one.
    List<byte[]> keys = given.stream().map(e -> e.appearance().thumbnail().encode()).toList();
    List<Integer> order =
        IntStream.range(0, given.size())
            .boxed()
            .sorted(
                Comparator.<Integer, byte[]>comparing(keys::get, Arrays::compare)
                    .thenComparing(i -> given.get(i).name())
                    .thenComparing(i -> given.get(i).appearance().digest()))
            .toList();
    this.rowOfGiven = new int[order.size()];
    IntStream.range(0, order.size()).forEach(row -> rowOfGiven[order.get(row)] = row);
    this.recipe = recipe.settled();
    this.examples = order.stream().map(given::get).toList();
    this.members = Members.NONE.plus(examples.stream().map(Example::member).toList());
    this.cropSize = CropSize.usual(recipe, appearances());
    this.features = cropSize.features(appearances());
    this.trainer = members.trainer(recipe);
  }

  /**
   * Fits a recipe to some of the faces and ranks the people for others. Both count as the faces
   * were given.
   */
  public List<List<Candidate>> rankHeldOut(Recipe under, int[] training, int[] probes, int top) {
    int[] trainingRows = rowsOf(training);
    int[] probeRows = Arrays.stream(probes).map(i -> rowOfGiven[i]).toArray();
    return members
        .trainer(under)
        .rankHeldOut(members.labels(), features, trainingRows, probeRows, top)
        .stream()
        .map(members::candidates)
        .toList();
  }

  /**
   * Fits a recipe to some of the faces, and gives what ranks the people for faces from elsewhere.
   */
  public Function<List<Appearance>, List<List<Candidate>>> ranker(
      Recipe under, int[] training, int top) {
    int[] rows = rowsOf(training);
    Matcher matcher =
        members
            .trainer(under)
            .forRows(rows)
            .fit(members.labels().select(rows), features.select(rows));
    return probes ->
        probes.isEmpty()
            ? List.of()
            : Ranking.withRowsFrom(rows, matcher.rank(cropSize.features(probes), top)).stream()
                .map(members::candidates)
                .toList();
  }

  private int[] rowsOf(int[] given) {
    return Arrays.stream(given).map(i -> rowOfGiven[i]).sorted().toArray();
  }

  /** Fits to all the faces, and learns the thresholds with the help of any strangers. */
  public Model fit(List<Appearance> strangers) {
    Labels labels = members.labels();
    Matcher matcher = trainer.fit(labels, features);
    Calibration calibration =
        members
            .calibrator(recipe)
            .calibrate(
                () -> recipe.likeness().signatures(appearances()),
                () -> leavePeopleOut(labels),
                strangers(strangers, recipe, cropSize, matcher),
                Fingerprints.of(thumbnails()));
    return new Model(
        recipe,
        new FittedStages(cropSize, matcher, members, calibration, faceTest(), members::people));
  }

  static Calibrator.Strangers strangers(
      List<Appearance> faces, Recipe recipe, CropSize cropSize, Matcher matcher) {
    return new Calibrator.Strangers(
        faces.size(),
        () -> recipe.likeness().signatures(faces),
        () -> matcher.rank(cropSize.features(faces), ImpostorTail.BEST_PEOPLE));
  }

  /**
   * Fits the space to far more faces than these, which are a sample of them. The model keeps no
   * faces: it serves as the fixed model of a gallery.
   *
   * @param all every face's features, as {@link #cropSize} gives them
   * @param people whom those faces show
   */
  public Model fitToAll(Batches all, List<Person> people) {
    if (!(trainer instanceof NearestNeighbors.Trainer neighbors)) {
      throw new FacespaceException(
          "A subspace for each label or view needs all the faces in memory, and these are too many."
              + " Give Java more with -Xmx, or train on fewer.",
          Hint.ALLOW_MEMORY);
    }
    Matcher nobody = neighbors.fit(TrainingData.of(all, features));
    return new Model(
        recipe,
        new FittedStages(
            cropSize, nobody, Members.NONE, new Calibration.None(), faceTest(), () -> people));
  }

  public CropSize cropSize() {
    return cropSize;
  }

  /** Each fold's people are impostors to a matcher that was fitted without them. */
  private ImpostorTail leavePeopleOut(Labels labels) {
    int people = members.labels().names().size();
    int affordable = (int) Math.max(2, FOLD_BUDGET / Math.pow(labels.size(), 2));
    int folds = Math.min(people, Math.max(4, Math.min(FOLDS, affordable)));
    int used = Math.min(folds, affordable);
    HeldOutScores scores = new HeldOutScores();
    for (int fold = 0; fold < used; fold++) {
      int current = fold;
      IntPredicate heldOut = row -> labels.numberOf(row) % folds == current;
      int[] training = labels.rowsWhere(heldOut.negate());
      int step = 1 + labels.size() / folds / MOST_PROBES;
      int[] probes = labels.rowsWhere(heldOut.and(row -> row % step == 0));
      scores.add(
          labels.select(probes),
          trainer.rankHeldOut(labels, features, training, probes, ImpostorTail.BEST_PEOPLE + 1));
    }
    // A fold's gallery has fewer people to resemble, but a smaller space in which to do so. At a
    // tenth fewer the two cancel.
    ImpostorTail tail = scores.tail();
    return folds < FOLDS ? tail.bestOf(folds / (folds - 1.0)) : tail;
  }

  /** People are held out whole, so that a stranger is unknown rather than not a face. */
  private FaceTest faceTest() {
    boolean byPerson = recipe.namesPeople() && members.labels().names().size() >= 3;
    return FaceTest.fit(thumbnails(), byPerson ? members.labels()::numberOf : row -> row);
  }

  private List<Appearance> appearances() {
    return examples.stream().map(Example::appearance).toList();
  }

  private List<Sample> thumbnails() {
    return examples.stream().map(face -> face.appearance().thumbnail()).toList();
  }
}
