package dev.facespace.gallery;

import static dev.facespace.gallery.GalleryTest.RECIPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Enrolling a folder again after it, or the gallery, has changed. */
class EnrollingTest {
  @TempDir Path root;
  private Path known;
  private Gallery gallery;
  private final List<String> notes = new ArrayList<>();

  @BeforeEach
  void enrolTwoPeople() throws IOException {
    known = Heads.write(root.resolve("known"), 2, 3);
    gallery = Gallery.open(root.resolve("people.faces"), RECIPE);
    gallery.enroll(known);
  }

  @AfterEach
  void close() {
    gallery.close();
  }

  private Enrolled enrol(List<Labelled> photos) {
    return gallery.enroll(photos, List.of(), new Intake(RECIPE), note -> notes.add(note.message()));
  }

  @Test
  void aReplacedPictureTakesItsOldFaceAlong() {
    Heads.picture(0, 9).write(known.resolve("p0/1.png"));
    assertThat(enrol(Source.read(known)))
        .extracting("added", "repeated", "moved")
        .containsExactly(1, 5, 0);
    assertThat(gallery.faces("p0")).extracting(Member::id).containsExactly(1L, 3L, 7L);
    assertThat(notes).singleElement().asString().contains("1.png", "old face 2");
  }

  @Test
  void picturesThatSwapNamesAllStay() throws IOException {
    Path spare = Files.move(known.resolve("p0/0.png"), root.resolve("spare"));
    Files.move(known.resolve("p0/1.png"), known.resolve("p0/0.png"));
    Files.move(spare, known.resolve("p0/1.png"));
    assertThat(enrol(Source.read(known)))
        .extracting("added", "repeated", "moved")
        .containsExactly(0, 6, 0);
    assertThat(gallery.faces("p0").get(0).source()).endsWith("1.png");
    assertThat(notes).isEmpty();
  }

  @Test
  void aScratchFileMayServeForPhotoAfterPhoto() {
    Path capture = root.resolve("capture.png");
    for (int shot = 0; shot < 2; shot++) {
      Heads.picture(2, shot).write(capture);
      enrol(List.of(new Labelled(capture, "Ada")));
    }
    assertThat(gallery.faces("Ada")).hasSize(2);
  }

  @Test
  void aFaceThatIsUnderAnotherNameMoves() throws IOException {
    assertThat(gallery.enroll("Ada", Heads.picture(0, 0)))
        .extracting("added", "repeated", "moved")
        .containsExactly(1, 0, 1);
    Files.move(known.resolve("p0/1.png"), known.resolve("p1/9.png"));
    assertThat(enrol(Source.read(known)).moved()).isEqualTo(1);
    assertThat(gallery.people())
        .containsExactly(new Person("Ada", 1), new Person("p0", 1), new Person("p1", 4));
    assertThat(notes).anyMatch(note -> note.contains("was under p0, and is now under p1"));
  }

  @Test
  void aFolderDoesNotUndoACorrection() {
    gallery.move(List.of(1L), "p1");
    assertThat(enrol(Source.read(known)))
        .extracting("added", "repeated", "moved")
        .containsExactly(0, 6, 0);
    assertThat(gallery.faces("p1")).extracting(Member::id).contains(1L);
    assertThat(notes).singleElement().asString().contains("0.png", "move face 1");
    assertThat(gallery.undo()).contains("the last move of faces");
  }

  @Test
  void undoRestoresTheAnswersOfARefittedAndOfAFixedModel() {
    Model fixed = RECIPE.fit(Heads.examples(RECIPE, 3, 3, 3, 3));
    try (Gallery other = Gallery.open(root.resolve("fixed.faces"), fixed)) {
      other.enroll(known);
      for (Gallery one : List.of(gallery, other)) {
        String before = GalleryTest.answers(one.model());
        for (Runnable action :
            List.<Runnable>of(
                () -> one.remove(List.of(1L, 2L, 3L)),
                () -> one.enroll("Ada", Heads.picture(2, 0)),
                () -> one.move(List.of(1L, 2L, 3L), "Ada"),
                () -> one.merge("p0", "p1"),
                () -> one.rename("p0", "Ada"))) {
          action.run();
          assertThat(GalleryTest.answers(one.model())).isNotEqualTo(before);
          assertThat(one.undo()).isPresent();
          assertThat(GalleryTest.answers(one.model())).isEqualTo(before);
        }
      }
      assertThatThrownBy(() -> other.convert(RECIPE, Intake.Listener.STRICT))
          .hasMessageContaining("fixed model");
    }
  }
}
