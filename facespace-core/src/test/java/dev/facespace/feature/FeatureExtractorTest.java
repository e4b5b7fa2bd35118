package dev.facespace.feature;

import static dev.facespace.feature.Drawings.doubles;
import static dev.facespace.feature.Drawings.draw;
import static dev.facespace.feature.Drawings.noise;
import static dev.facespace.feature.FeatureExtractor.chain;
import static dev.facespace.feature.FeatureExtractor.join;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.synthetic.SyntheticHeads;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What holds for every built-in extractor, and for chains and joins. */
class FeatureExtractorTest {
  private static final Size TWO = new Size(2, 1);

  private static List<FeatureExtractor> on(Grid grid) {
    return List.of(
        Lbp.of(2, grid),
        Lbp.of(9, grid).withMargin(4),
        Lbp.of(2, grid).byBrightness(),
        Gabor.magnitudes(4, grid),
        Gabor.phases(4, grid),
        ColorHistogram.of(4, grid),
        chain(TanTriggs.standard(), Gabor.magnitudes(4, grid)),
        chain(Equalization.standard(), Lbp.of(1, grid)),
        ShapeContext.of(100, grid));
  }

  @Test
  void anyPictureGivesEquallyManyBytes() {
    List<Image> awkward =
        List.of(
            draw(64, (x, y) -> 0),
            draw(64, (x, y) -> 255),
            draw(64, (x, y) -> x > y ? 255 : 0),
            draw(9, (x, y) -> x == 0 && y == 0 ? 255 : 0),
            noise(1).resize(new Size(8, 8)),
            noise(1).resize(new Size(1, 1)),
            noise(1).resize(new Size(1, 90)).toRgb());
    for (FeatureExtractor extractor : on(Grid.of(12, 15))) {
      int length = extractor.extract(noise(2)).length;
      for (Image picture : awkward) {
        float[] features = extractor.extract(picture);
        assertThat(features).as(extractor.describe()).hasSize(length);
        assertThat(Arrays.stream(doubles(features)).distinct())
            .allMatch(value -> value >= 0 && value <= 255 && value == Math.rint(value));
      }
    }
  }

  @Test
  void aFoldedGridCannotTellAPictureFromItsMirrorImage() {
    Image head = SyntheticHeads.of(1).picture(3, 4);
    List<FeatureExtractor> plain = on(Grid.of(4, 3));
    List<FeatureExtractor> folded = on(Grid.of(4, 3).folded());
    // A mirror image yields other edge points, so shape contexts have a test of their own.
    for (int i = 0; i < folded.size() - 1; i++) {
      assertThat(Drawings.apart(plain.get(i), head, head.mirrored())).isGreaterThan(20);
      assertThat(folded.get(i).extract(head.mirrored()))
          .as(folded.get(i).describe())
          .hasSize(plain.get(i).extract(head).length / 2)
          .containsExactly(folded.get(i).extract(head), within(1.5f));
    }
  }

  @Test
  void aWeightScalesTheFeatures() {
    Image black = draw(8, (x, y) -> 0);
    assertThat(ColorHistogram.of(2, Grid.WHOLE.weighted(0.2)).extract(black))
        .containsExactly(51, 0, 0, 0, 0, 0, 0, 0);
  }

  @Test
  void pixelsAreTheGreyLevelsUntouched() {
    assertThat(Pixels.of(TWO).extract(Image.grey(2, 1, new byte[] {7, (byte) 250})))
        .containsExactly(7, 250);
  }

  @Test
  void chainsAndJoinsKeepTheirOrder() {
    FeatureExtractor both =
        join(Pixels.of(TWO), chain(Preprocessor.of("mirror", Image::mirrored), Pixels.of(TWO)));
    assertThat(both.extract(Image.grey(2, 1, new byte[] {1, 2}))).containsExactly(1, 2, 2, 1);
    assertThat(both.describe()).isEqualTo("[grey pixels 2x1 + mirror > grey pixels 2x1]");
  }

  @Test
  void differentSettingsHaveDifferentDescriptions() {
    List<Grid> grids =
        List.of(Grid.WHOLE, Grid.of(1, 2), Grid.WHOLE.folded(), Grid.WHOLE.weighted(0.5));
    assertThat(grids.stream().flatMap(grid -> on(grid).stream()).map(FeatureExtractor::describe))
        .doesNotHaveDuplicates();
  }

  @Test
  void aBadSettingIsRefusedWithItsRange() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Lbp.of(0, Grid.WHOLE))
        .withMessage("'radius' is 0, but must be from 1 to 64.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Gabor.phases(Double.NaN, Grid.WHOLE))
        .withMessageContaining("NaN");
  }
}
