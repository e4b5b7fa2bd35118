package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.UnreadablePictureException;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.NoFaceException;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.SeveralFacesException;
import dev.facespace.recipe.Verdict;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A caller can tell what was wrong with a picture without reading the message. */
class FailuresTest {
  private static final Recipe RECIPE = Recipe.named("eigenfaces");
  private static final List<Face> TWO =
      List.of(
          new Face(new Box(0, 0, 30, 30), 1, List.of()),
          new Face(new Box(60, 0, 30, 30), 1, List.of()));

  @TempDir Path folder;

  private Gallery finding(List<Face> faces) {
    return Gallery.open(folder.resolve("g.faces"), RECIPE.withFinder(picture -> faces));
  }

  @Test
  void noFaceHasItsTypeFromAPictureAndFromAFolder() throws IOException {
    Path known = Heads.write(folder.resolve("known"), 1, 1);
    try (Gallery gallery = finding(List.of())) {
      assertThatThrownBy(() -> gallery.enroll("Ada", Heads.picture(0, 0)))
          .isInstanceOf(NoFaceException.class);
      assertThatThrownBy(() -> gallery.enroll(known)).isInstanceOf(NoFaceException.class);
    }
  }

  @Test
  void ofSeveralFacesTheCallerCanChooseOne() throws IOException {
    Path known = Heads.write(folder.resolve("known"), 1, 1);
    Image picture = Heads.picture(0, 0);
    try (Gallery gallery = finding(TWO)) {
      assertThatThrownBy(() -> gallery.enroll(known)).isInstanceOf(SeveralFacesException.class);
      assertThatThrownBy(() -> gallery.enroll("Ada", picture))
          .isInstanceOfSatisfying(
              SeveralFacesException.class, e -> assertThat(e.faces()).isEqualTo(TWO));
      assertThat(gallery.enroll("Ada", picture, TWO.get(1)).added()).isOne();
      assertThat(gallery.identify(picture, TWO.subList(1, 2), Query.DEFAULT).get(0).name())
          .contains("Ada");
    }
  }

  @Test
  void everyUnreadablePictureHasOneType() throws IOException {
    byte[] whole = Heads.picture(0, 0).toPng();
    for (byte[] bytes :
        List.of(new byte[0], new byte[100], Arrays.copyOf(whole, whole.length / 2))) {
      assertThatThrownBy(() -> Image.decode(bytes, "The upload"))
          .isInstanceOfSatisfying(
              UnreadablePictureException.class, e -> assertThat(e.isTooLarge()).isFalse())
          .hasMessageStartingWith("The upload ");
    }
    byte[] huge = "P5 60000 60000 255 ".getBytes(StandardCharsets.US_ASCII);
    assertThatThrownBy(() -> Image.decode(huge, "The upload"))
        .isInstanceOfSatisfying(
            UnreadablePictureException.class, e -> assertThat(e.isTooLarge()).isTrue());
    assertThatThrownBy(() -> Image.read(folder.resolve("none.jpg")))
        .isInstanceOf(UnreadablePictureException.class);
    Path known = Heads.write(folder.resolve("known"), 1, 1);
    Files.write(known.resolve("p0/0.png"), new byte[100]);
    try (Gallery gallery = finding(TWO)) {
      assertThatThrownBy(() -> gallery.enroll(known))
          .isInstanceOf(UnreadablePictureException.class);
    }
  }

  @Test
  void anEmptyGalleryAnswersUnknownBeforeAndAfterItHeldSomebody() {
    Image picture = Heads.picture(0, 0);
    try (Gallery gallery = finding(TWO)) {
      assertThat(gallery.identify(picture))
          .extracting(Identification::verdict)
          .containsExactly(Verdict.UNKNOWN, Verdict.UNKNOWN);
      gallery.enroll("Ada", picture, TWO.get(0));
      assertThat(gallery.identify(picture).get(0).name()).contains("Ada");
      gallery.forget("Ada");
      assertThat(gallery.identify(picture))
          .hasSize(2)
          .allMatch(answer -> answer.verdict() == Verdict.UNKNOWN && answer.candidates().isEmpty());
    }
  }
}
