package dev.facespace.internal.photo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Pictures;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PerceptualHashTest {
  @Test
  void itTurnsWithThePictureAndOutlastsCompressionButTellsPhotosApart() {
    PerceptualHash previous = PerceptualHash.fromBytes(new byte[PerceptualHash.BYTES]);
    for (Path file : Pictures.find(TestData.path("groups"))) {
      Image photo = Image.read(file);
      Image turned =
          photo.warp(
              new Affine(0, -1, photo.height(), 1, 0, 0), new Size(photo.height(), photo.width()));
      PerceptualHash hash = PerceptualHash.fromBytes(PerceptualHash.of(photo).toBytes());
      assertThat(hash.turned().distanceTo(PerceptualHash.of(Image.decode(turned.toJpeg(60), "it"))))
          .isLessThan(8);
      assertThat(hash.distanceTo(previous)).isGreaterThan(80);
      previous = hash;
    }
  }
}
