package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Size;
import dev.facespace.network.PixelScaling;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Metric;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a recipe. */
public final class RecipeOptions {
  private static final int MOST_COUNTS = 1000;

  @Option(
      names = "--recipe",
      paramLabel = "NAME",
      split = ",",
      completionCandidates = RecipeNames.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: auto.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--aligned", description = "The pictures are cropped already; detect nothing.")
  private boolean aligned;

  @Option(names = "--components", paramLabel = "K", split = ",", description = "Keep K components.")
  private List<String> components = new ArrayList<>();

  @Option(
      names = "--variance",
      paramLabel = "F",
      description = "Keep this share of the variance instead. Default: 0.9.")
  private @Nullable Double variance;

  @Option(
      names = "--drop-first",
      paramLabel = "N",
      description = "Leave out the first N principal components.")
  private @Nullable Integer dropFirst;

  @Option(names = "--whiten", description = "Scale each component to unit variance.")
  private boolean whiten;

  @Option(
      names = "--shrinkage",
      paramLabel = "S",
      description = "LDA's regularisation; 0 is the textbook PCA-then-LDA.")
  private @Nullable Double shrinkage;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "euclidean, cosine, mahalanobis, l1 or chi-square.")
  private @Nullable String metric;

  @Option(names = "--neighbors", paramLabel = "K", description = "Let the K nearest faces vote.")
  private @Nullable Integer neighbors;

  @Option(names = "--size", paramLabel = "WxH", description = "The crops' size in pixels.")
  private @Nullable String size;

  @Option(names = "--probabilistic", description = "The probabilistic form of 'subspaces'.")
  private boolean probabilistic;

  @Option(
      names = "--embedding",
      paramLabel = "ONNX|sface",
      description = "The network for 'auto': an ONNX file, sface or resnet. Default: resnet.")
  private @Nullable String embedding;

  @Option(
      names = "--embedding-pixels",
      paramLabel = "ORDER:MEAN:DIVISOR",
      description = "The ONNX file's channel order and pixel scaling. Default: rgb:127.5:127.5.")
  private @Nullable String embeddingPixels;

  @Option(
      names = "--dlib-framing",
      description = "The ONNX file takes dlib's crop, not the five-point one.")
  private boolean dlibFraming;

  @Option(
      names = "--min-face",
      paramLabel = "PIXELS",
      description = "The smallest face to look for. Default: follows the picture's size.")
  private @Nullable Integer minFace;

  static final class RecipeNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Recipe.NAMES.iterator();
    }
  }

  /** The one recipe that the options describe. */
  public Recipe recipe() {
    return recipe("auto");
  }

  /** The same, by default with the name of a gallery's own recipe. */
  Recipe recipe(Optional<Recipe> stored) {
    return recipe(stored.map(Recipe::name).orElse("auto"));
  }

  /** The same, with another name for when none was given. */
  Recipe recipe(String usualName) {
    List<Recipe> all = recipes(usualName);
    if (all.size() > 1) {
      throw new IllegalArgumentException(
          "Give one recipe and one count of components here; 'evaluate' compares several.");
    }
    return all.get(0);
  }

  /** Every recipe that was named, at every count of components. Each takes the options it has. */
  List<Recipe> recipes(String usualName) {
    if (variance != null && !components.isEmpty()) {
      throw new IllegalArgumentException("Give either --components or --variance, not both.");
    }
    List<Recipe> recipes =
        (names.isEmpty() ? List.of(usualName) : names).stream().map(Recipe::named).toList();
    recipes = apply(recipes, "aligned", aligned ? true : null, (r, on) -> r.aligned());
    recipes = apply(recipes, "variance", variance, Recipe::withVariance);
    recipes = apply(recipes, "drop-first", dropFirst, Recipe::droppingFirst);
    recipes = apply(recipes, "whiten", whiten ? true : null, (r, on) -> r.whitened());
    recipes = apply(recipes, "shrinkage", shrinkage, Recipe::withShrinkage);
    recipes = apply(recipes, "metric", metric, (r, name) -> r.withMetric(Metric.named(name)));
    recipes = apply(recipes, "neighbors", neighbors, Recipe::withNeighbors);
    recipes = apply(recipes, "size", size, (r, text) -> r.withSize(Size.parse(text)));
    recipes =
        apply(recipes, "probabilistic", probabilistic ? true : null, (r, on) -> r.probabilistic());
    recipes = apply(recipes, "embedding", embedding, RecipeOptions::withEmbedding);
    recipes =
        apply(recipes, "dlib-framing", dlibFraming ? true : null, (r, on) -> r.withDlibFraming());
    recipes =
        apply(
            recipes,
            "embedding-pixels",
            embeddingPixels,
            (r, text) -> r.withEmbeddingPixels(PixelScaling.parse(text)));
    List<Integer> counts = components.stream().flatMap(RecipeOptions::parseCounts).toList();
    if (!counts.isEmpty()) {
      Predicate<Recipe> takes = taking(recipes, "components");
      recipes =
          recipes.stream()
              .flatMap(r -> takes.test(r) ? counts.stream().map(r::withComponents) : Stream.of(r))
              .toList();
    }
    return recipes.stream().map(this::finding).toList();
  }

  private static Recipe withEmbedding(Recipe recipe, String nameOrFile) {
    return Arrays.stream(PublishedNetwork.values())
        .filter(network -> network.toString().equalsIgnoreCase(nameOrFile))
        .findFirst()
        .map(recipe::withEmbedding)
        .orElseGet(() -> recipe.withEmbedding(Path.of(nameOrFile)));
  }

  private static <T> List<Recipe> apply(
      List<Recipe> recipes, String option, @Nullable T value, BiFunction<Recipe, T, Recipe> set) {
    if (value == null) {
      return recipes;
    }
    Predicate<Recipe> takes = taking(recipes, option);
    return recipes.stream().map(r -> takes.test(r) ? set.apply(r, value) : r).toList();
  }

  /** If no recipe has the option, all are given it, so that the first one refuses it. */
  private static Predicate<Recipe> taking(List<Recipe> recipes, String option) {
    boolean none = recipes.stream().noneMatch(recipe -> recipe.accepts(option));
    return recipe -> none || recipe.accepts(option);
  }

  public Optional<Integer> minFace() {
    return Optional.ofNullable(minFace);
  }

  /** The recipe, looking for faces as small as {@code --min-face} says. */
  Recipe finding(Recipe recipe) {
    return minFace == null || !recipe.findsFaces()
        ? recipe
        : recipe.withFinder(recipe.detector().withMinFace(minFace));
  }

  /**
   * A stored recipe, ready for pictures as the options describe them: {@code --aligned} and {@code
   * --min-face} may differ from how it was made, and the other options must agree with it.
   */
  Recipe applyTo(Recipe stored, Path file) {
    Recipe given = recipe(stored.name());
    if (!(aligned ? stored.aligned() : stored).includes(given)) {
      throw new FacespaceException(
          "%s uses the recipe '%s', not '%s'. Leave those options out, or change it with 'convert'."
              .formatted(file, stored, given));
    }

    return aligned ? Probes.takingWhole(stored) : finding(stored);
  }

  public Model applyTo(Model model, Path file) {
    return model.withFinder(applyTo(model.recipe(), file)::find);
  }

  /** Opens a gallery, which the options must agree with, or makes one by them. */
  Gallery open(Path file, Console console) {
    Optional<Recipe> stored = Inputs.storedRecipe(file, console);
    stored.ifPresent(recipe -> recipe.requireNetwork(file.toString()));
    return Gallery.open(
        file, stored.isEmpty() ? recipe().requireNetwork("This recipe") : recipe(stored));
  }

  /** A count, or a range such as {@code 10..50:10}, whose step is 1 if it is left out. */
  private static Stream<Integer> parseCounts(String text) {
    Matcher range =
        Pattern.compile("(\\d{1,8})(?:(?:\\.\\.|-)(\\d{1,8})(?::([1-9]\\d{0,7}))?)?")
            .matcher(text.strip());
    if (range.matches()) {
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
      if (first <= last && (last - first) / step < MOST_COUNTS) {
        return Stream.iterate(first, count -> count <= last, count -> count + step);
      }
    }
    throw new IllegalArgumentException(
        "'components' is %s, but must be at least 1, or a range of up to %d counts such as 10..50:10."
            .formatted(text, MOST_COUNTS));
  }
}
