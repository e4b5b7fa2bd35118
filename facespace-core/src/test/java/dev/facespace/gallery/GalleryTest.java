package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class GalleryTest {
  public static final Recipe RECIPE = Recipe.named("fisherfaces").aligned();

  @TempDir Path folder;

  public static List<NewFace> faces(int firstPerson, int people, int shots) {
    return IntStream.range(firstPerson * shots, (firstPerson + people) * shots)
        .mapToObj(i -> face("p" + i / shots, i / shots, i % shots))
        .toList();
  }

  static NewFace face(String name, int person, int shot) {
    return new NewFace(name, Heads.specimen(RECIPE, person, shot), person + "-" + shot + ".png");
  }

  /** The answers for some new pictures, without the faces' numbers, which follow enrolment. */
  public static String answers(Model model) {
    return Stream.of(0, 1, 2, 90)
        .map(person -> model.identify(Heads.picture(person, 20)).get(0))
        .map(
            one ->
                one.verdict()
                    + " "
                    + one.strangerChance()
                    + one.candidates().stream()
                        .map(c -> c.name() + c.score() + c.nearest().source())
                        .toList())
        .collect(Collectors.joining("\n"));
  }

  private Gallery open(String name) {
    return Gallery.open(folder.resolve(name), RECIPE);
  }

  @Test
  void answersFollowTheContentsAndNotTheHistory() {
    try (Gallery worn = open("worn");
        Gallery fresh = open("fresh")) {
      fresh.enroll(faces(0, 20, 3));
      worn.enroll(faces(6, 16, 3));
      String before = answers(worn.model());
      worn.enroll(List.of(face("typo", 0, 2), face("p3", 0, 1), face("also p0", 0, 1)));
      worn.enroll(faces(1, 5, 3));
      worn.forget("p20");
      worn.remove(worn.faces("p21").stream().map(Member::id).toList());
      worn.rename("typo", "p0");
      worn.merge("also p0", "p0");
      worn.enroll(List.of(face("p0", 0, 0)));
      assertThat(worn.people()).isEqualTo(fresh.people());
      assertThat(answers(worn.model())).isEqualTo(answers(fresh.model())).isNotEqualTo(before);
    }
  }

  @Test
  void aCopyAnswersAlikeAndEnrollingAgainChangesNoByte() throws IOException {
    String answers;
    try (Gallery gallery = open("a")) {
      gallery.enroll(faces(0, 12, 5));
      answers = answers(gallery.model());
    }
    Path copy = Files.copy(folder.resolve("a"), folder.resolve("b ?#%é"));
    try (Gallery gallery = Gallery.open(copy)) {
      assertThat(gallery.enroll(faces(0, 2, 2)))
          .extracting("added", "repeated", "moved")
          .containsExactly(0, 4, 0);
      assertThat(answers(gallery.model())).isEqualTo(answers);
    }
    assertThat(copy).hasSameBinaryContentAs(folder.resolve("a"));
  }

  @Test
  void theUsualSizeDoesNotDependOnWhichPhotoCameFirst() {
    try (Gallery gallery = open("a")) {
      gallery.enroll("odd", Heads.picture(9, 0).resize(new Size(30, 30)));
      assertThat(gallery.model().pictureSize()).contains(new Size(30, 30));
      gallery.enroll(faces(0, 2, 2));
      assertThat(gallery.model().pictureSize()).contains(Heads.picture(0, 0).size());
    }
  }

  @Test
  void forgettingLeavesNoTraceInAnyFile() throws IOException {
    String name = "Zebulon Quixote";
    NewFace theirs = face(name, 40, 0);
    List<byte[]> traces = new ArrayList<>();
    try (Gallery gallery = open("a")) {
      gallery.enroll(faces(0, 6, 3));
      gallery.enroll(List.of(theirs, face(name, 40, 1)));
      gallery.enroll(
          List.of(new NewFace("p0", Heads.specimen(RECIPE, 0, 7), "p0 and " + name + ".jpg")));
      gallery.enroll(faces(6, 6, 3));
      traces.add(name.getBytes(StandardCharsets.UTF_8));
      traces.addAll(pieces(theirs.specimen().appearance().features().encode()));
      traces.addAll(pieces(gallery.crop(gallery.faces(name).get(0).id())));
      traces.addAll(pieces(gallery.model().subspace().orElseThrow().toBytes()));
    }
    assertThat(traces.stream().filter(this::isOnDisk)).hasSizeGreaterThan(traces.size() - 3);
    try (Gallery gallery = open("a")) {
      gallery.forget(name);
      assertThat(traces).noneMatch(this::isOnDisk);
      assertThat(gallery.people()).hasSize(12);
    }
    assertThat(folder.toFile().list()).containsExactly("a");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("a"))))
        .isEqualTo("rw-------");
  }

  private static List<byte[]> pieces(byte[] whole) {
    return IntStream.of(5, 6, 7)
        .map(tenth -> whole.length / 10 * tenth)
        .mapToObj(from -> Arrays.copyOfRange(whole, from, from + 64))
        .toList();
  }

  private boolean isOnDisk(byte[] trace) {
    try {
      return Files.readString(folder.resolve("a"), StandardCharsets.ISO_8859_1)
          .contains(new String(trace, StandardCharsets.ISO_8859_1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void namesStayTextAndAreTheSameInEitherNormalForm() {
    String hostile = "x'); DROP TABLE faces; -- \"/<b>=1";
    try (Gallery gallery = open("a")) {
      gallery.enroll(
          List.of(face(hostile, 0, 0), face("Jos\u00e9", 1, 0), face("Jose\u0301", 1, 1)));
      assertThat(gallery.people())
          .containsExactly(new Person("Jos\u00e9", 2), new Person(hostile, 1));
      assertThat(gallery.identify(Heads.picture(0, 0)).get(0).name()).contains(hostile);
      assertThatThrownBy(() -> gallery.rename(hostile, "Jose\u0301")).hasMessageContaining("merge");
      assertThatThrownBy(() -> gallery.forget("%")).isInstanceOf(NotFoundException.class);
    }
  }

  @Test
  void aContradictingRecipeIsRefusedOnceThereAreFaces() {
    Gallery.open(folder.resolve("a")).close();
    try (Gallery gallery = open("a")) {
      gallery.enroll(faces(0, 1, 1));
    }
    assertThatThrownBy(() -> Gallery.open(folder.resolve("a"), Recipe.named("eigenfaces")))
        .hasMessageContainingAll("fisherfaces, aligned", "eigenfaces");
    try (Gallery gallery = Gallery.open(folder.resolve("a"), Recipe.named("fisherfaces"))) {
      assertThat(gallery.recipe().findsFaces()).isFalse();
    }
  }

  @Test
  void aFixedModelOnlyProjectsAndLeavesItsTrainingPeopleBehind() {
    int[] counts = new int[14];
    Arrays.fill(counts, 5);
    Model model = RECIPE.fit(Heads.examples(RECIPE, counts));
    try (Gallery gallery = Gallery.open(folder.resolve("a"), model)) {
      for (int person = 20; person < 32; person += 4) {
        gallery.enroll(faces(person, 4, 6));
        assertThat(gallery.identify(Heads.picture(person, 1)).get(0).name()).contains("p" + person);
      }
      gallery.forget("p20");
      assertThat(gallery.model().people()).hasSize(11).isEqualTo(gallery.people());
      assertThat(gallery.model().eigenvalues()).isEqualTo(model.eigenvalues());
      assertThat(gallery.identify(Heads.picture(20, 1)).get(0).name()).isEmpty();
      try (Gallery again = Gallery.open(folder.resolve("a"), model)) {
        assertThat(answers(again.model())).isEqualTo(answers(gallery.model()));
      }
    }
  }

  @Test
  void pastTheLimitTheModelStandsUntilTheGalleryDoublesOrSomebodyIsForgotten() {
    open("a").close();
    try (Gallery gallery = new Gallery(folder.resolve("a"), RECIPE, 30)) {
      gallery.enroll(faces(0, 11, 3));
      double[] first = gallery.model().eigenvalues();
      gallery.enroll(faces(11, 11, 3));
      assertThat(gallery.model().eigenvalues()).isEqualTo(first);
      assertThat(gallery.identify(Heads.picture(21, 0)).get(0).name()).contains("p21");
      gallery.enroll(faces(22, 1, 3));
      double[] second = gallery.model().eigenvalues();
      assertThat(second).isNotEqualTo(first);
      for (int person = 0; person < 13; person++) {
        gallery.forget("p" + person);
        assertThat(gallery.refitsToEveryFace()).isEqualTo(person == 12);
      }
      assertThat(gallery.model().members()).hasSize(30);
    }
  }

  @Test
  void pastTheLimitARemovedFaceIsGoneAtOnceAndLeavesTheSpaceOnClosing() {
    open("a").close();
    double[] before;
    try (Gallery gallery = new Gallery(folder.resolve("a"), RECIPE, 30)) {
      gallery.enroll(faces(0, 12, 3));
      before = gallery.model().eigenvalues();
      gallery.remove(gallery.faces("p0").stream().map(Member::id).toList());
      gallery.remove(gallery.faces("p1").stream().limit(2).map(Member::id).toList());
      assertThat(gallery.model().eigenvalues()).isEqualTo(before);
      assertThat(gallery.model().members()).hasSize(31).noneMatch(one -> one.name().equals("p0"));
    }
    try (Gallery gallery = new Gallery(folder.resolve("a"), RECIPE, 30)) {
      assertThat(gallery.model().eigenvalues()).isNotEqualTo(before);
      assertThat(gallery.undo()).isPresent();
      assertThat(gallery.model().members()).hasSize(33);
    }
  }

  @Test
  void checkFindsAFaceUnderTheWrongNameAndTwoNamesForOnePerson() {
    Recipe recipe = Recipe.auto().aligned();
    List<NewFace> faces = new ArrayList<>();
    for (int person = 1; person <= 6; person++) {
      for (int shot = 1; shot <= 6; shot++) {
        Path file = TestData.path("orl/s" + person + "/" + shot + ".pgm");
        String name =
            person == 2 && shot > 3 ? "twin" : person == 3 && shot == 6 ? "s4" : "s" + person;
        faces.add(
            new NewFace(name, recipe.specimens(Image.read(file)).get(0), person + "/" + shot));
      }
    }
    try (Gallery gallery = Gallery.open(folder.resolve("a"), recipe)) {
      gallery.enroll(faces);
      assertThat(gallery.check())
          .extracting(Suspicion::kind, one -> one.face().name(), one -> one.other().name())
          .containsExactlyInAnyOrder(
              tuple(Suspicion.Kind.SAME_PERSON, "s2", "twin"),
              tuple(Suspicion.Kind.NEARER_TO_ANOTHER, "s4", "s3"));

      for (Suspicion doubt : gallery.check()) {
        assertThat(gallery.check()).contains(doubt);
        gallery.store().act("vouching", tables -> vouch(tables, doubt));
        assertThat(gallery.check()).doesNotContain(doubt);
      }
      assertThat(gallery.undo()).isPresent();
      assertThat(gallery.check()).hasSize(1);
    }
  }

  private static void vouch(Tables tables, Suspicion doubt) {
    tables
        .confirmations()
        .vouch(
            tables.enrolments().numbered(doubt.face().id()).orElseThrow().face(),
            tables.people().named(doubt.other().name()));
  }
}
