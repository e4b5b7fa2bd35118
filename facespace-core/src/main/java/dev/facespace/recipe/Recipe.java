package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.data.Source;
import dev.facespace.detect.BlazeFace;
import dev.facespace.detect.Detector;
import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.feature.Embedding;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Attempt;
import dev.facespace.internal.Internal;
import dev.facespace.internal.Lazy;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.Require;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.method.NamedDistance;
import dev.facespace.internal.method.NetworkChoice;
import dev.facespace.internal.method.Option;
import dev.facespace.internal.method.Settings;
import dev.facespace.internal.method.Thumbnails;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.internal.model.RecipeForm;
import dev.facespace.internal.model.TrainingSet;
import dev.facespace.internal.network.Installed;
import dev.facespace.linalg.Sample;
import dev.facespace.match.Distance;
import dev.facespace.network.PixelScaling;
import dev.facespace.network.PublishedNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Says which stages turn a picture into a verdict. Immutable and thread-safe: each {@code with}
 * method returns a changed copy, and refuses an option that the recipe would not heed.
 *
 * <pre>{@code
 * Model model = Recipe.named("eigenfaces").aligned().withComponents(40).train(Path.of("faces"));
 * }</pre>
 */
public final class Recipe {
  /** The names that {@link #named} takes. */
  public static final List<String> NAMES = Method.NAMES;

  /** For the methods that take a recipe for the user's own parts: one that supplies none. */
  @Internal public static final Recipe NO_PARTS = named("eigenfaces");

  /** Larger crops show no more of a face, and only cost memory. */
  private static final int LONGEST_SIDE = 1024;

  private final String name;
  private final Settings settings;
  private final Optional<FaceFinder> finder;
  private final Method method;
  private final Supplier<Recipe> settled = new Lazy<>(this::chooseNetwork);
  private final Supplier<Likeness> likeness = new Lazy<>(() -> new Likeness(this));

  @Internal
  public Recipe(String name, Settings settings, Optional<FaceFinder> finder) {
    this.name = name;
    this.settings = settings;
    this.finder = finder;
    this.method = Method.named(name, settings);
  }

  /**
   * The default recipe. It downloads dlib's ResNet on first use, and works as {@code local} if that
   * cannot be had.
   */
  public static Recipe auto() {
    return named("auto");
  }

  /** One of {@link #NAMES}, with its default settings. */
  public static Recipe named(String name) {
    return new Recipe(name.toLowerCase(Locale.ROOT), Settings.NONE, Optional.empty());
  }

  /** Takes pictures as already cropped and aligned, so that nothing is detected. */
  public Recipe aligned() {
    return new Recipe(name, settings.with(Option.ALIGNED, true), finder);
  }

  /** Keeps this many components, or as many as exist. */
  public Recipe withComponents(int count) {
    Require.atLeast("components", count, 1);
    return changed(
        Option.COMPONENTS, settings.without(Option.VARIANCE).with(Option.COMPONENTS, count));
  }

  /** Keeps as many components as reach this share of the variance. */
  public Recipe withVariance(double share) {
    Require.share("variance", share);
    return changed(
        Option.VARIANCE, settings.without(Option.COMPONENTS).with(Option.VARIANCE, share));
  }

  /** Leaves out the first components, which mostly hold the lighting. */
  public Recipe droppingFirst(int count) {
    return with(Option.DROP_FIRST, Require.atLeast("drop-first", count, 0));
  }

  /** Scales each component to unit variance. */
  public Recipe whitened() {
    return with(Option.WHITEN, true);
  }

  /** Sets LDA's regularisation; 0 is the textbook PCA-then-LDA. */
  public Recipe withShrinkage(double amount) {
    require(amount >= 0 && Double.isFinite(amount), Option.SHRINKAGE, amount, "at least 0");
    return with(Option.SHRINKAGE, amount);
  }

  public Recipe withMetric(Metric metric) {
    return changed(Option.METRIC, settings.withDistance(metric.distance()));
  }

  /** Compares by your own distance. Pass this recipe again to reopen what was saved with it. */
  public Recipe withDistance(String distanceName, Distance distance) {
    return changed(
        Option.METRIC,
        settings.withDistance(NamedDistance.of(RecipeForm.OWN + distanceName, distance)));
  }

  /** Names a face by the vote of this many nearest faces. */
  public Recipe withNeighbors(int count) {
    return with(Option.NEIGHBORS, Require.atLeast("neighbors", count, 1));
  }

  /** Sets the size of the crops. */
  public Recipe withSize(Size size) {

    boolean fits = Math.max(size.width(), size.height()) <= LONGEST_SIDE;
    require(fits, Option.SIZE, size, "at most " + LONGEST_SIDE + " on each side");
    return with(Option.SIZE, size);
  }

  /** Adds the Mahalanobis distance inside each subspace to its reconstruction error. */
  public Recipe probabilistic() {
    return with(Option.PROBABILISTIC, true);
  }

  /** Uses this network as the embedding, and fails rather than do without it. */
  public Recipe withEmbedding(PublishedNetwork network) {
    require(
        network != PublishedNetwork.YUNET,
        Option.EMBEDDING,
        network,
        "a network that tells people apart");
    return with(Option.EMBEDDING, network);
  }

  /**
   * Uses your own ONNX network as the embedding, with the five-point framing of ArcFace. Galleries
   * and models keep a copy of it.
   */
  public Recipe withEmbedding(Path onnx) {
    try {
      byte[] network = Files.readAllBytes(onnx);
      // Loading it once refuses a wrong model now, under its file's name.
      var unused = Embedding.onnx(network, onnx.toString());
      return changed(Option.EMBEDDING, settings.withNetwork(network));
    } catch (IOException e) {
      throw FacespaceException.reading(onnx, e);
    }
  }

  /** Says how your own network wants its pixels. The default is RGB from -1 to 1. */
  public Recipe withEmbeddingPixels(PixelScaling scaling) {
    return withOwnNetwork(Option.EMBEDDING_PIXELS, scaling);
  }

  /** Gives your own network the 150×150 crop that dlib's was trained on. */
  public Recipe withDlibFraming() {
    return withOwnNetwork(Option.DLIB_FRAMING, true);
  }

  private Recipe withOwnNetwork(Option option, Object value) {
    require(
        settings.ownNetwork().isPresent(),
        option,
        value,
        "given with an ONNX file as the embedding");
    return with(option, value);
  }

  /** Uses your own features. Pass this recipe again to reopen what was saved with it. */
  public Recipe withExtractor(FeatureExtractor extractor) {
    return changed(Option.EXTRACTOR, settings.withExtractor(extractor));
  }

  /** Finds faces with another finder. This is not saved. */
  public Recipe withFinder(FaceFinder other) {
    return new Recipe(name, settings, Optional.of(other));
  }

  private Recipe with(Option option, Object value) {
    return changed(option, settings.with(option, value));
  }

  private Recipe changed(Option option, Settings changed) {
    if (!accepts(option.key())) {
      List<String> others = NAMES.stream().filter(n -> named(n).accepts(option.key())).toList();
      throw new IllegalArgumentException(
          "The %s recipe has no '%s' option. Leave it out, or choose a recipe that has: %s."
              .formatted(name, option.key(), String.join(", ", others)));
    }
    return new Recipe(name, changed, finder);
  }

  private static void require(boolean legal, Option option, Object value, String range) {
    Require.that(legal, option.key(), value, range);
  }

  public String name() {
    return name;
  }

  /** Whether the recipe heeds an option, named as on the command line: {@code drop-first}, say. */
  public boolean accepts(String option) {
    return Option.ofKey(option) == Option.ALIGNED
        || method.options().contains(Option.ofKey(option));
  }

  /** The options that were set, by their names on the command line. */
  public Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    settings.values().forEach((option, value) -> options.put(option.key(), value));
    options.remove(Option.FORMAT_1.key());
    options.remove(Option.OPENCV.key());
    options.remove(Option.EMBEDDING.key(), PublishedNetwork.RESNET.toString());
    return options;
  }

  /** Whether this recipe has the other's name and all of the other's options. */
  public boolean includes(Recipe other) {
    return name.equals(other.name)
        && settings.values().entrySet().containsAll(other.settings.values().entrySet());
  }

  /** The recipe with its network chosen. The first call makes the choice, and may download it. */
  @Internal
  public Recipe settled() {
    return settled.get();
  }

  private Recipe chooseNetwork() {
    return accepts(Option.EMBEDDING.key()) && !settings.has(Option.EMBEDDING)
        ? new Recipe(name, NetworkChoice.chosen(settings), finder)
        : this;
  }

  /**
   * This recipe with dlib's ResNet, if it was made without a network and that can be had by now.
   */
  @Internal
  public Optional<Recipe> improved() {
    return Optional.of(settings)
        .filter(NetworkChoice::foundNone)
        .map(NetworkChoice::chosen)
        .filter(chosen -> !NetworkChoice.foundNone(chosen))
        .map(chosen -> new Recipe(name, chosen, finder));
  }

  /** Whether this is the default recipe, making do without its network. */
  public boolean isWithoutNetwork() {
    return NetworkChoice.foundNone(settled().settings);
  }

  /** The embedding that has to be installed to describe faces. */
  public Optional<PublishedNetwork> network() {
    return NetworkChoice.published(settled().settings);
  }

  /**
   * Fails now, and not at each picture, if that embedding cannot be had.
   *
   * @param user what needs it, as the subject of a sentence
   */
  @Internal
  public Recipe requireNetwork(String user) {
    network().ifPresent(network -> Installed.require(network, user));
    return this;
  }

  /** Whether faces are searched for, rather than pictures taken whole. */
  public boolean findsFaces() {
    return !settings.has(Option.ALIGNED) && method.purpose() != Method.Purpose.KINDS_OF_PICTURE;
  }

  /** Whether the labels are people, so that a face may be a stranger's. */
  public boolean namesPeople() {
    return method.purpose() == Method.Purpose.PEOPLE;
  }

  /** Equal for two recipes exactly when they draw the same features from the same face. */
  @Internal
  public String featureKey() {
    return method().cropping().description() + "; " + method().describeFeatures();
  }

  /** The faces in a picture, largest first; the whole picture if the recipe finds no faces. */
  public List<Face> find(Image picture) {
    if (finder.isPresent()) {
      return finder.get().find(picture);
    }
    return findsFaces() ? detector().find(picture) : List.of(Face.whole(picture));
  }

  /**
   * What finds faces unless {@link #withFinder} says otherwise. Landmarks differ a little between
   * the two.
   */
  public Detector detector() {
    return settings.has(Option.FORMAT_1) ? BlazeFace.standard() : Detector.best();
  }

  /** Cuts out one face and draws its features. */
  public Specimen specimen(Image picture, Face face) {
    Method.Cropping cropping = method().cropping();
    Image crop =
        face.equals(Face.whole(picture))
            ? cropping.ofWhole().apply(picture)
            : cropping.ofFace().apply(picture, face);
    byte[] grey = crop.toGrey().pixels();
    Sample features =
        method()
            .extractor()
            .map(extractor -> Sample.of(extractor.get().extract(crop)))
            .orElseGet(() -> Sample.ofUnsigned(grey));
    Sample thumbnail = Thumbnails.of(grey, crop.size());
    return new Specimen(face, crop, new Appearance(features, thumbnail, crop.size()));
  }

  /** Every face in a picture, cut out and described. */
  public List<Specimen> specimens(Image picture) {
    return Parallel.share(find(picture), face -> specimen(picture, face));
  }

  /** The same for a file, which every failure names. */
  @Internal
  public List<Specimen> specimens(Path file) {
    Image picture = Image.read(file);
    return Attempt.naming(file, () -> specimens(picture));
  }

  /** Compares faces with no training. */
  public Likeness likeness() {
    return likeness.get();
  }

  /** Learns from named faces. The result does not depend on their order. */
  public Model fit(List<Example> examples) {
    return fit(examples, List.of());
  }

  /** Learns from named faces, and sets thresholds with the help of faces known to be strangers. */
  public Model fit(List<Example> examples, List<Appearance> strangers) {
    return new TrainingSet(this, examples).fit(strangers);
  }

  /**
   * Learns from a folder or a list of named pictures.
   *
   * @throws FacespaceException if any picture cannot be used
   */
  public Model train(Path source) {
    return new PhotoTrainer(this).train(Source.read(source), List.of(), Intake.Listener.STRICT);
  }

  /** What each stage does, once the network is chosen. */
  @Internal
  public Method method() {
    return settled().method;
  }

  @Internal
  public Settings settings() {
    return settings;
  }

  @Internal
  public Optional<FaceFinder> finder() {
    return finder;
  }

  /** The name and the options for a message, such as {@code eigenfaces, aligned, components 10}. */
  @Internal
  public String inWords() {
    return joined(", ");
  }

  /** The name and the options, as they are typed on the command line. */
  @Override
  public String toString() {
    return joined(" --");
  }

  private String joined(String beforeOption) {
    StringBuilder text = new StringBuilder(name);
    options()
        .forEach(
            (key, value) ->
                text.append(beforeOption + key + (value.equals("true") ? "" : " " + value)));
    return text.toString();
  }
}
