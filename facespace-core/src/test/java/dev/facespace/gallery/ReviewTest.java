package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.detect.Face;
import dev.facespace.gallery.Suspicion.Kind;
import dev.facespace.image.Image;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Ten draws of ten people with five news photos each, and one wrong face under the first name. The
 * people are every second one by name, and the settings were chosen on the others.
 */
class ReviewTest {
  private static final Recipe RECIPE = Recipe.auto();
  private static final long STRAY = -1;
  private static final List<List<Example>> PEOPLE = new ArrayList<>();

  @BeforeAll
  static void readPeople() {
    List<List<Labelled>> all =
        List.copyOf(
            Source.read(TestData.path("lfw/people")).stream()
                .collect(Collectors.groupingBy(Labelled::name, TreeMap::new, Collectors.toList()))
                .values());
    List<Labelled> photos =
        IntStream.range(0, all.size())
            .filter(i -> i % 2 == 1 && all.get(i).size() >= 6)
            .limit(20)
            .mapToObj(i -> all.get(i).subList(0, 6))
            .flatMap(List::stream)
            .toList();
    new Intake(RECIPE)
        .examples(photos, note -> {}).stream()
            .collect(Collectors.groupingBy(Example::name, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(own -> own.size() == 6)
            .forEach(PEOPLE::add);
  }

  /** Each draw's suspicions. The stray is made from the shuffled people and the draw's number. */
  private static List<List<Suspicion>> draws(
      BiFunction<List<List<Example>>, Integer, Appearance> stray) {
    List<List<Suspicion>> draws = new ArrayList<>();
    for (int draw = 0; draw < 10; draw++) {
      List<List<Example>> people = new ArrayList<>(PEOPLE);
      Collections.shuffle(people, new Random(draw));
      List<Example> faces = new ArrayList<>();
      people.subList(0, 10).forEach(own -> faces.addAll(own.subList(0, 5)));
      faces.add(
          new Example(new Member(STRAY, faces.get(0).name(), "", ""), stray.apply(people, draw)));
      draws.add(Review.of(faces, RECIPE.likeness()));
    }
    return draws;
  }

  private static boolean isTheStrayAlone(List<Suspicion> found, Kind kind) {
    return found.size() == 1 && found.get(0).face().id() == STRAY && found.get(0).kind() == kind;
  }

  @Test
  void aPhotoUnderTheWrongNameComesFirstAndAlone() {
    assertThat(draws((people, draw) -> people.get(1).get(5).appearance()))
        .filteredOn(found -> isTheStrayAlone(found, Kind.NEARER_TO_ANOTHER))
        .hasSizeGreaterThanOrEqualTo(9);
  }

  @Test
  void soDoesAStranger() {
    assertThat(draws((people, draw) -> people.get(10).get(0).appearance()))
        .filteredOn(found -> isTheStrayAlone(found, Kind.UNLIKE_THE_REST))
        .hasSizeGreaterThanOrEqualTo(9);
  }

  @Test
  void soDoesAPictureOfNoFace() {
    List<Path> scenes = Pictures.find(TestData.path("nonfaces"));
    assertThat(
            draws(
                (people, draw) -> {
                  Image scene = Image.read(scenes.get(draw));
                  return RECIPE.specimen(scene, Face.whole(scene)).appearance();
                }))
        .filteredOn(found -> isTheStrayAlone(found, Kind.UNLIKE_THE_REST))
        .hasSizeGreaterThanOrEqualTo(9);
  }
}
