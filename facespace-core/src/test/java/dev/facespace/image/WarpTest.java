package dev.facespace.image;

import static dev.facespace.image.TestPictures.colourful;
import static dev.facespace.image.TestPictures.difference;
import static dev.facespace.image.TestPictures.grey;
import static dev.facespace.image.TestPictures.levels;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarpTest {
  private static final Image SIX = grey(3, 2, (x, y) -> 1 + x + 3 * y);

  @Test
  void cropsAndMirrorsAreExact() {
    assertThat(levels(SIX.mirrored())).containsExactly(3, 2, 1, 6, 5, 4);
    assertThat(levels(SIX.crop(new Box(1, 1, 3, 1)))).containsExactly(5, 6, 0);
  }

  @Test
  void theBorderIsBlackOrRepeated() {
    Affine away = Affine.translation(-1000, 0);
    assertThat(levels(SIX.warp(away, new Size(1, 2)))).containsExactly(0, 0);
    assertThat(levels(SIX.warp(away, new Size(1, 2), Border.REPLICATE))).containsExactly(3, 6);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.09, 0.25, 0.3, 0.6, 1.7})
  void aSpotLandsWhereTheTransformSays(double scale) {
    Point spot = new Point(301, 187);
    Image picture =
        grey(601, 403, (x, y) -> spot.distanceTo(new Point(x + 0.5, y + 0.5)) < 20 ? 255 : 0);
    Affine map =
        Affine.translation(-spot.x(), -spot.y())
            .then(Affine.rotation(0.5))
            .then(Affine.scaling(scale))
            .then(Affine.translation(50.3, 47.9));
    int[] warped = levels(picture.warp(map, new Size(100, 100)));
    double x = 0;
    double y = 0;
    for (int i = 0; i < warped.length; i++) {
      x += warped[i] * (Math.floorMod(i, 100) + 0.5);
      y += warped[i] * (Math.floorDiv(i, 100) + 0.5);
    }
    double mass = Arrays.stream(warped).sum();
    assertThat(new Point(x / mass, y / mass).distanceTo(map.apply(spot))).isLessThan(0.06);
  }

  @ParameterizedTest
  @ValueSource(ints = {23, 61, 97, 157})
  void fineStripesShrinkToPlainGrey(int side) {
    Image small = grey(300, 300, (x, y) -> 255 * (x % 2)).resize(new Size(side, side));
    assertThat(difference(small, grey(side, side, (x, y) -> 128))).isLessThan(6);
  }

  @Test
  void aLargeJpegGivesItsFullDetailOnDemand() {
    Image stripes = grey(4001, 403, (x, y) -> 255 * (x % 2));
    Box part = new Box(3000, 200, 32, 32);
    Image read = Image.decode(stripes.toJpeg(100), "stripes");
    assertThat(read.size()).isEqualTo(stripes.size());
    assertThat(difference(read.crop(part), stripes.crop(part))).isLessThan(2);
  }

  @Test
  void aWarpDoesNotDependOnTheWarpsBeforeIt() {
    byte[] file = colourful(4000, 200).toJpeg(80);
    Image zoomedFirst = Image.decode(file, "a");
    assertThat(zoomedFirst.crop(new Box(0, 0, 9, 9)).width()).isEqualTo(9);
    Size half = new Size(2000, 100);
    assertThat(difference(zoomedFirst.resize(half), Image.decode(file, "b").resize(half))).isZero();
  }
}
