package dev.facespace.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.facespace.data.Labelled;
import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.model.TrainingSet;
import dev.facespace.testing.Heads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every recipe promises. */
class RecipeContractTest {
  private static final int[] TWELVE_PEOPLE = {5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5};

  @TempDir Path folder;

  static Stream<Recipe> recipes() {
    Stream<Recipe> variations =
        Stream.of(
            Recipe.named("fisherfaces").withShrinkage(0),
            Recipe.named("eigenfaces").withMetric(Metric.MAHALANOBIS),
            Recipe.named("eigenfaces").withMetric(Metric.CHI_SQUARE).whitened(),
            Recipe.named("subspaces").probabilistic());
    return Stream.concat(Recipe.NAMES.stream().map(Recipe::named), variations).map(Recipe::aligned);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void lopsidedGalleriesNameTheirOwnPhotos(Recipe recipe) {
    for (int[] counts : new int[][] {{2, 1, 1, 1, 1}, {1, 1, 1}, {3}, {1}, {2, 2}, TWELVE_PEOPLE}) {
      List<Example> examples = Heads.examples(recipe, counts);
      assertNamesItsOwn(recipe.fit(examples), examples);
    }
  }

  /**
   * A large gallery knows its very own pictures by their fingerprints, so these are retouched a
   * little.
   */
  @ParameterizedTest
  @MethodSource("recipes")
  void aLargeGalleryNamesCopiesOfItsPhotos(Recipe recipe) {
    List<Example> examples = Heads.examples(recipe, TWELVE_PEOPLE);
    List<Example> copies = new ArrayList<>();
    for (int i = 0; i < examples.size(); i++) {
      Image photo = Heads.picture(i / 5, i % 5);
      byte[] pixels = photo.pixels();
      int middle = (pixels.length + photo.width()) / 2;
      IntStream.range(middle, middle + 8)
          .forEach(at -> pixels[at] = (byte) Math.min(255, (pixels[at] & 0xff) + 24));
      Appearance copy =
          recipe.specimens(Image.grey(photo.width(), photo.height(), pixels)).get(0).appearance();
      assertThat(copy.thumbnail()).isNotEqualTo(examples.get(i).appearance().thumbnail());
      copies.add(new Example(examples.get(i).member(), copy));
    }
    assertNamesItsOwn(recipe.fit(examples), copies);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void duplicatedPhotosAreHarmless(Recipe recipe) {
    List<Example> examples = new ArrayList<>(Heads.examples(recipe, 1, 1, 2));
    examples.addAll(List.copyOf(examples));
    assertNamesItsOwn(recipe.fit(examples), examples);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void sizesAndColoursMayBeMixed(Recipe recipe) {
    List<Image> pictures =
        List.of(
            Heads.picture(0, 0).toRgb(),
            Heads.picture(1, 0).toGrey().resize(new Size(40, 50)),
            Heads.picture(2, 0).toRgb().resize(new Size(200, 260)));
    List<Example> examples = new ArrayList<>();
    for (Image picture : pictures) {
      Labelled photo = new Labelled(Path.of("x"), "José 张伟 " + examples.size());
      examples.add(Example.of(0, photo, recipe.specimens(picture).get(0).appearance()));
    }
    assertNamesItsOwn(recipe.fit(examples), examples);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void neitherOrderNorSavingChangesAnAnswer(Recipe recipe) {
    for (int[] counts : new int[][] {{2, 3}, TWELVE_PEOPLE}) {
      List<Example> examples = new ArrayList<>(Heads.examples(recipe, counts));
      List<Specimen> probes = List.of(Heads.specimen(recipe, 1, 9), Heads.specimen(recipe, 50, 0));
      Model model = recipe.fit(examples);
      List<Identification> answers = model.identify(probes, Query.DEFAULT);
      Collections.shuffle(examples, new Random(1));
      assertThat(recipe.fit(examples).identify(probes, Query.DEFAULT)).isEqualTo(answers);
      model.save(folder.resolve("m"));
      assertThat(Model.load(folder.resolve("m")).identify(probes, Query.DEFAULT))
          .isEqualTo(answers);
    }
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void featurelessPicturesGetFiniteScoresAndNoName(Recipe recipe) {
    Model model = recipe.fit(Heads.examples(recipe, TWELVE_PEOPLE));
    byte[] white = new byte[64 * 64];
    Arrays.fill(white, (byte) 255);
    byte[] noise = new byte[64 * 64];
    new Random(1).nextBytes(noise);
    for (Image picture :
        List.of(
            Image.grey(8, 8, new byte[64]), Image.grey(64, 64, white), Image.grey(64, 64, noise))) {
      Identification found = model.identify(picture).get(0);
      assertThat(found.candidates()).hasSize(3).allMatch(one -> Double.isFinite(one.score()));
      assertThat(found.verdict())
          .isEqualTo(recipe.name().equals("objects") ? Verdict.KNOWN : Verdict.NOT_A_FACE);
    }
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void aFoldAnswersAsAModelFittedWithoutItsProbes(Recipe recipe) {
    List<Example> examples = Heads.examples(recipe, 4, 4, 4, 4, 4);
    int[] training = IntStream.range(0, 20).filter(i -> i % 4 != 0).toArray();
    List<Candidate> heldOut =
        new TrainingSet(recipe, examples).rankHeldOut(recipe, training, new int[] {8}, 1).get(0);
    Model model = recipe.fit(Arrays.stream(training).mapToObj(examples::get).toList());
    Candidate direct = model.identify(Heads.picture(2, 0)).get(0).candidates().get(0);
    assertThat(heldOut.get(0).name()).isEqualTo(direct.name());
    assertThat(heldOut.get(0).score()).isCloseTo(direct.score(), withinPercentage(0.5));
  }

  private static void assertNamesItsOwn(Model model, List<Example> examples) {
    Face anywhere = new Face(new Box(0, 0, 1, 1), 1, List.of());
    List<Identification> answers =
        model.identify(
            Collections.nCopies(examples.size(), anywhere),
            examples.stream().map(Example::appearance).toList(),
            Query.DEFAULT);
    assertThat(answers.stream().map(one -> one.name().orElse(one.verdict().toString())))
        .isEqualTo(examples.stream().map(Example::name).toList());
    for (Identification one : answers) {
      assertThat(one.candidates()).allMatch(candidate -> Double.isFinite(candidate.score()));
      assertThat(one.candidates().stream().map(Candidate::name)).doesNotHaveDuplicates();
    }
    assertThat(Arrays.stream(model.eigenvalues())).allMatch(Double::isFinite);
  }
}
