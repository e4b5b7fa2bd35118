package dev.facespace.image;

import static dev.facespace.image.TestPictures.difference;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files from other encoders, against ImageIO or against each other. */
class FormatsTest {
  private static Image read(String file) {
    return Image.read(TestData.path("formats/" + file));
  }

  private static Image reference(Path file) throws IOException {
    return Image.of(ImageIO.read(file.toFile()));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8})
  void everyOrientationComesOutUpright(int orientation) {
    Size small = new Size(300, 450);
    Image turned = read("exif/Portrait_" + orientation + ".jpg");
    assertThat(turned.size()).isEqualTo(new Size(1200, 1800));
    assertThat(difference(turned.resize(small), read("exif/Portrait_1.jpg").resize(small)))
        .isLessThan(2);
  }

  @Test
  void pngSuiteMatchesImageIo() throws IOException {
    int compared = 0;
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(TestData.path("formats/pngsuite"), "*.png")) {
      for (Path file : files) {
        // ImageIO ignores the transparent value of a grey picture under 8 bits.
        if (!file.endsWith("tbbn0g04.png")) {
          assertThat(difference(Image.read(file), reference(file))).as("%s", file).isLessThan(1);
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(150);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "16bit.MM.cropped.tif",
        "16bit.cropped.tif",
        "16bit.deflate.tif",
        "flower.jpg",
        "hopper.bmp",
        "hopper.gif",
        "hopper.jpg",
        "hopper.tif",
        "hopper_gray.jpg",
        "hopper_lzw.tif"
      })
  void matchesImageIo(String name) throws IOException {
    Path file = TestData.path("formats/misc/" + name);
    assertThat(difference(Image.read(file), reference(file))).isLessThan(1.5);
  }

  @ParameterizedTest
  @CsvSource({
    "hopper_1bit.pbm, hopper_1bit_plain.pbm, 0",
    "hopper_8bit.pgm, hopper_8bit_plain.pgm, 0",
    "hopper_8bit.ppm, hopper_8bit_plain.ppm, 0",
    "hopper_16bit.pgm, hopper_16bit_plain.pgm, 0",
    "hopper_16bit.pgm, hopper_8bit.pgm, 1",
    "hopper_8bit.ppm, hopper.png, 3",
    "hopper.webp, hopper.png, 8",
    "flower.webp, flower.jpg, 6"
  })
  void twoFormsOfOnePictureAgree(String first, String second, double loss) {
    assertThat(difference(read("misc/" + first), read("misc/" + second))).isLessThanOrEqualTo(loss);
  }

  @Test
  void cmykIsNotInverted() {
    // The sample's top left corner is red: magenta and yellow ink.
    int[] corner = TestPictures.levels(read("misc/pil_sample_cmyk.jpg").crop(new Box(0, 0, 1, 1)));
    assertThat(corner[0]).isGreaterThan(240);
    assertThat(corner[2]).isLessThan(40);
  }
}
