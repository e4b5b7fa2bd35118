package dev.facespace.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.linalg.Matrix;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.testing.Heads;
import dev.facespace.testing.HeldOutFaces;
import dev.facespace.testing.TestData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Templates that have been through the caller's database. */
class TemplatesTest {
  private static final Recipe LOCAL = Recipe.named("local").aligned();

  private static Template head(Recipe recipe, int person, int shot) {
    return Template.fromBytes(recipe.likeness().template(Heads.picture(person, shot)).toBytes());
  }

  private static Recipe resNet() {
    TestData.networks();
    return Recipe.auto();
  }

  private static List<Template> templates(Recipe recipe, List<HeldOutFaces.Shot> shots) {
    Likeness likeness = recipe.likeness();
    Matrix vectors =
        likeness.signatures(shots.stream().map(HeldOutFaces.Shot::appearance).toList());
    return IntStream.range(0, shots.size())
        .mapToObj(i -> Template.of(likeness.network(), vectors.row(i)))
        .toList();
  }

  /** Users' databases hold these names, so a change to one is a change of format. */
  @Test
  void theNetworksNamesStay() {
    assertThat(Recipe.auto().withEmbedding(PublishedNetwork.RESNET).likeness().network())
        .isEqualTo("resnet-193e2c3a")
        .isEqualTo(resNet().likeness().network());
    assertThat(Recipe.auto().withEmbedding(PublishedNetwork.SFACE).likeness().network())
        .isEqualTo("sface-675a95cf");
  }

  @Test
  void theStoredFormStaysAndDamageIsRefused() {
    byte[] stored = HexFormat.of().parseHex("46535431010000006e080000009a99193fcdcc4cbffe57f80e");
    Template template = Template.of("n", new float[] {0.6f, -0.8f});
    assertThat(template.toBytes()).isEqualTo(stored);
    assertThat(Template.fromBytes(stored)).isEqualTo(template);
    for (int at = 0; at < stored.length; at++) {
      byte[] changed = stored.clone();
      changed[at] ^= 4;
      for (byte[] damaged : List.of(changed, Arrays.copyOf(stored, at))) {
        assertThatThrownBy(() -> Template.fromBytes(damaged))
            .isInstanceOf(FacespaceException.class);
      }
    }
  }

  @Test
  void verifyingTemplatesGivesTheVerdictOfThePictures() {
    Verification direct =
        LOCAL
            .likeness()
            .verify(
                Heads.specimen(LOCAL, 0, 1).appearance(),
                List.of(Heads.specimen(LOCAL, 0, 0).appearance()),
                0.01);
    Verification stored =
        LOCAL.likeness().verify(head(LOCAL, 0, 1), List.of(head(LOCAL, 0, 0)), 0.01);
    assertThat(stored.score()).isCloseTo(direct.score(), within(1e-6));
    assertThat(stored.strangerChance() / direct.strangerChance()).isCloseTo(1, within(1e-3));
  }

  @Test
  void templatesOfOtherSettingsAreRefusedEverywhere() {
    Template own = head(LOCAL, 0, 0);
    Template other = Template.of(Recipe.named("eigenfaces").likeness().network(), own.vector());
    Likeness likeness = LOCAL.likeness();
    for (Runnable call :
        List.<Runnable>of(
            () -> likeness.verify(other, List.of(own), 0.01),
            () -> likeness.verify(own, List.of(own, other), 0.01),
            () -> likeness.roster(Map.of(1, List.of(other))),
            () -> likeness.roster(Map.of(1, List.of(own))).identify(other, Query.DEFAULT))) {
      assertThatThrownBy(call::run)
          .isInstanceOf(FacespaceException.class)
          .hasMessageContainingAll(own.network(), other.network());
    }
  }

  @Test
  void aRosterAnswersWithTheCallersKeysAndAnEmptyOneWithNobody() {
    Template face = head(LOCAL, 1, 0);
    Map<Long, List<Template>> people =
        new TreeMap<>(
            Map.of(
                3L,
                List.of(),
                7L,
                List.of(head(LOCAL, 0, 0)),
                9L,
                List.of(head(LOCAL, 1, 1), face)));
    Roster.Answer<Long> answer = LOCAL.likeness().roster(people).identify(face, Query.DEFAULT);
    assertThat(answer.person()).contains(9L);
    assertThat(answer.candidates()).extracting(Roster.Match::person).containsExactly(9L, 7L);
    assertThat(LOCAL.likeness().roster(Map.of()).identify(face, Query.DEFAULT).person()).isEmpty();
  }

  @Test
  void inOnePictureAPersonIsTheLikeliestFaceAlone() {
    Template ada = head(LOCAL, 0, 0);
    Roster<String> roster = LOCAL.likeness().roster(Map.of("Ada", List.of(ada)));
    Template lookAlike = head(LOCAL, 0, 1);
    Query lenient = Query.DEFAULT.withFalseAcceptRate(0.999);
    assertThat(roster.identify(lookAlike, lenient).person()).contains("Ada");
    assertThat(roster.identifyInOnePicture(List.of(lookAlike, ada), lenient))
        .extracting(Roster.Answer::person)
        .containsExactly(Optional.empty(), Optional.of("Ada"));
  }

  @Test
  void aPictureWithNoFaceOrNoSubjectHasItsType() {
    Image picture = Heads.picture(0, 0);
    List<Face> two =
        List.of(
            new Face(new Box(0, 0, 9, 9), 1, List.of()),
            new Face(new Box(50, 0, 9, 9), 1, List.of()));
    assertThatThrownBy(() -> LOCAL.withFinder(any -> List.of()).likeness().template(picture))
        .isInstanceOf(NoFaceException.class);
    assertThatThrownBy(() -> LOCAL.withFinder(any -> two).likeness().template(picture))
        .isInstanceOf(SeveralFacesException.class);
  }

  /** Twice the rate allows for chance, and for the few children who are in the set twice. */
  @ParameterizedTest
  @ValueSource(strings = {"age-01-03", "age-04-12"})
  void fewChildrenAreTakenForTheChildrenOfARoster(String group) {
    Recipe recipe = resNet();
    List<Template> children =
        new ArrayList<>(templates(recipe, HeldOutFaces.utk(recipe, group, 100)));
    long named = 0;
    long tried = 0;
    for (int round = 0; round < 20; round++) {
      Collections.shuffle(children, new Random(round));
      Roster<Integer> roster =
          recipe
              .likeness()
              .roster(
                  IntStream.range(0, 4)
                      .boxed()
                      .collect(Collectors.toMap(i -> i, i -> List.of(children.get(i)))));
      List<Template> others = children.subList(4, children.size());
      named +=
          others.stream()
              .filter(child -> roster.identify(child, Query.DEFAULT).person().isPresent())
              .count();
      tried += others.size();
    }
    assertThat(100.0 * named / tried).isLessThan(2);
  }
}
