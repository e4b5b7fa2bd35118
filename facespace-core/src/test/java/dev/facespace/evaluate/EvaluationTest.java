package dev.facespace.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.image.Size;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluationTest {
  private static final Recipe EIGENFACES = Recipe.named("eigenfaces").aligned();
  private static final Recipe FISHERFACES = Recipe.named("fisherfaces").aligned();

  @TempDir Path folder;

  private static Split split(String name) {
    return Split.given(
        Source.read(TestData.path("splits/" + name + "-train.csv")),
        Source.read(TestData.path("splits/" + name + "-test.csv")));
  }

  @Test
  void eigenfacesGiveTheTextbookCountsOnOrl() {
    Evaluation evaluation =
        Evaluation.of(
            EIGENFACES.withComponents(10),
            EIGENFACES.withComponents(40),
            EIGENFACES.withComponents(199),
            EIGENFACES.withComponents(40).droppingFirst(3));
    assertThat(evaluation.run(split("orl-5")))
        .extracting(outcome -> outcome.accuracy().count())
        .containsExactly(168L, 177L, 180L, 165L);
  }

  @ParameterizedTest
  @CsvSource({"orl-5, 0.95", "yaleb-light, 0.56"})
  void fisherfacesReachTheirTargets(String name, double target) {
    assertThat(Evaluation.of(FISHERFACES).run(split(name)).get(0).accuracy().share())
        .isGreaterThanOrEqualTo(target);
  }

  @Test
  void yalesNineDuplicatePairsAreReported() {
    Split split = Split.of(Source.read(TestData.path("yale")), Folds.leaveOneOut());
    Recipe small = EIGENFACES.withSize(new Size(40, 30));
    assertThat(Evaluation.of(small).run(split).get(0).twins()).hasSize(18);
  }

  @Test
  void noFoldSeesItsOwnTestPictures() throws IOException {
    List<Labelled> photos = Source.read(Heads.write(folder, 6, 1));
    Outcome outcome = Evaluation.of(FISHERFACES).run(Split.of(photos, Folds.leaveOneOut())).get(0);
    assertThat(outcome.rank(10)).isEqualTo(new Rate(0, 6));
    assertThat(outcome.confusions()).hasSize(6);
  }

  @Test
  void anUnreadablePictureCountsAsWrong() throws IOException {
    List<Labelled> photos = Source.read(Heads.write(folder, 3, 2));
    List<Labelled> test = List.of(photos.get(0), new Labelled(folder.resolve("gone.png"), "p0"));
    Outcome outcome = Evaluation.of(FISHERFACES).run(Split.given(photos, test)).get(0);
    assertThat(outcome.accuracy()).isEqualTo(new Rate(1, 2));
    assertThat(outcome.missed()).isEqualTo(1);
    assertThat(outcome.twins()).hasSize(1);
  }

  @Test
  void foldsAreStratifiedSeededAndKeepGroupsTogether() {
    List<Labelled> photos =
        IntStream.range(0, 30)
            .mapToObj(i -> new Labelled(Path.of("" + i), "n" + i / 10, Map.of("who", "w" + i % 6)))
            .toList();
    int[] folds = Folds.stratified(5, 1).assign(photos);
    assertThat(Arrays.copyOf(folds, 10)).containsExactlyInAnyOrder(0, 0, 1, 1, 2, 2, 3, 3, 4, 4);
    assertThat(folds)
        .isEqualTo(Folds.stratified(5, 1).assign(photos))
        .isNotEqualTo(Folds.stratified(5, 2).assign(photos));
    int[] grouped = Folds.groupedBy("Who", 3, 1).assign(photos);
    assertThat(IntStream.range(0, 24)).allMatch(i -> grouped[i] == grouped[i + 6]);
    assertThat(grouped).containsOnly(0, 1, 2);
  }

  @Test
  void theIntervalIsWilsons() {
    Rate rate = new Rate(177, 200);
    assertThat(rate.low()).isCloseTo(0.83336, within(1e-4));
    assertThat(rate.high()).isCloseTo(0.92213, within(1e-4));
  }

  @Test
  void aFoldsThresholdComesFromTheOtherFolds() {
    Roc roc =
        new Roc(
            List.of(
                new Roc.Score(1, Roc.Kind.STRANGER, 0),
                new Roc.Score(2, Roc.Kind.RIGHT, 0),
                new Roc.Score(3, Roc.Kind.STRANGER, 1),
                new Roc.Score(4, Roc.Kind.RIGHT, 1)));
    assertThat(roc.at(0.01)).isEqualTo(new Roc.Passed(new Rate(1, 2), new Rate(1, 2)));
    assertThat(roc.accuracy()).isEqualTo(new Rate(2, 4));
    assertThat(roc.equalErrorRate()).isEqualTo(0.5);
  }
}
