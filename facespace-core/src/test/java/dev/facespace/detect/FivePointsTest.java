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
