package dev.facespace.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.testing.Cast;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faces from the caller's own detector. */
class FivePointsTest {
  private static List<Point> five(Face face, int... places) {
    // Another detector's points lie a twentieth of the face away.
    Affine astray = Affine.translation(0.04 * face.side(), -0.03 * face.side());
    return IntStream.of(places).mapToObj(face.landmarks()::get).map(astray::apply).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void roughPointsInEitherOrderEndNearTheBuiltInOnes(int quarters) {
    TestData.networks();
    Image upright = Cast.photo(Cast.GATES);
    Image picture = upright.turned(quarters);
    Face own = Detector.best().find(upright).get(0).moved(upright.turning(quarters));
    Face given = Face.ofFivePoints(picture, own.box(), five(own, 0, 1, 4, 5, 6));
    assertThat(Face.ofFivePoints(picture, own.box(), five(own, 1, 0, 4, 6, 5))).isEqualTo(given);
    double offset =
        IntStream.range(0, Face.STEADY)
            .mapToDouble(i -> given.landmarks().get(i).distanceTo(own.landmarks().get(i)))
            .average()
            .orElseThrow();
    assertThat(offset).isLessThan(0.03 * own.side());
  }

  private static List<Point> within(Box box) {
    return Stream.of(
            new Point(0.3, 0.3),
            new Point(0.7, 0.3),
            new Point(0.5, 0.5),
            new Point(0.35, 0.75),
            new Point(0.65, 0.75))
        .map(at -> new Point(box.x() + at.x() * box.width(), box.y() + at.y() * box.height()))
        .toList();
  }

  @Test
  void pointsInOtherUnitsThanThePicturesPixelsAreRefused() {
    Image picture = Heads.picture(0, 0);
    Box fractions = new Box(0.2, 0.2, 0.6, 0.6);
    Box beyond = new Box(picture.width(), 0, 40, 40);
    Box corner = new Box(0, 0, 20, 20);
    for (List<Box> given :
        List.of(
            List.of(fractions, fractions),
            List.of(beyond, beyond),
            List.of(new Box(20, 20, 40, 40), corner))) {
      assertThatThrownBy(() -> Face.ofFivePoints(picture, given.get(0), within(given.get(1))))
          .hasMessageContaining("in the picture's pixels");
    }
  }

  @Test
  void pointsThatCannotBeAFaceAreRefused() {
    Image picture = Heads.picture(0, 0);
    for (List<Point> points :
        List.of(
            Collections.nCopies(4, new Point(1, 1)),
            Collections.nCopies(5, new Point(1, 1)),
            Collections.nCopies(5, new Point(Double.NaN, 1)))) {
      assertThatThrownBy(() -> Face.ofFivePoints(picture, Box.of(picture.size()), points))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }
}
