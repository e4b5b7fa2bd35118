package dev.facespace.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Pair;
import dev.facespace.data.Pairs;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.detect.Face;
import dev.facespace.evaluate.Acceptance;
import dev.facespace.evaluate.Evaluation;
import dev.facespace.evaluate.PairTrials;
import dev.facespace.evaluate.Roc;
import dev.facespace.evaluate.Split;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Verdicts on real faces. None of these strangers played a part in fitting a constant. */
class StrangersTest {

  @ParameterizedTest
  @ValueSource(strings = {"auto", "local", "fisherfaces", "eigenfaces"})
  void fewStrangersAndNoNonFaceGetANameOnOrl(String name) {
    Recipe recipe = Recipe.named(name).aligned();
    List<Example> all =
        new Intake(recipe).examples(Source.read(TestData.path("orl")), Intake.Listener.STRICT);
    List<String> names = all.stream().map(Example::name).distinct().sorted().toList();
    // The constants come from the people at even places in this order.
    List<String> strangers = IntStream.range(0, 20).mapToObj(i -> names.get(2 * i + 1)).toList();
    List<String> known = names.stream().filter(one -> !strangers.contains(one)).toList();
    List<Specimen> scenes =
        Parallel.map(
            Pictures.find(TestData.path("nonfaces")), f -> recipe.specimens(Image.read(f)).get(0));
    for (int people : new int[] {1, 3, 20}) {
      for (int photos : new int[] {1, 5}) {
        Model model =
            recipe.fit(
                known.subList(0, people).stream()
                    .flatMap(one -> facesOf(all, List.of(one)).stream().limit(photos))
                    .toList());
        assertThat(named(model, facesOf(all, strangers)))
            .as("%d × %d", people, photos)
            .isLessThanOrEqualTo(4);
        assertThat(model.identify(scenes, Query.DEFAULT)).allMatch(one -> one.name().isEmpty());
        if (name.equals("auto")) {
          assertThat(named(model, facesOf(all, known.subList(0, people))))
              .isGreaterThanOrEqualTo(8L * people);
        }
      }
    }
  }

  private static List<Example> facesOf(List<Example> all, List<String> names) {
    return all.stream().filter(face -> names.contains(face.name())).toList();
  }

  private static long named(Model model, List<Example> faces) {
    List<Appearance> probes = faces.stream().map(Example::appearance).toList();
    List<Face> whole =
        probes.stream().map(one -> new Face(Box.of(one.size()), 1, List.of())).toList();
    return model.identify(whole, probes, Query.DEFAULT).stream()
        .filter(one -> one.name().isPresent())
        .count();
  }

  @Test
  void theDefaultRecipeHoldsItsRateOnNewsPhotos() {
    Split split =
        Split.given(
            Source.read(TestData.path("splits/lfw-5-train.csv")),
            Source.read(TestData.path("splits/lfw-5-test.csv")));
    List<Path> strangers = Pictures.find(TestData.path("lfw/strangers"));
    Acceptance measured =
        Evaluation.of(Recipe.auto()).run(split, strangers, 0.01, note -> {}).acceptances().get(0);
    assertThat(measured.verdicts().strangers().share()).isLessThanOrEqualTo(0.02);
    assertThat(measured.verdicts().genuine().share()).isGreaterThanOrEqualTo(0.9);
    // A score of 1 is a stranger's chance of 10%.
    assertThat(
            measured.scores().stream()
                .filter(s -> s.kind() == Roc.Kind.STRANGER && s.value() >= 1)
                .count())
        .isGreaterThan(measured.verdicts().strangers().count())
        .isLessThanOrEqualTo(70L);
  }

  @Test
  void theDefaultRecipeVerifiesPairsOfNewsPhotos() {
    List<Pair> pairs = Pairs.read(TestData.path("lfw/pairs.txt"), TestData.path("lfw/people"));
    Acceptance measured = PairTrials.run(List.of(Recipe.auto()), pairs, 0.01, note -> {}).get(0);
    assertThat(measured.roc().accuracy().share()).isGreaterThanOrEqualTo(0.985);
    assertThat(measured.verdicts().strangers().share()).isLessThanOrEqualTo(0.02);
  }

  @Test
  void theUsersOwnStrangersSetTheThresholdsOfASmallGallery() {
    Recipe recipe = Recipe.named("fisherfaces").aligned();
    List<Example> all =
        new Intake(recipe).examples(Source.read(TestData.path("orl")), Intake.Listener.STRICT);
    List<Example> enrolled = IntStream.range(0, 15).mapToObj(i -> all.get(2 * i)).toList();
    List<Example> theirOthers = IntStream.range(0, 15).mapToObj(i -> all.get(2 * i + 1)).toList();
    List<Appearance> given = all.subList(30, 230).stream().map(Example::appearance).toList();
    Model told = recipe.fit(enrolled, given);
    assertThat(told.thresholds()).contains("200 strangers");
    assertThat(named(told, theirOthers)).isGreaterThan(named(recipe.fit(enrolled), theirOthers));
    assertThat(named(told, all.subList(230, 400))).isLessThanOrEqualTo(3);
  }
}
