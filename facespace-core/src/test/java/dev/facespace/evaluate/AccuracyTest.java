package dev.facespace.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.HeldOutFaces;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The least share that each recipe must name rightly, with its default settings. Only pictures that
 * chose no setting tell how well a recipe does for other people; the rest guard against a change
 * for the worse.
 */
class AccuracyTest {
  private record Reading(String recipe, Path file) {}

  /** Splits of one set share their pictures, and reading those is nearly all the work. */
  private static final Map<Reading, Optional<Appearance>> READ = new ConcurrentHashMap<>();

  @AfterAll
  static void forgetThePictures() {
    READ.clear();
  }

  @ParameterizedTest(name = "{0} on {1}: {3}%")
  @CsvSource({
    "auto,        orl-5,       true,  99.5",
    "auto,        orl-1,       true,  99",
    "auto,        yaleb-light, true,  97",
    "auto,        lfw-5,       false, 99",
    "auto,        lfw-1,       false, 96",
    "local,       orl-5,       true,  98.5",
    "local,       orl-1,       true,  78",
    "local,       yaleb-light, true,  98",
    "local,       lfw-5,       false, 85",
    "objects,     coil20-4,    false, 96",
    "objects,     objects,     false, 82",
    "subspaces,   orl-5,       true,  99",
    "subspaces,   yaleb-light, true,  88"
  })
  void doesNoWorseOnThePicturesThatChoseItsSettings(
      String name, String split, boolean aligned, double percent) {
    Recipe recipe = aligned ? Recipe.named(name).aligned() : Recipe.named(name);
    assertThat(percentRight(recipe, list(split + "-train.csv"), list(split + "-test.csv")))
        .isGreaterThanOrEqualTo(percent);
  }

  /** These settings were chosen within the training lists alone. */
  @ParameterizedTest(name = "{0} on {1}: {2}%")
  @CsvSource({"expressions, smiles, 87", "subspaces, poses, 88"})
  void namesTestPicturesThatChoseNoSetting(String name, String split, double percent) {
    assertThat(
            percentRight(
                Recipe.named(name).aligned(),
                list(split + "-train.csv"),
                list(split + "-test.csv")))
        .isGreaterThanOrEqualTo(percent);
  }

  /**
   * No recipe's features or weights were chosen on CFP. Each floor is the figure for one half of
   * its people, less the sampling error of comparing two halves, and is asserted on the other half.
   */
  @ParameterizedTest(name = "{0}, {1} photos each: {2}%")
  @CsvSource({"auto, 1, 96.5", "auto, 5, 98.5", "local, 1, 54.5", "local, 5, 91"})
  void namesPeopleWhoChoseNoSetting(String name, int enrolled, double percent) {

    List<List<Path>> people = HeldOutFaces.people("cfp");
    double right =
        percentRight(
            Recipe.named(name), frontal(people, 0, enrolled), frontal(people, enrolled, 10));
    System.out.printf(Locale.ROOT, "%s on CFP, %d photos each: %.1f%%%n", name, enrolled, right);
    assertThat(right).isGreaterThanOrEqualTo(percent);
  }

  /** A person's first ten photos are frontal. */
  private static List<Labelled> frontal(List<List<Path>> people, int from, int to) {
    return people.stream()
        .flatMap(own -> own.subList(from, to).stream())
        .map(file -> new Labelled(file, file.getParent().getFileName().toString()))
        .toList();
  }

  private static double percentRight(Recipe recipe, List<Labelled> training, List<Labelled> test) {
    Split found = Split.given(withFaces(recipe, training), withFaces(recipe, test));
    List<Appearance> faces =
        found.photos().stream().map(photo -> face(recipe, photo).orElseThrow()).toList();

    long right = Evaluation.of(recipe).run(found, faces).get(0).accuracy().count();

    return 100.0 * right / test.size();
  }

  /** One split of so few people says little, so each of them is tested, five at a time. */
  @Test
  void subspacesNamesThePosesOfPeopleLeftOutOfTraining() {
    Recipe recipe = Recipe.named("subspaces").aligned();
    List<Labelled> photos =
        Stream.of("poses-train.csv", "poses-test.csv")
            .flatMap(file -> list(file).stream())
            .map(AccuracyTest::withPerson)
            .toList();
    Split split = Split.of(photos, Folds.groupedBy("person", 4, 1));

    long right = Evaluation.of(recipe).run(split).get(0).accuracy().count();

    assertThat(100.0 * right / photos.size()).isGreaterThanOrEqualTo(88);
  }

  private static Labelled withPerson(Labelled photo) {
    String person = photo.file().getFileName().toString().split("_", -1)[0];
    return new Labelled(photo.file(), photo.name(), Map.of("person", person));
  }

  private static List<Labelled> list(String file) {
    return Source.read(TestData.path("splits/" + file));
  }

  private static List<Labelled> withFaces(Recipe recipe, List<Labelled> photos) {
    Parallel.forEach(photos.size(), i -> face(recipe, photos.get(i)));
    return photos.stream().filter(photo -> face(recipe, photo).isPresent()).toList();
  }

  private static Optional<Appearance> face(Recipe recipe, Labelled photo) {
    return READ.computeIfAbsent(
        new Reading(recipe.toString(), photo.file()),
        reading -> {
          Image picture = Image.read(reading.file());
          return MainFace.likeliest(recipe.find(picture), picture.size())
              .map(face -> recipe.specimen(picture, face).appearance());
        });
  }
}
