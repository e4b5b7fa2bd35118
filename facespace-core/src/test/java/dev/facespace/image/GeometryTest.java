package dev.facespace.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class GeometryTest {
  private static final List<Point> FACE =
      List.of(new Point(30, 40), new Point(70, 42), new Point(51, 80));

  @Property(tries = 30, seed = "1")
  void similarityRecoversATurnScalingAndShift(
      @ForAll @DoubleRange(min = -3, max = 3) double angle,
      @ForAll @DoubleRange(min = 0.1, max = 9) double scale) {
    Affine truth =
        Affine.rotation(angle).then(Affine.scaling(scale)).then(Affine.translation(5, -8));
    Affine found = Affine.similarity(FACE, FACE.stream().map(truth::apply).toList());
    Point far = new Point(-200, 300);
    assertThat(found.inverse().apply(truth.apply(far)).distanceTo(far)).isLessThan(1e-9);
    assertThat(Math.abs(found.scale() - scale)).isLessThan(1e-9);
  }

  @Test
  void similarityNeedsTwoDistinctPoints() {
    List<Point> same = List.of(new Point(1, 1), new Point(1, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> Affine.similarity(same, same));
  }

  @Test
  void boxesOverlapClipAndScale() {
    Box box = new Box(-2, 0, 4, 4);
    assertThat(box.overlap(new Box(0, 0, 4, 4))).isEqualTo(8.0 / 24);
    assertThat(box.overlap(new Box(9, 9, 0, 0))).isZero();
    assertThat(box.clippedTo(new Size(9, 3))).isEqualTo(new Box(0, 0, 2, 3));
    assertThat(box.scaled(2)).isEqualTo(new Box(-4, -2, 8, 8));
  }
}
