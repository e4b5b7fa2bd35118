package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.method.Matcher;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.method.NearestNeighbors;
import dev.facespace.internal.method.Option;
import dev.facespace.internal.method.PerView;
import dev.facespace.internal.method.Ranking;
import dev.facespace.internal.method.Space;
import dev.facespace.internal.model.Calibration;
import dev.facespace.internal.model.CropSize;
import dev.facespace.internal.model.FaceTest;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.model.OneFaceAName;
import dev.facespace.internal.model.Roster;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Subspace;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A recipe fitted to named faces: its space, the faces' templates and the thresholds. It needs none
 * of the photos. Immutable and thread-safe.
 */
public final class Model {
  /** Faces that share one matrix product. */
  private static final int BATCH = 256;

  private static final double UNMISTAKABLE = 1e-4;

  private final Recipe recipe;
  private final CropSize frame;
  private final FaceTest faceTest;
  private final Roster roster;
  private final Matcher matcher;
  private final Calibration calibration;
  private final Supplier<List<Person>> people;

  public Model(
      Recipe recipe,
      CropSize frame,
      FaceTest faceTest,
      Roster roster,
      Matcher matcher,
      Calibration calibration,
      Supplier<List<Person>> people) {
    this.recipe = recipe;
    this.frame = frame;
    this.faceTest = faceTest;
    this.roster = roster;
    this.matcher = matcher;
    this.calibration = calibration;
    this.people = people;
  }

  /** Reads a model file. */
  public static Model load(Path file) {
    return load(file, Recipe.NO_PARTS);
  }

  /** Reads a model file that was made with your own extractor or distance, which this supplies. */
  public static Model load(Path file, Recipe parts) {
    return ModelFile.load(file, parts);
  }

  /** Writes the model to a file that only its owner can read. It replaces nothing but a model. */
  public void save(Path file) {
    ModelFile.save(this, file);
  }

  /** The same model, finding faces with another finder. */
  public Model withFinder(FaceFinder finder) {
    return new Model(
        recipe.withFinder(finder), frame, faceTest, roster, matcher, calibration, people);
  }

  /** An answer for each face in the picture, largest first. */
  public List<Identification> identify(Image picture) {
    return identify(picture, Query.DEFAULT);
  }

  public List<Identification> identify(Image picture, Query query) {
    return identifyInOnePicture(recipe.specimens(picture), query);
  }

  /** The answers for each of many pictures, found on all cores. */
  public List<List<Identification>> identifyAll(List<Image> pictures, Query query) {
    return Survey.identify(this, pictures, query);
  }

  /** An answer for each of these faces in the picture, which were found by other means. */
  public List<Identification> identify(Image picture, List<Face> faces, Query query) {
    return identifyInOnePicture(
        faces.stream().map(face -> recipe.specimen(picture, face)).toList(), query);
  }

  /** An answer for each face of one picture, in which a name goes to one face as a rule. */
  public List<Identification> identifyInOnePicture(List<Specimen> specimens, Query query) {
    return OneFaceAName.among(identify(specimens, query), query);
  }

  /** An answer for each face that this model's recipe has described already, each on its own. */
  public List<Identification> identify(List<Specimen> specimens, Query query) {
    return identify(
        specimens.stream().map(Specimen::face).toList(),
        specimens.stream().map(Specimen::appearance).toList(),
        query);
  }

  /** The same, for faces whose crops are no longer at hand. The two lists run in step. */
  public List<Identification> identify(List<Face> faces, List<Appearance> probes, Query query) {
    if (roster.size() == 0) {
      throw new FacespaceException(
          "This model keeps no faces. Enrol people into a gallery that uses it, and ask that.");
    }
    List<Identification> answers = new ArrayList<>();
    for (int from = 0; from < probes.size(); from += BATCH) {
      List<Appearance> batch = probes.subList(from, Math.min(from + BATCH, probes.size()));
      List<Ranking> rankings = matcher.rank(frame.features(batch), query.top());
      Optional<double[]> chances = calibration.chances(batch, rankings);
      double[] fromFaceSpace = faceTest.distances(batch);
      for (int i = 0; i < batch.size(); i++) {
        OptionalDouble chance =
            chances.isPresent() ? OptionalDouble.of(chances.get()[i]) : OptionalDouble.empty();
        answers.add(judge(faces.get(from + i), rankings.get(i), fromFaceSpace[i], chance, query));
      }
    }
    return answers;
  }

  private Identification judge(
      Face face, Ranking ranking, double fromFaceSpace, OptionalDouble chance, Query query) {
    Verdict verdict = Verdict.KNOWN;
    String reason = null;
    if (query.falseAcceptRate() < 1 && isNoFace(face, fromFaceSpace, chance)) {
      verdict = Verdict.NOT_A_FACE;
      reason = "It lies too far from the space of the enrolled faces.";
    } else if (chance.orElse(0) > query.falseAcceptRate()) {
      verdict = Verdict.UNKNOWN;
      reason =
          "%s of strangers would score as high, and %s may get a name."
                  .formatted(percent(chance.orElse(0)), percent(query.falseAcceptRate()))
              + (likeness().knowsStrangers() ? "" : " Thresholds: " + thresholds());
    }
    return new Identification(
        face,
        verdict,
        roster.candidates(ranking),
        chance,
        Optional.of(ranking.view()).filter(view -> !view.isEmpty()),
        Optional.ofNullable(reason));
  }

  /**
   * A finder's landmarks, or a match that no stranger makes, are better evidence than the
   * thumbnail.
   */
  private boolean isNoFace(Face face, double fromFaceSpace, OptionalDouble chance) {
    if (recipe.method().purpose() == Method.Purpose.KINDS_OF_PICTURE) {
      return false;
    }
    boolean vouchedFor = !face.landmarks().isEmpty() || chance.orElse(1) < UNMISTAKABLE;
    return Double.isInfinite(fromFaceSpace) || (fromFaceSpace > faceTest.limit() && !vouchedFor);
  }

  private static String percent(double share) {
    return new BigDecimal(100 * share, new MathContext(2)).stripTrailingZeros().toPlainString()
        + "%";
  }

  public Recipe recipe() {
    return recipe;
  }

  /** The people that the model knows, or was trained on, by name. */
  public List<Person> people() {
    return people.get();
  }

  /** The faces whose templates the model keeps. */
  public List<Member> members() {
    return roster.members();
  }

  /** The templates of {@link #members}, a row each, if one space holds them all. */
  public Optional<Matrix> templates() {
    return matcher instanceof NearestNeighbors.Fitted neighbors
        ? Optional.of(neighbors.templates(IntStream.range(0, roster.size()).toArray()))
        : Optional.empty();
  }

  /** The length of a template; with a subspace for each label or view, their total. */
  public int components() {
    return matcher
        .space()
        .map(Space::components)
        .orElseGet(() -> subspaces().values().stream().mapToInt(Subspace::components).sum());
  }

  /** Largest first; none if each label or view has its own subspace. */
  public double[] eigenvalues() {
    return matcher.space().map(Space::eigenvalues).orElse(new double[0]);
  }

  /** The subspace of the features, if the recipe fits exactly one. */
  public Optional<Subspace> subspace() {
    return matcher.space().flatMap(Space::subspace);
  }

  /** The PCA of each label ({@code subspaces}) or of each view; empty otherwise. */
  public Map<String, Subspace> subspaces() {
    return matcher.subspaces(roster.names());
  }

  /** The size at which a feature vector or an axis is a picture, if the features are pixels. */
  public Optional<Size> pictureSize() {
    return frame.pixels() ? Optional.of(frame.size()) : Optional.empty();
  }

  /** The faces' features as the subspace takes them, a row each. */
  public Samples features(List<Appearance> faces) {
    return frame.features(faces);
  }

  /** The faces' templates, a row each. */
  public Matrix project(List<Appearance> faces) {
    return space().project(features(faces));
  }

  /** The stages from a picture to a name, in a few words each. */
  public List<String> stages() {
    List<String> stages = new ArrayList<>();
    stages.add(recipe.findsFaces() ? "find and align faces" : "take each picture whole");
    stages.add("crop to " + frame.size().width() + "x" + frame.size().height());
    stages.add(recipe.extractor().describe());
    stages.addAll(PerView.ifNeeded(recipe.method().matching(), roster.labels()).describe());
    return stages;
  }

  /** Where the thresholds for {@link Verdict#UNKNOWN} come from, in a sentence. */
  public String thresholds() {
    return calibration.describe();
  }

  /** Compares faces with no training, by this model's own model of strangers. */
  public Likeness likeness() {
    return calibration instanceof Calibration.ByLikeness own ? own.likeness() : recipe.likeness();
  }

  /** What the user may not expect of the fit, a sentence each. */
  public List<String> notes() {
    int asked = recipe.settings().integer(Option.COMPONENTS).orElse(0);
    int most =
        subspaces().values().stream().mapToInt(Subspace::components).max().orElse(components());
    List<String> notes = new ArrayList<>();
    if (most < asked) {
      notes.add(
          "%d components were asked for, but these pictures give only %d.".formatted(asked, most));
    }
    if (roster.size() == 0) {
      notes.add(
          "The model keeps no faces. To name people, enrol them into a gallery with --model.");
    }
    if (!likeness().knowsStrangers() && roster.size() > 0) {
      notes.add("Thresholds: " + thresholds());
    }
    return notes;
  }

  public Space space() {
    return matcher
        .space()
        .orElseThrow(
            () ->
                new FacespaceException(
                    "This model has a subspace for each label or view, so no single space to"
                        + " project into. Train one with another recipe, and with no view column."));
  }

  public CropSize frame() {
    return frame;
  }

  public FaceTest faceTest() {
    return faceTest;
  }

  public Roster roster() {
    return roster;
  }

  public Matcher matcher() {
    return matcher;
  }

  public Calibration calibration() {
    return calibration;
  }
}
