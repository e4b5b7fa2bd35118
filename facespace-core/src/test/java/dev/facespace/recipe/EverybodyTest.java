package dev.facespace.recipe;

import static dev.facespace.testing.HeldOutFaces.changed;
import static dev.facespace.testing.HeldOutFaces.named;
import static dev.facespace.testing.HeldOutFaces.namedRightly;
import static dev.facespace.testing.HeldOutFaces.people;
import static dev.facespace.testing.HeldOutFaces.read;
import static dev.facespace.testing.HeldOutFaces.second;
import static dev.facespace.testing.HeldOutFaces.utk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Pictures;
import dev.facespace.detect.BlazeFace;
import dev.facespace.detect.FaceFinder;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.testing.HeldOutFaces;
import dev.facespace.testing.HeldOutFaces.Shot;
import dev.facespace.testing.RememberingFinder;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Verdicts on children, relatives and poor pictures, at the default rate. Prints the figures of
 * docs/strangers.md.
 */
class EverybodyTest {
  private static final FaceFinder BLAZEFACE = new RememberingFinder(BlazeFace.standard());
  private static final Map<String, Recipe> RECIPES =
      Map.of(
          "default",
          Recipe.auto(),
          "blazeface",
          Recipe.auto().withFinder(BLAZEFACE),
          "no network",
          Recipe.named("local").withFinder(BLAZEFACE));
  private static final Recipe AUTO = RECIPES.get("default");

  private final Random random = new Random(1);

  private <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** The mean over some random galleries, which is printed. */
  private static double mean(String what, int draws, DoubleSupplier draw) {
    double mean = DoubleStream.generate(draw).limit(draws).average().orElseThrow();
    System.out.printf(Locale.ROOT, "%s: %.1f%%%n", what, mean);
    return mean;
  }

  private static List<Shot> adults(Recipe recipe) {
    return read(recipe, Pictures.find(TestData.path("lfw/strangers")).subList(0, 200));
  }

  /** The first ten photos of people in LFW who have so many. */
  private static List<List<Shot>> regulars(Recipe recipe) {
    return people("lfw/people").stream()
        .filter(own -> own.size() >= 10)
        .limit(40)
        .map(own -> read(recipe, own.subList(0, 10)))
        .toList();
  }

  private static List<Example> enrolled(List<List<Shot>> people, int each) {
    return people.stream()
        .flatMap(own -> own.stream().limit(each))
        .map(shot -> shot.as(shot.person()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static List<Shot> rest(List<List<Shot>> people, int each) {
    return people.stream().flatMap(own -> own.stream().skip(each)).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "blazeface", "no network"})
  void fewStrangersAreNamedWhenTwoOfFourEnrolledAreOfTheirKind(String name) {
    Recipe recipe = RECIPES.get(name);
    for (String group :
        List.of(
            "age-01-03",
            "age-04-12",
            "age-13-19",
            "adult-asian",
            "adult-black",
            "adult-indian",
            "adult-white",
            "age-66-up")) {
      double named =
          mean(
              name + ", " + group,
              40,
              () -> {
                List<Shot> kind = shuffled(utk(recipe, group, 100));
                List<Shot> others = shuffled(adults(recipe));
                return named(
                    recipe.fit(
                        List.of(
                            kind.get(0).as("a"),
                            kind.get(1).as("b"),
                            others.get(0).as("c"),
                            others.get(1).as("d"))),
                    kind.subList(2, kind.size()));
              });
      assertThat(named).as(group).isLessThanOrEqualTo(group.equals("age-01-03") ? 1 : 3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "no network"})
  void twoToddlersAmongManyAdultsDoNotLendTheirNamesToAllToddlers(String name) {
    Recipe recipe = RECIPES.get(name);
    assertThat(
            mean(
                name + ", toddlers beside 20 adults",
                5,
                () -> {
                  List<Shot> toddlers = shuffled(utk(recipe, "age-01-03", 100));
                  List<Example> faces = enrolled(shuffled(regulars(recipe)).subList(0, 20), 5);
                  faces.addAll(List.of(toddlers.get(0).as("a"), toddlers.get(1).as("b")));
                  return named(recipe.fit(faces), toddlers.subList(2, toddlers.size()));
                }))
        .isLessThanOrEqualTo(5);
  }

  @Test
  void theNameOfOneFaceInAFamilyPhotoGoesToNoOther() {
    List<Path> files =
        new ArrayList<>(
            second(Pictures.find(TestData.path("wider"))).stream()
                .filter(file -> file.toString().contains("Family"))
                .toList());
    files.add(TestData.path("groups/2007_007763.jpg"));
    int pairs = 0;
    int alone = 0;
    for (List<Specimen> faces : Parallel.map(files, file -> AUTO.specimens(Image.read(file)))) {
      for (Specimen one : faces.subList(0, Math.min(7, faces.size()))) {
        Model model =
            AUTO.fit(List.of(new Example(new Member(0, "Ada", "", ""), one.appearance())));
        assertThat(model.identifyInOnePicture(faces, Query.DEFAULT))
            .filteredOn(answer -> answer.name().isPresent())
            .extracting(Identification::face)
            .containsExactly(one.face());
        pairs += faces.size() - 1;
        alone +=
            (int)
                    model.identify(faces, Query.DEFAULT).stream()
                        .filter(answer -> answer.name().isPresent())
                        .count()
                - 1;
      }
    }
    System.out.printf(
        Locale.ROOT, "relatives, each cut out alone: %.1f%% of %d%n", 100.0 * alone / pairs, pairs);
  }

  @Test
  void bothFacesOfAMirrorOrACollageKeepTheName() {
    List<List<Shot>> people = regulars(AUTO).subList(0, 12);
    Model model = AUTO.fit(enrolled(people, 5));
    int mirrors = 0;
    int collages = 0;
    for (List<Shot> own : people) {
      Image photo = Image.read(own.get(5).file());
      mirrors += namedTwice(model, photo, photo.mirrored()) ? 1 : 0;
      collages += namedTwice(model, photo, Image.read(own.get(6).file())) ? 1 : 0;
    }
    System.out.printf("both named, of 12: %d mirrors, %d collages%n", mirrors, collages);
    assertThat(mirrors).isGreaterThanOrEqualTo(10);
    assertThat(collages).isGreaterThanOrEqualTo(9);
  }

  private static boolean namedTwice(Model model, Image left, Image right) {
    Image both =
        Canvas.blank(new Size(500, 250), Canvas.BLACK)
            .draw(left, 0, 0)
            .draw(right, 250, 0)
            .toImage();
    return model.identify(both).stream().filter(answer -> answer.name().isPresent()).count() == 2;
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "no network"})
  void fewMaskedStrangersAreNamedAfterMaskedPhotosAreEnrolled(String name) {
    Recipe recipe = RECIPES.get(name);
    List<Shot> strangers = changed(recipe, adults(recipe), HeldOutFaces::masked);
    assertThat(
            mean(
                name + ", masked",
                8,
                () -> {
                  List<List<Shot>> people = shuffled(regulars(recipe)).subList(0, 12);
                  List<Example> faces = enrolled(people, 4);
                  changed(
                          recipe,
                          people.stream().map(own -> own.get(5)).toList(),
                          HeldOutFaces::masked)
                      .forEach(shot -> faces.add(shot.as(shot.person())));
                  return named(recipe.fit(faces), strangers);
                }))
        .isLessThanOrEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "no network"})
  void burstsOfNearCopiesLetNoMoreStrangersIn(String name) {
    Recipe recipe = RECIPES.get(name);
    List<Shot> firsts = regulars(recipe).stream().limit(12).map(own -> own.get(0)).toList();
    List<Example> faces = new ArrayList<>();
    for (int frame = 0; frame < 20; frame++) {
      Affine shake =
          Affine.rotation((frame - 10) / 300.0).then(Affine.translation(frame % 3, frame % 4));
      changed(recipe, firsts, (photo, face) -> photo.warp(shake, photo.size()))
          .forEach(shot -> faces.add(shot.as(shot.person())));
    }
    assertThat(mean(name + ", bursts", 1, () -> named(recipe.fit(faces), adults(recipe))))
        .isLessThanOrEqualTo(3);
  }

  @Test
  void aSecondNameOfOnePersonCostsTheOthersNothing() {
    assertThat(
            mean(
                "others named beside a second name",
                8,
                () -> {
                  List<List<Shot>> people = shuffled(regulars(AUTO)).subList(0, 12);
                  List<Example> faces = enrolled(people, 5);
                  shuffled(people.get(0))
                      .subList(0, 5)
                      .forEach(shot -> faces.add(shot.as("again")));
                  return namedRightly(AUTO.fit(faces), rest(people.subList(1, 12), 5));
                }))
        .isGreaterThanOrEqualTo(92);
  }

  @Test
  void aSecondNameDoesNotWreckALearntTail() {
    Recipe recipe = Recipe.named("local").aligned();
    List<List<Shot>> people =
        people("orl").stream().limit(12).map(own -> read(recipe, own)).toList();
    List<Example> faces = enrolled(people, 5);
    List<Shot> probes = rest(people.subList(1, 12), 5);
    double before = namedRightly(recipe.fit(faces), probes);
    people.get(0).subList(5, 10).forEach(shot -> faces.add(shot.as("again")));

    assertThat(before).isGreaterThan(60);
    assertThat(namedRightly(recipe.fit(faces), probes)).isGreaterThan(before - 10);
  }

  @Test
  void strangersWhoAreEnrolledPeopleOrOneFaceWreckNothing() {
    List<List<Shot>> people = regulars(AUTO).subList(0, 12);
    List<Shot> known = rest(people, 5);
    Model muddled =
        AUTO.fit(
            enrolled(people, 5),
            Stream.concat(known.stream(), adults(AUTO).stream().limit(60))
                .map(Shot::appearance)
                .toList());
    Model repeated =
        AUTO.fit(
            enrolled(people, 5),
            Collections.nCopies(500, utk(AUTO, "age-01-03", 1).get(0).appearance()));

    assertThat(namedRightly(muddled, known))
        .isGreaterThan(namedRightly(AUTO.fit(enrolled(people, 5)), known) - 2);
    assertThat(named(repeated, adults(AUTO))).isLessThanOrEqualTo(3);
  }

  @Test
  void withNoNetworkFortyPeopleAreNamedAsOftenAsByTheFirstRelease() {
    Recipe recipe = RECIPES.get("no network");
    Model model = recipe.fit(enrolled(regulars(recipe), 5));

    assertThat(
            mean(
                "no network, 40 people, named",
                1,
                () -> namedRightly(model, rest(regulars(recipe), 5))))
        .isGreaterThanOrEqualTo(38);
    assertThat(mean("no network, 40 people, strangers", 1, () -> named(model, adults(recipe))))
        .isLessThanOrEqualTo(2);
  }
}
