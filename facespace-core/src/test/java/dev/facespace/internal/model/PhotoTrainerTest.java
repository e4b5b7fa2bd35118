package dev.facespace.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Size;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhotoTrainerTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"eigenfaces", "fisherfaces", "local"})
  void facesBeyondMemoryGiveTheSameSpace(String name) throws IOException {
    Recipe usual = Recipe.named(name).aligned().withComponents(6);
    Recipe recipe = usual.accepts("size") ? usual.withSize(new Size(12, 15)) : usual;
    List<Labelled> photos = Source.read(Heads.write(folder.resolve("heads"), 8, 30));
    Model whole = new PhotoTrainer(recipe).train(photos, List.of(), Intake.Listener.STRICT);
    Model streamed =
        new PhotoTrainer(recipe, 300_000).train(photos, List.of(), Intake.Listener.STRICT);
    assertThat(streamed.members()).isEmpty();
    assertThat(streamed.people()).isEqualTo(whole.people());
    assertThat(streamed.eigenvalues()).hasSize(6);
    for (int i = 0; i < 6; i++) {
      assertThat(streamed.eigenvalues()[i])
          .isCloseTo(whole.eigenvalues()[i], withinPercentage(0.1));
    }
    streamed.save(folder.resolve("m"));
    try (Gallery gallery = Gallery.open(folder.resolve("g"), Model.load(folder.resolve("m")))) {
      gallery.enroll("one", Heads.picture(1, 0));
      gallery.enroll("two", Heads.picture(2, 0));
      assertThat(gallery.identify(Heads.picture(2, 0)).get(0).name()).contains("two");
    }
  }
}
