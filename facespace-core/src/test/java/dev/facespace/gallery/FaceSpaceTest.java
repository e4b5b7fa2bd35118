package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.facespace.image.Image;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.subspace.Pca;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FaceSpaceTest {
  private static final Recipe EIGENFACES = Recipe.named("eigenfaces").aligned();

  @TempDir Path folder;

  private Gallery heads(Recipe recipe) {
    Gallery gallery = Gallery.open(folder.resolve(recipe.name() + ".faces"), recipe);
    gallery.enroll(
        IntStream.range(0, 12)
            .mapToObj(i -> new NewFace("p" + i % 3, Heads.specimen(recipe, i % 3, i), ""))
            .toList());
    return gallery;
  }

  private static double mean(Image picture) {
    byte[] pixels = picture.pixels();
    return IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xFF).average().orElseThrow();
  }

  private static Image plain(int level) {
    byte[] pixels = new byte[64];
    Arrays.fill(pixels, (byte) level);
    return Image.grey(8, 8, pixels);
  }

  @Test
  void aPixelRecipeGivesItsExactEigenfaces() {
    try (Gallery gallery = heads(EIGENFACES.withComponents(5))) {
      FaceSpace faces = FaceSpace.of(gallery);
      PictureSpace space = faces.eigenfaces(Pca.withComponents(11));
      assertThat(space.subspace().eigenvalues()[4])
          .isCloseTo(gallery.model().eigenvalues()[4], withinPercentage(0.01));
      assertThat(space.picture(faces.weights(space).row(7)).pixels())
          .isEqualTo(faces.picture(7).pixels());
      assertThat(faces.fisherfaces(16).orElseThrow().components()).isEqualTo(2);
    }
  }

  @Test
  void anyOtherRecipeIsRebuiltFromItsCrops() {
    Recipe local = Recipe.named("local").aligned();
    try (Gallery gallery = heads(local)) {
      Specimen face = Heads.specimen(local, 1, 4);
      Rebuilder rebuilder = Rebuilder.of(gallery, OptionalInt.of(11));
      assertThat(rebuilder.space().reconstruct(face.crop()).pixelError()).isLessThan(4);
      assertThat(rebuilder.space().truncated(1).reconstruct(face.crop()).pixelError())
          .isGreaterThan(8);
      assertThat(rebuilder.nearest(face).name()).isEqualTo("p1");
      assertThatThrownBy(() -> Rebuilder.of(gallery.model(), Path.of("m")))
          .hasMessageContaining("eigenfaces recipe");
    }
  }

  @Test
  void aProbeLiesAtTheReferenceDistanceFromFaceSpace() {
    Model model = EIGENFACES.withComponents(40).train(TestData.path("splits/orl-5-train.csv"));
    Image probe = Image.read(TestData.path("orl/s1/6.pgm"));
    assertThat(Rebuilder.of(model, Path.of("m")).space().reconstruct(probe).distance())
        .isCloseTo(2333.76, within(0.05));
  }

  @Test
  void aLargeGalleryIsSampledInRunsOfOneName() {
    try (Gallery gallery =
        Gallery.open(folder.resolve("large.faces"), EIGENFACES.withComponents(1))) {
      Random random = new Random(1);
      List<NewFace> faces = new ArrayList<>();
      for (int i = 0; i < FaceSpace.MOST_FACES + 300; i++) {
        byte[] pixels = new byte[16];
        random.nextBytes(pixels);
        faces.add(
            new NewFace("p" + i % 3, EIGENFACES.specimens(Image.grey(4, 4, pixels)).get(0), ""));
      }
      gallery.enroll(faces);
      FaceSpace space = FaceSpace.of(gallery);
      assertThat(space.examples().stream().map(face -> face.member().id()).distinct())
          .hasSize(FaceSpace.MOST_FACES);
      assertThat(space.labels().groups().values())
          .hasSize(3)
          .allMatch(own -> own.length > FaceSpace.MOST_FACES / 3 - 10);
    }
  }

  @Test
  void morphsMoveByTheDifferenceOfMeansOrByDeviations() {
    try (Gallery gallery = Gallery.open(folder.resolve("tones.faces"), EIGENFACES)) {
      Map.of(40, "dark", 60, "dark", 100, "grey", 150, "light")
          .forEach((level, name) -> gallery.enroll(name, plain(level)));
      FaceSpace faces = FaceSpace.of(gallery);
      assertThat(mean(Morph.toward(plain(10), faces, List.of("dark"), "light").at(0.5)))
          .isEqualTo(60);
      assertThat(mean(Morph.toward(plain(200), faces, "dark").at(1))).isEqualTo(125);
      assertThat(mean(Morph.toward(plain(10), plain(30)).at(0.25))).isEqualTo(15);
      // The four levels have a standard deviation of 42.06, whether the axis is whitened or not.
      PictureSpace space = faces.eigenfaces(Pca.withComponents(1).whitened());
      assertThat(mean(Morph.along(plain(100), space, 0).at(2))).isEqualTo(184);
      assertThatThrownBy(() -> Morph.along(plain(1), space, 1))
          .hasMessageContaining("no eigenface 2");
      assertThatThrownBy(() -> Morph.toward(plain(1), faces, "pink"))
          .hasMessageContaining("no label 'pink'");
    }
  }
}
