package dev.facespace.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.data.Labelled;
import dev.facespace.detect.Face;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Pixels;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelTest {
  private static final Recipe EIGENFACES = Recipe.named("eigenfaces").aligned();

  @TempDir Path folder;

  @Test
  void moreComponentsThanExistGiveWhatExistsWithANote() {
    Model model = EIGENFACES.withComponents(100).fit(Heads.examples(EIGENFACES, 3, 3));
    assertThat(model.components()).isEqualTo(5);
    assertThat(model.notes()).singleElement().asString().contains("100", "5");
  }

  @Test
  void anOptionThatTheRecipeWouldIgnoreIsRefused() {
    assertThatThrownBy(() -> Recipe.named("fisherfaces").withVariance(0.5))
        .hasMessageContainingAll("fisherfaces", "variance", "eigenfaces");
    assertThatThrownBy(() -> EIGENFACES.withVariance(90))
        .hasMessageContainingAll("90", "at most 1");
  }

  @Test
  void theVoteOverridesTheNearestFace() {
    List<Example> examples = new ArrayList<>();
    for (int grey : new int[] {100, 110, 111, 200}) {
      Labelled photo = new Labelled(Path.of("" + grey), grey == 100 ? "one" : "three");
      examples.add(Example.of(grey, photo, EIGENFACES.specimens(flat(grey)).get(0).appearance()));
    }
    assertThat(EIGENFACES.fit(examples).identify(flat(101)).get(0).candidates())
        .extracting(Candidate::name)
        .containsExactly("one", "three");
    assertThat(EIGENFACES.withNeighbors(3).fit(examples).identify(flat(101)).get(0).candidates())
        .extracting(Candidate::name)
        .containsExactly("three", "one");
  }

  private static Image flat(int grey) {
    byte[] pixels = new byte[16];
    Arrays.fill(pixels, (byte) grey);
    return Image.grey(4, 4, pixels);
  }

  @Test
  void damagedNewerAndForeignFilesAreToldApartAndNeverOverwritten() throws IOException {
    Model model = EIGENFACES.fit(Heads.examples(EIGENFACES, 2, 2));
    byte[] sound = ModelFile.toBytes(model);
    byte[] flipped = sound.clone();
    flipped[sound.length / 2] ^= 1;
    byte[] newer = sound.clone();
    newer[16] = 99;
    IdentityHashMap<byte[], String> causes = new IdentityHashMap<>();
    causes.put(flipped, "damaged");
    causes.put(Arrays.copyOf(sound, 18), "cut off");
    causes.put(Arrays.copyOf(sound, sound.length - 1), "cut off");
    causes.put(newer, "newer");
    causes.put(Heads.picture(0, 0).toPng(), "not a Facespace model");
    for (Map.Entry<byte[], String> bad : causes.entrySet()) {
      Path file = Files.write(folder.resolve("bad.model"), bad.getKey());
      assertThatThrownBy(() -> Model.load(file))
          .hasMessageContainingAll("bad.model", bad.getValue());
      assertThatThrownBy(() -> model.save(file)).hasMessageContaining(bad.getValue());
      assertThat(file).hasBinaryContent(bad.getKey());
    }
  }

  @Test
  void aUsersExtractorAndDistanceAreSuppliedAgainOnLoading() {
    FeatureExtractor tiny =
        new FeatureExtractor() {
          @Override
          public float[] extract(Image picture) {
            float[] values = Pixels.of(new Size(9, 9)).extract(picture);
            values[0] += 0.25f;
            return values;
          }

          @Override
          public String describe() {
            return "tiny";
          }
        };
    Recipe recipe =
        EIGENFACES.withExtractor(tiny).withDistance("first", (a, b) -> Math.abs(a[0] - b[0]));
    Model model = recipe.fit(Heads.examples(recipe, 3, 3, 3));
    Path file = folder.resolve("own.model");
    model.save(file);
    assertThat(Model.load(file, recipe).identify(Heads.picture(1, 5)))
        .isEqualTo(model.identify(Heads.picture(1, 5)));
    assertThatThrownBy(() -> Model.load(file)).hasMessageContainingAll("own.model", "tiny");
  }

  @Test
  void aFinderOfYourOwnSaysWhereTheFacesAreAndIsNotSaved(@TempDir Path saved) {
    Recipe recipe = Recipe.named("fisherfaces").aligned();
    Model model = recipe.fit(Heads.examples(recipe, 4, 4, 4));
    Size size = Heads.picture(0, 0).size();
    Image two =
        Canvas.blank(new Size(2 * size.width(), size.height()), Canvas.WHITE)
            .draw(Heads.picture(2, 0), 0, 0)
            .draw(Heads.picture(1, 0), size.width(), 0)
            .toImage();
    List<Face> halves =
        Stream.of(0, size.width())
            .map(left -> new Face(new Box(left, 0, size.width(), size.height()), 1, List.of()))
            .toList();

    Model finding = model.withFinder(picture -> halves);
    assertThat(finding.identify(two)).extracting(Identification::face).isEqualTo(halves);
    assertThat(finding.identify(two))
        .extracting(one -> one.candidates().get(0).name())
        .containsExactly("p2", "p1");
    assertThat(recipe.withFinder(picture -> halves).specimens(two)).hasSize(2);

    finding.save(saved.resolve("m"));
    assertThat(Model.load(saved.resolve("m")).identify(two)).hasSize(1);
    assertThat(Model.load(saved.resolve("m"), finding.recipe()).identify(two)).hasSize(2);
  }
}
