package dev.facespace.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.List;
import org.junit.jupiter.api.Test;

class FramingTest {
  private static final Box ANY = new Box(10, 20, 40, 80);

  private final Framing framing = new Framing(new Size(100, 200), 0.2, 0.25);

  private static Face faceAt(Framing framing, Affine pose) {
    return new Face(ANY, 1, framing.landmarks().stream().map(pose::apply).toList());
  }

  @Test
  void putsTheEyesOfAMovedTurnedAndScaledFaceInPlace() {
    Face face =
        faceAt(
            framing, Affine.rotation(0.5).then(Affine.scaling(3)).then(Affine.translation(7, 9)));

    Affine toCrop = framing.transform(face);

    assertThat(toCrop.apply(face.landmarks().get(0)).distanceTo(new Point(30, 50)))
        .isLessThan(1e-9);
    assertThat(toCrop.apply(face.landmarks().get(1)).distanceTo(new Point(70, 50)))
        .isLessThan(1e-9);
  }

  @Test
  void zoomsAboutTheCentreAndResizesByTheHeight() {
    assertThat(framing.zoomed(0.5).landmarks()).startsWith(new Point(40, 75), new Point(60, 75));
    assertThat(framing.withSize(new Size(100, 100)).landmarks())
        .startsWith(new Point(40, 25), new Point(60, 25));
  }

  @Test
  void cropsAFaceWithoutLandmarksByItsBox() {
    Affine toCrop = framing.transform(new Face(ANY, 1, List.of()));

    assertThat(toCrop.bounds(ANY)).isEqualTo(Box.of(framing.size()));
  }

  @Test
  void fineStripesShrinkToGrey() {
    byte[] stripes = new byte[600 * 1200];
    for (int i = 0; i < stripes.length; i += 2) {
      stripes[i] = (byte) 255;
    }

    Image crop = framing.crop(Image.grey(600, 1200, stripes), faceAt(framing, Affine.scaling(5.3)));

    byte[] pixels = crop.crop(Box.of(crop.size()).scaled(0.9)).pixels();
    for (byte pixel : pixels) {
      assertThat(pixel & 0xff).isBetween(124, 132);
    }
  }

  @Test
  void refusesImpossibleValues() {
    assertThatIllegalArgumentException().isThrownBy(() -> framing.zoomed(0));
    assertThatIllegalArgumentException().isThrownBy(() -> new Face(ANY, Double.NaN, List.of()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Face(ANY, 1, List.of(new Point(1, 1))))
        .withMessageContaining("RIGHT_EYE");
  }
}
