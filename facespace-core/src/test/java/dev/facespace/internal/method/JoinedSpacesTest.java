package dev.facespace.internal.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.evaluate.Distortion;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.testing.Heads;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The parts that weigh and join features. */
class JoinedSpacesTest {

  @Test
  void anEmbeddingKeepsItsDirectionAsBytes() {
    FeatureExtractor lopsided =
        new FeatureExtractor() {
          @Override
          public float[] extract(Image picture) {
            return new float[] {-24, 0, 7};
          }

          @Override
          public String describe() {
            return "lopsided";
          }
        };
    Samples bytes =
        Samples.of(new float[][] {new ByteEmbedding(lopsided).extract(Heads.picture(0, 0))});

    assertThat(bytes.isBytes()).isTrue();
    assertThat(ByteEmbedding.restored(bytes).row(0))
        .containsExactly(new float[] {-0.96f, 0, 0.28f}, within(0.005f));
  }

  @Test
  void hardnessFollowsTheLampsSideAndNotItsStrength() {
    LightHardness hardness = new LightHardness();
    for (int level : new int[] {100, 240}) {
      byte[] pixels = new byte[64 * 80];
      Arrays.fill(pixels, (byte) level);
      Image even = Image.grey(64, 80, pixels);
      assertThat(hardness.extract(even)).containsExactly(0);
      // A ramp of four halvings gives 58, less what the floor for noise takes from dark blocks.
      assertThat(hardness.extract(Distortion.parse("relight=4").apply(even))[0])
          .isBetween(45f, 58f);
    }
  }

  @Test
  void localSharesItsComponentsBetweenItsTwoSpaces() {
    List<Example> examples = Heads.examples(Recipe.named("local").aligned(), 2, 2, 2, 2, 2);
    for (int components : new int[] {1, 2, 5}) {
      Model model = Recipe.named("local").aligned().withComponents(components).fit(examples);
      assertThat(model.components()).isEqualTo(components);
      assertThat(model.eigenvalues()).hasSize(components);
    }
  }

  @Test
  void theBuiltInFeaturesAreBytes() {
    for (String name : Recipe.NAMES) {
      Specimen face = Recipe.named(name).aligned().specimens(Heads.picture(0, 0)).get(0);
      assertThat(face.appearance().features().isBytes()).as(name).isTrue();
    }
  }
}
