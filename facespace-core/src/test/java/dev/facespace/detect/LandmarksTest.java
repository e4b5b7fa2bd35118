package dev.facespace.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.testing.TestData;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LandmarksTest {
  @ParameterizedTest
  @CsvSource({"1,1,0", "8,8,255", "92,112,0", "92,112,128", "400,3,200"})
  void aFlatCropGetsAnUprightFaceAcrossItsMiddle(int width, int height, int level) {
    Image flat = Scene.flat(width, height, level);

    Face face = Landmarks.inCrop(flat);

    assertThat(face.box()).isEqualTo(Box.of(flat.size()));
    assertThat(face.landmarks())
        .hasSize(Face.Landmark.values().length)
        .allMatch(face.box()::contains);
    assertThat(face.landmarks().get(0).x()).isLessThan(width / 2.0);
    assertThat(face.landmarks().get(1).x()).isGreaterThan(width / 2.0);
  }

  @Test
  void tightAndLooseCropsOfAFaceAgree() {
    for (int number = 1; number <= 20; number++) {
      Image tight = Image.read(TestData.path("orl/s" + number + "/2.pgm"));
      List<Point> expected = Landmarks.inCrop(tight).landmarks();

      List<Point> loose = Landmarks.inCrop(tight.crop(new Box(-70, -40, 220, 200))).landmarks();

      for (int i = 0; i < loose.size(); i++) {
        Point back = new Point(loose.get(i).x() - 70, loose.get(i).y() - 40);
        assertThat(back.distanceTo(expected.get(i))).isLessThan(4);
      }
    }
  }
}
