package dev.facespace.feature;

import static dev.facespace.feature.Drawings.apart;
import static dev.facespace.feature.Drawings.draw;
import static dev.facespace.feature.Drawings.largestAt;
import static dev.facespace.feature.Drawings.noise;
import static dev.facespace.feature.Drawings.relevelled;
import static dev.facespace.feature.Drawings.stripes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.image.Image;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextureTest {
  private static final Gabor MAGNITUDES = Gabor.magnitudes(4, Grid.WHOLE);

  @Test
  void stripesExciteTheFilterAtTheirAngle() {
    for (int angle = 0; angle < 8; angle++) {
      assertThat(largestAt(MAGNITUDES.extract(stripes(4, 22.5 * angle, 0)))).isEqualTo(angle);
    }
  }

  @Test
  void magnitudesIgnoreAShiftOfTheStripes() {
    assertThat(apart(MAGNITUDES, stripes(4, 45, 0), stripes(4, 45, 2))).isLessThan(3);
    assertThat(apart(MAGNITUDES, stripes(4, 45, 0), stripes(4, 90, 0))).isGreaterThan(50);
  }

  @Test
  void gaborIgnoresBrightnessAndContrast() {
    Image brighter = relevelled(noise(1), level -> 2 * level + 30);
    for (Gabor bank : List.of(Gabor.magnitudes(4, Grid.of(8, 8)), Gabor.phases(4, Grid.of(8, 8)))) {
      assertThat(bank.extract(brighter)).containsExactly(bank.extract(noise(1)), within(1.5f));
      assertThat(bank.extract(draw(64, (x, y) -> 77))).containsOnly(0);
    }
  }

  @Test
  void onlyPhasesTellWhichSideOfAnEdgeIsLit() {
    Image rising = draw(32, (x, y) -> x > 0 ? 200 : 50);
    Image falling = rising.mirrored();
    Gabor phases = Gabor.phases(4, Grid.WHOLE);
    assertThat(apart(MAGNITUDES, rising, falling)).isLessThan(2);
    assertThat(apart(phases, rising, falling)).isGreaterThan(20);
  }

  @Test
  void lbpIgnoresAnyChangeThatKeepsTheOrderOfTheLevels() {
    Lbp lbp = Lbp.of(2, Grid.of(4, 4));
    Image curved = relevelled(noise(1), level -> level + level * level / 80);
    assertThat(lbp.extract(curved)).isEqualTo(lbp.extract(noise(1)));
    assertThat(lbp.extract(noise(2))).isNotEqualTo(lbp.extract(noise(1)));
  }

  @Test
  void lbpOnOneCellIgnoresWhereAThingIs() {
    Image left = draw(64, (x, y) -> Math.hypot(x + 15, y) < 8 ? 200 : 0);
    Image right = draw(64, (x, y) -> Math.hypot(x - 12, y - 9) < 8 ? 200 : 0);
    assertThat(apart(Lbp.of(2, Grid.WHOLE), left, right)).isZero();
    assertThat(apart(Lbp.of(2, Grid.of(2, 2)), left, right)).isGreaterThan(30);
  }

  @Test
  void lbpByBrightnessIgnoresAQuarterTurnButNotTheLight() {
    Lbp lbp = Lbp.of(2, Grid.WHOLE).byBrightness();
    Image upright = draw(32, (x, y) -> x > 3 ? 100 : 20);
    Image turned = draw(32, (x, y) -> y > 3 ? 100 : 20);
    assertThat(apart(lbp, upright, turned)).isZero();
    assertThat(apart(Lbp.of(2, Grid.WHOLE), upright, turned)).isGreaterThan(30);
    assertThat(apart(lbp, upright, relevelled(upright, level -> 2 * level))).isGreaterThan(30);
  }

  @Test
  void aMarginMakesFaintNoiseLookFlat() {
    float[] features =
        Lbp.of(1, Grid.WHOLE).withMargin(3).extract(relevelled(noise(1), v -> v % 4));
    assertThat(features).hasSize(59).startsWith(255).containsOnly(255, 0);
  }
}
