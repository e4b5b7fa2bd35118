package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Internal;
import dev.facespace.internal.Lazy;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.method.Option;
import dev.facespace.internal.model.CropSize;
import dev.facespace.internal.model.EmptyModel;
import dev.facespace.internal.model.Envelope;
import dev.facespace.internal.model.FittedStages;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.model.OneFacePerName;
import dev.facespace.internal.model.OpenCvImport;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Subspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A recipe fitted to named faces: its space, the faces' templates and the thresholds. It needs none
 * of the photos. Immutable and thread-safe.
 */
public final class Model {
  /** Faces that share one matrix product. */
  private static final int BATCH = 256;

  private final Recipe recipe;
  private final FittedStages stages;

  @Internal
  public Model(Recipe recipe, FittedStages stages) {
    this.recipe = recipe;
    this.stages = stages;
  }

  /** Reads a model file. */
  public static Model load(Path file) {
    return load(file, Recipe.NO_PARTS);
  }

  /** Reads a model file that was made with your own extractor or distance, which this supplies. */
  public static Model load(Path file, Recipe parts) {
    return ModelFile.fromBytes(Envelope.PICTURES.contents(file), file.toString(), parts);
  }

  /**
   * Reads what OpenCV's Eigenfaces, Fisherfaces or LBPH recogniser has saved. The model takes
   * pictures whole, and gives OpenCV's distances and verdicts. A name is a label's text or else its
   * number, and {@link Member#source} is always that number.
   */
  public static Model importOpenCv(Path file) {
    return OpenCvImport.of(file);
  }

  /** Writes the model to a file that only its owner can read. It replaces nothing but a model. */
  public void save(Path file) {
    Envelope.save(ModelFile.toBytes(this), file);
  }

  /** The same model, finding faces with another finder. */
  public Model withFinder(FaceFinder finder) {
    return new Model(recipe.withFinder(finder), stages);
  }

  /** An answer for each face in the picture, largest first. */
  public List<Identification> identify(Image picture) {
    return identify(picture, Query.DEFAULT);
  }

  /**
   * The whole pipeline: find the faces, align each and draw its features, then project, compare and
   * judge.
   */
  public List<Identification> identify(Image picture, Query query) {
    return identify(picture, recipe.find(picture), query);
  }

  /** The answers for each of many pictures, found on all cores. */
  public List<List<Identification>> identifyAll(List<Image> pictures, Query query) {
    return Survey.identify(this, pictures, query);
  }

  /** An answer for each of these faces in the picture, which were found by other means. */
  public List<Identification> identify(Image picture, List<Face> faces, Query query) {
    return identifyInOnePicture(
        Parallel.share(faces, face -> recipe.specimen(picture, face)), query);
  }

  /** An answer for each face of one picture, in which a name goes to one face as a rule. */
  public List<Identification> identifyInOnePicture(List<Specimen> specimens, Query query) {
    return OneFacePerName.among(identify(specimens, query), query);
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
    if (members().isEmpty() && people().isEmpty()) {
      return faces.stream().map(EmptyModel::answer).toList();
    }
    if (members().isEmpty()) {
      throw new FacespaceException(
          "This model keeps no faces. Enrol people into a gallery that uses it, and ask that.");
    }
    List<Identification> answers = new ArrayList<>();
    for (int from = 0; from < probes.size(); from += BATCH) {
      int to = Math.min(from + BATCH, probes.size());
      List<Appearance> batch = probes.subList(from, to);
      answers.addAll(
          stages.judge(
              faces.subList(from, to),
              batch,
              stages.rank(batch, query.top()),
              new Lazy<>(() -> recipe.likeness().signatures(batch)),
              recipe.method().purpose() != Method.Purpose.KINDS_OF_PICTURE,
              query.falseAcceptRate()));
    }
    return answers;
  }

  public Recipe recipe() {
    return recipe;
  }

  /** The people that the model knows, or was trained on, by name. */
  public List<Person> people() {
    return stages.people().get();
  }

  /** The faces whose templates the model keeps. */
  public List<Member> members() {
    return stages.members().all();
  }

  /** The templates of {@link #members}, a row each, if one space holds them all. */
  public Optional<Matrix> templates() {
    return stages.inOneSpace().map(NearestNeighbors::templates);
  }

  /** The length of a template; with a subspace for each label or view, their total. */
  public int components() {
    return stages
        .inOneSpace()
        .map(NearestNeighbors::components)
        .orElseGet(() -> subspaces().values().stream().mapToInt(Subspace::components).sum());
  }

  /** Largest first; none if each label or view has its own subspace. */
  public double[] eigenvalues() {
    return stages.inOneSpace().map(one -> one.space().eigenvalues()).orElse(new double[0]);
  }

  /** The subspace of the features, if the recipe fits exactly one. */
  public Optional<Subspace> subspace() {
    return stages.inOneSpace().flatMap(one -> one.space().subspace());
  }

  /** The PCA of each label ({@code subspaces}) or of each view; empty otherwise. */
  public Map<String, Subspace> subspaces() {
    return stages.matcher().subspaces();
  }

  /** The size at which a feature vector or an axis is a picture, if the features are pixels. */
  public Optional<Size> pictureSize() {
    return Optional.of(stages.cropSize()).filter(CropSize::pixels).map(CropSize::size);
  }

  /** The faces' features as the subspace takes them, a row each. */
  public Samples features(List<Appearance> faces) {
    return stages.cropSize().features(faces);
  }

  /** The faces' templates, a row each. */
  public Matrix project(List<Appearance> faces) {
    return stages.requireOneSpace().project(features(faces));
  }

  /** The stages from a picture to a name, in a few words each. */
  public List<String> stages() {
    Stream<String> first =
        Stream.of(
            recipe.findsFaces() ? "find and align faces" : "take each picture whole",
            stages.cropSize().describe(),
            recipe.method().describeFeatures());
    return Stream.concat(first, stages.members().trainer(recipe).describe().stream()).toList();
  }

  /** Where the thresholds for {@link Verdict#UNKNOWN} come from, in a sentence. */
  public String thresholds() {
    return stages.calibration().describe();
  }

  /** Compares faces with no training, by this model's own model of strangers. */
  public Likeness likeness() {
    return stages.calibration() instanceof Calibration.BySignature own
        ? recipe.likeness().with(own.source())
        : recipe.likeness();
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
    if (members().isEmpty()) {
      notes.add(
          "The model keeps no faces. To name people, enrol them into a gallery that uses it.");
    }
    stages.calibration().warning().ifPresent(notes::add);
    return notes;
  }

  @Internal
  public FittedStages fitted() {
    return stages;
  }
}
