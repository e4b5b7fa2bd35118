package dev.facespace.recipe;

import static dev.facespace.testing.HeldOutFaces.identify;
import static dev.facespace.testing.HeldOutFaces.named;
import static dev.facespace.testing.HeldOutFaces.namedRightly;
import static dev.facespace.testing.HeldOutFaces.people;
import static dev.facespace.testing.HeldOutFaces.read;
import static dev.facespace.testing.HeldOutFaces.second;
import static dev.facespace.testing.HeldOutFaces.utk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Pictures;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.network.PixelScaling;
import dev.facespace.testing.HeldOutFaces;
import dev.facespace.testing.HeldOutFaces.Shot;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * CFP's people, enrolled by each of three sets of three frontal photos. Prints the figures of
 * docs/strangers.md.
 */
class ProfilesTest {
  private static Recipe mobileFaceNet() {
    return Recipe.auto()
        .withEmbedding(TestData.networks().resolve("fr_feature.onnx"))
        .withEmbeddingPixels(PixelScaling.parse("bgr:127.5:127.5"));
  }

  @ParameterizedTest
  @CsvSource({"resnet,97,45", "mobilefacenet,98.5,55"})
  void frontalPhotosAndProfilesAreNamed(String network, double leastFrontal, double leastProfiles) {
    Recipe recipe = network.equals("resnet") ? Recipe.auto() : mobileFaceNet();
    // Nothing that is built in was fitted to a user's network, so it may see everybody.
    List<List<Path>> people =
        network.equals("resnet") ? people("cfp") : HeldOutFaces.allPeople("cfp").subList(0, 100);
    List<Shot> profiles = read(recipe, photos(people, 10, 14));
    double frontal = 0;
    double inProfile = 0;
    double strangers = 0;
    for (int first = 0; first < 9; first += 3) {
      Model fitted =
          recipe.fit(
              read(recipe, photos(people, first, first + 3)).stream()
                  .map(shot -> shot.as(shot.person()))
                  .toList());
      Model model = ModelFile.fromBytes(ModelFile.toBytes(fitted), "A copy", Recipe.NO_PARTS);
      List<Path> others =
          Stream.concat(photos(people, 0, first).stream(), photos(people, first + 3, 10).stream())
              .toList();
      frontal += namedRightly(model, read(recipe, others)) / 3;
      inProfile += namedRightly(model, profiles) * profiles.size() / (4 * people.size()) / 3;
      strangers +=
          named(model, read(recipe, Pictures.find(TestData.path("lfw/strangers")).subList(0, 200)))
              / 3;
      assertThat(identify(model, profiles))
          .noneMatch(answer -> answer.verdict() == Verdict.NOT_A_FACE);
    }

    System.out.printf(
        Locale.ROOT,
        "%s: frontal %.1f%%, profiles %.1f%%, strangers %.1f%%; %d of %d profiles found%n",
        network,
        frontal,
        inProfile,
        strangers,
        profiles.size(),
        4 * people.size());
    assertThat(frontal).isGreaterThanOrEqualTo(leastFrontal);
    assertThat(inProfile).isGreaterThanOrEqualTo(leastProfiles);
    assertThat(strangers).isLessThanOrEqualTo(2);
    assertThat(profiles).hasSizeGreaterThanOrEqualTo((int) (0.97 * 4 * people.size()));
  }

  /** Each person has ten frontal photos and then four profiles. */
  private static List<Path> photos(List<List<Path>> people, int from, int to) {
    return people.stream().flatMap(own -> own.subList(from, to).stream()).toList();
  }

  @Test
  void strangersTeachAUsersNetworkThatToddlersLookAlike() {
    Recipe recipe = mobileFaceNet();
    List<Shot> toddlers = utk(recipe, "age-01-03", 160);
    List<Example> enrolled = List.of(toddlers.get(0).as("a"), toddlers.get(1).as("b"));
    List<Shot> rest = toddlers.subList(2, toddlers.size());
    List<Shot> probes = second(rest);
    List<Appearance> given =
        Stream.concat(
                rest.stream().filter(shot -> !probes.contains(shot)),
                utk(recipe, "adult-white", 160).stream())
            .map(Shot::appearance)
            .toList();

    assertThat(recipe.fit(enrolled).notes()).anyMatch(note -> note.contains("give strangers"));
    assertThat(named(recipe.fit(enrolled), probes)).isGreaterThan(20);
    assertThat(named(recipe.fit(enrolled, given), probes)).isLessThanOrEqualTo(5);
  }
}
