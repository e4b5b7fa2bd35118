package dev.facespace.feature;

import static dev.facespace.feature.Drawings.apart;
import static dev.facespace.feature.Drawings.draw;
import static dev.facespace.feature.Drawings.noise;
import static dev.facespace.feature.Drawings.relevelled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import org.junit.jupiter.api.Test;

class LightingTest {
  private static final Pixels PIXELS = Pixels.of(new Size(64, 64));
  private static final FeatureExtractor NORMALIZED =
      FeatureExtractor.chain(TanTriggs.standard(), PIXELS);

  @Test
  void tanTriggsIgnoresTheLampsStrength() {
    assertThat(NORMALIZED.extract(relevelled(noise(1), level -> 2 * level)))
        .containsExactly(NORMALIZED.extract(noise(1)), within(1.5f));
  }

  @Test
  void tanTriggsRemovesShadingButKeepsTexture() {
    Image even = draw(64, (x, y) -> 120 + 60 * Math.cos(y));
    Image shaded = draw(64, (x, y) -> (120 + 60 * Math.cos(y)) * Math.pow(2, (x - 16) / 32));
    Image other = draw(64, (x, y) -> 120 + 60 * Math.cos(y + 0.7));
    assertThat(apart(PIXELS, even, shaded)).isGreaterThan(apart(PIXELS, even, other));
    assertThat(apart(NORMALIZED, even, shaded)).isLessThan(apart(NORMALIZED, even, other) / 2);
  }

  @Test
  void aFlatPictureBecomesMidGrey() {
    for (int level : new int[] {0, 93, 255}) {
      Image flat = draw(64, (x, y) -> level);
      assertThat(NORMALIZED.extract(flat)).containsOnly(128);
      assertThat(Equalization.standard().apply(flat).pixels()).containsOnly(128);
    }
  }

  @Test
  void equalizationKeepsOnlyTheOrderOfTheLevels() {
    assertThat(Equalization.standard().apply(Image.grey(4, 1, new byte[] {9, 1, 2, 100})).pixels())
        .containsExactly(159, 32, 96, 223);
  }
}
