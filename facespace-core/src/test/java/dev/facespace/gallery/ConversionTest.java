package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.album.Album;
import dev.facespace.data.Pictures;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a recipe with small grey crops to the default one, which needs a wider view. */
class ConversionTest {
  private static final Recipe OLD = Recipe.named("eigenfaces");
  private static final Recipe NEW = Recipe.auto();

  @TempDir Path folder;

  private static Path photo(String person, int shot) {
    return Pictures.find(TestData.path("lfw/people/" + person)).get(shot);
  }

  private static Specimen subject(Recipe recipe, Image picture) {
    return new Intake(recipe).take("the subject", picture, "The picture");
  }

  private static double chance(Gallery gallery, String name, Image picture) {
    return gallery.verify(subject(NEW, picture), name, 0.01).strangerChance();
  }

  @Test
  void facesAreDescribedAgainFromTheBestPixelsThatAreLeft() {
    Image gates = Image.read(photo("Bill_Gates", 0));
    Path merkel = photo("Angela_Merkel", 0);
    Image agassi = Image.read(photo("Andre_Agassi", 0));
    try (Gallery gallery = Gallery.open(folder.resolve("a"), OLD)) {
      gallery.enroll("On its side", gates.warp(new Affine(0, -1, 250, 1, 0, 0), gates.size()));
      gallery.enroll(
          List.of(
              new NewFace("With source", subject(OLD, Image.read(merkel)), merkel.toString()),
              new NewFace("Wrong source", subject(OLD, agassi), merkel.toString())));
      gallery.convert(NEW, Intake.Listener.STRICT);

      assertThat(chance(gallery, "On its side", gates)).isLessThan(1e-6);
      assertThat(gallery.verify(subject(NEW, Image.read(merkel)), "With source", 0.01).score())
          .isGreaterThan(0.9999);
      assertThat(chance(gallery, "Wrong source", agassi)).isLessThan(1e-3);
      assertThat(gallery.undo()).isPresent();
      assertThat(gallery.identify(Image.read(photo("Bill_Gates", 1))).get(0).name())
          .contains("On its side");
    }
  }

  @Test
  void anAlbumIsGroupedByTheNewRecipeWithoutAScan() throws IOException {
    Path photos = Files.createDirectory(folder.resolve("photos"));
    for (int shot = 0; shot < 4; shot++) {
      Files.copy(photo("Bill_Gates", shot), photos.resolve(shot + ".jpg"));
    }
    try (Gallery gallery = Gallery.open(folder.resolve("a"), OLD)) {
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      gallery.enroll("Bill", Image.read(photo("Bill_Gates", 4)));
      List<Long> before = album.faces().stream().map(Sighting::id).toList();
      gallery.convert(NEW, Intake.Listener.STRICT);
      assertThat(album.find("Bill")).hasSize(4).allMatch(face -> face.group().isPresent());
      assertThat(album.faces()).extracting(Sighting::id).hasSameElementsAs(before);
    }
  }
}
