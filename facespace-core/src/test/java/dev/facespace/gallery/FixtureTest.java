package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.album.Album;
import dev.facespace.detect.BlazeFace;
import dev.facespace.detect.YuNet;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files of every format version open whole. They were made from a few synthetic heads, and are
 * never made again: a change that breaks them needs a migration.
 */
class FixtureTest {
  private static final List<Person> PEOPLE =
      List.of(new Person("José 张伟", 2), new Person("p1", 2), new Person("p2", 2));

  @TempDir Path folder;

  private Path copyOf(String fixture) throws IOException {
    try (InputStream in = FixtureTest.class.getResourceAsStream(fixture)) {
      Files.copy(in, folder.resolve(fixture));
    }
    return folder.resolve(fixture);
  }

  @Test
  void aGalleryOfFormatOneAnswersAndCanBeChanged() throws IOException {
    TestData.networks();
    Image probe = Image.read(copyOf("p1.png"));
    try (Gallery gallery = Gallery.openExisting(copyOf("gallery-1.faces"))) {
      assertThat(gallery.recipe()).hasToString("auto");
      assertThat(gallery.people()).isEqualTo(PEOPLE);
      assertThat(Image.decode(gallery.crop(1), "crop").size()).isEqualTo(new Size(150, 150));
      assertThat(Album.in(gallery).find("p2")).hasSize(2);
      assertThat(gallery.identify(probe).get(0).name()).contains("p1");
      // The stored features came from a rounded copy of the ResNet, whose least cosine to it is
      // this.
      Specimen again = gallery.recipe().specimens(probe).get(0);
      assertThat(gallery.verify(again, "p1", 0.01).score()).isGreaterThan(0.985);
      gallery.forget("p2");
      assertThat(gallery.identify(probe).get(0).candidates())
          .extracting(Candidate::name)
          .containsExactly("p1", "José 张伟");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "subspaces-1.model,subspaces --aligned",
    "own-1.model,--dlib-framing",
    "model-2.model,fisherfaces --size 16x20"
  })
  void everyOtherKindOfStoredModelAnswers(String fixture, String recipe) throws IOException {
    Model model = Model.load(copyOf(fixture));
    Model savedAgain = ModelFile.fromBytes(ModelFile.toBytes(model), fixture, Recipe.NO_PARTS);

    assertThat(model.recipe().toString()).contains(recipe);
    assertThat(model.people()).extracting(Person::name).containsExactly("p0", "p1");
    for (Model one : List.of(model, savedAgain)) {
      assertThat(one.identify(Heads.picture(1, 0)).get(0).name()).contains("p1");
    }
  }

  @Test
  void aFileOfFormatOneKeepsItsFinderUntilItIsConverted() throws IOException {
    TestData.networks();
    try (Gallery gallery = Gallery.openExisting(copyOf("gallery-1.faces"))) {
      assertThat(gallery.recipe().detector()).isInstanceOf(BlazeFace.class);

      gallery.convert(Recipe.auto(), note -> {});

      assertThat(gallery.recipe().detector()).isInstanceOf(YuNet.class);
      assertThat(gallery.people()).isEqualTo(PEOPLE);
    }
  }

  @Test
  void aGalleryOfFormatOneStillKnowsItsFixedModel() throws IOException {
    try (Gallery gallery =
        Gallery.open(copyOf("fixed-1.faces"), Model.load(copyOf("model-1.model")))) {
      assertThat(gallery.identify(Heads.picture(1, 0)).get(0).name()).contains("p1");
    }
  }

  @Test
  void aModelOfFormatOneAnswers() throws IOException {
    Model model = Model.load(copyOf("model-1.model"));
    assertThat(model.recipe()).hasToString("fisherfaces --aligned --size 16x20");
    assertThat(model.people()).isEqualTo(PEOPLE);
    Identification found = model.identify(Image.read(copyOf("p1.png"))).get(0);
    assertThat(found.name()).contains("p1");
    assertThat(found.candidates().get(0).score()).isCloseTo(1, within(1e-4));
  }
}
