package dev.facespace.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrozenModelTest {
  private static final Recipe RECIPE =
      Recipe.named("eigenfaces").aligned().withSize(new Size(8, 8)).withComponents(4);
  private static final Model BASE = RECIPE.fit(Heads.examples(RECIPE, 3, 3, 3));

  @TempDir Path folder;

  @Test
  void pagesGiveBackEveryFaceWithItsNameAndTemplate() {
    int count = 2 * FrozenModel.FACES_A_PAGE + 7;
    Random random = new Random(1);
    List<Member> members =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    new Member(
                        3L * i + 1,
                        "José " + random.nextInt(1 + i / 3),
                        i % 4 == 0 ? "" : "张/" + i,
                        ""))
            .toList();
    float[] values = new float[4 * count];
    IntStream.range(0, values.length).forEach(i -> values[i] = random.nextFloat());
    FrozenModel whole = FrozenModel.on(BASE).plus(members, Matrix.of(count, 4, values));

    FrozenModel read =
        FrozenModel.on(BASE)
            .withPages(
                IntStream.range(0, 3)
                    .mapToObj(
                        page -> TemplatePage.read(whole.page(page * FrozenModel.FACES_A_PAGE)))
                    .toList());

    Model model = read.toModel(List::of, List.of());
    assertThat(List.copyOf(model.members())).isEqualTo(members);
    assertThat(model.templates()).contains(Matrix.of(count, 4, values));
    assertThat(model.identify(Heads.picture(1, 5)))
        .isEqualTo(whole.toModel(List::of, List.of()).identify(Heads.picture(1, 5)));
  }

  @Test
  void aGallerysPagesFollowEveryChangeAndHoldNobodyWhoIsForgotten() throws IOException {
    Path file = folder.resolve("large.faces");
    Random random = new Random(1);
    try (Gallery gallery = Gallery.open(file, BASE)) {
      gallery.enroll(
          IntStream.range(0, 2100)
              .mapToObj(
                  i -> {
                    byte[] pixels = new byte[64];
                    random.nextBytes(pixels);
                    return new NewFace(
                        "n" + i / 3, RECIPE.specimens(Image.grey(8, 8, pixels)).get(0), "");
                  })
              .toList());
    }
    // A bulk enrolment stores its pages itself, so that the first question need write nothing.
    byte[] before = Files.readAllBytes(file);
    assertThat(afterReopening(file, gallery -> {})).isNotEqualTo("Wilhelmina");
    assertThat(Files.readAllBytes(file)).isEqualTo(before);
    assertThat(new String(before, StandardCharsets.ISO_8859_1)).contains("page 0000000000");

    assertThat(afterReopening(file, gallery -> gallery.enroll("Wilhelmina", Heads.picture(0, 0))))
        .isEqualTo("Wilhelmina");
    assertThat(afterReopening(file, gallery -> gallery.rename("Wilhelmina", "Bartholomew")))
        .isEqualTo("Bartholomew");
    assertThat(afterReopening(file, gallery -> assertThat(gallery.undo()).isPresent()))
        .isEqualTo("Wilhelmina");
    assertThat(afterReopening(file, gallery -> gallery.forget("Wilhelmina"))).startsWith("n");
    assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
        .doesNotContain("Wilhelmina", "Bartholomew");
  }

  /**
   * The best candidate for one head after a change, which is the same from the rows and from the
   * pages.
   */
  private static String afterReopening(Path file, Consumer<Gallery> change) {
    List<Identification> fromRows;
    try (Gallery gallery = Gallery.openExisting(file)) {
      change.accept(gallery);
      fromRows = gallery.identify(Heads.picture(0, 0));
    }
    try (Gallery gallery = Gallery.openExisting(file)) {
      assertThat(gallery.identify(Heads.picture(0, 0))).isEqualTo(fromRows);
    }
    return fromRows.get(0).candidates().get(0).name();
  }
}
