package dev.facespace.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Labelled;
import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntakeTest {
  private static final Size WIDE = new Size(900, 300);

  @TempDir Path folder;

  private static Face at(double x, double y, double width) {
    return new Face(Box.around(new Point(x, y), width, width), 1, List.of());
  }

  @Test
  void theMiddleOfARowOfEqualsIsNotClearlyTheSubject() {
    List<Face> row = List.of(at(150, 150, 280), at(450, 150, 280), at(750, 150, 280));
    assertThat(MainFace.clear(row, WIDE)).isEmpty();
    assertThat(MainFace.likeliest(row, WIDE)).contains(row.get(1));
  }

  @Test
  void aMuchLargerFaceIsTheSubjectUnlessAnotherHoldsTheMiddle() {
    Face large = at(300, 150, 200);
    assertThat(MainFace.clear(List.of(large, at(700, 100, 60)), WIDE)).contains(large);
    assertThat(MainFace.clear(List.of(at(100, 150, 200), at(450, 150, 120)), WIDE)).isEmpty();
  }

  @Test
  void aPortraitKeepsItsSubjectBesideAFaceAtTheEdge() {
    Face middle = at(125, 125, 105);
    assertThat(MainFace.clear(List.of(at(230, 110, 110), middle), new Size(250, 250)))
        .contains(middle);
  }

  @Test
  void aPhotoOfTwoIsSkippedUntilAnotherPhotoTellsWhichIsWho() {
    Path two = folder.resolve("two.png");
    Canvas.blank(new Size(500, 250), Canvas.BLACK)
        .draw(Image.read(lfw("Al_Gore", 1)), 0, 0)
        .draw(Image.read(lfw("Ai_Sugiyama", 1)), 250, 0)
        .toImage()
        .write(two);
    Intake intake = new Intake(Recipe.auto());
    List<Intake.Note> notes = new ArrayList<>();
    assertThat(intake.examples(List.of(new Labelled(two, "Ai")), notes::add)).isEmpty();
    assertThat(notes)
        .singleElement()
        .extracting(Intake.Note::message)
        .asString()
        .contains("none is clearly Ai's");

    notes.clear();
    Map<Path, Specimen> taken = new HashMap<>();
    List<Labelled> photos =
        List.of(new Labelled(two, "Ai"), new Labelled(lfw("Ai_Sugiyama", 2), "Ai"));
    intake.read(photos, notes::add, (photo, face) -> taken.put(photo.file(), face));
    assertThat(taken.get(two).face().box().contains(new Point(375, 125))).isTrue();
    assertThat(notes).extracting(Intake.Note::kind).containsOnly(Intake.Kind.CHOSEN);
  }

  private static Path lfw(String name, int photo) {
    return TestData.path("lfw/people/%s/%s_%04d.jpg".formatted(name, name, photo));
  }

  @Test
  void aPhotoOfTwoOtherPeopleIsHandedBackThoughOneIsLarger() {
    Image two =
        Canvas.blank(new Size(750, 500), Canvas.BLACK)
            .draw(Image.read(lfw("Al_Gore", 1)).resize(new Size(500, 500)), 0, 0)
            .draw(Image.read(lfw("Andre_Agassi", 1)), 500, 0)
            .toImage();
    Recipe recipe = Recipe.auto();
    Intake intake = new Intake(recipe);
    Intake.Faces faces = intake.faces(two);
    assertThat(faces.subject()).isPresent();
    for (String name : List.of("Al_Gore", "Bill_Gates")) {
      Appearance own = intake.take(name, Image.read(lfw(name, 2)), name).appearance();
      assertThat(intake.choose(faces, name, List.of(own)))
          .isEqualTo(faces.subject().filter(face -> name.equals("Al_Gore")));
    }
  }
}
