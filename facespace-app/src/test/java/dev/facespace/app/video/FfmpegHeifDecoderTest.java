package dev.facespace.app.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.FacespaceException;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fixtures were encoded by libheif from one 150×100 picture, in which red grows from 0 to 255
 * to the right and green downward. Tiles are 64×64.
 */
class FfmpegHeifDecoderTest {
  private static byte[] fixture(String name) throws IOException {
    try (InputStream in = FfmpegHeifDecoderTest.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }

  /** The stored pixel (135, 20) has red 229 and green 51. */
  @ParameterizedTest
  @CsvSource({
    "tiled-turned.heic, 100, 150, 79, 135",
    "tiled-mirrored.heic, 150, 100, 14, 20",
    "transverse.avif, 100, 150, 79, 14"
  })
  void tilesAreJoinedAndTurnedUpright(String name, int width, int height, int x, int y)
      throws IOException {
    Image picture = Image.decode(fixture(name), name);
    assertThat(picture.size()).isEqualTo(new Size(width, height));
    byte[] pixel = picture.crop(new Box(x, y, 1, 1)).pixels();
    assertThat(pixel[0] & 0xFF).isCloseTo(229, within(5));
    assertThat(pixel[1] & 0xFF).isCloseTo(51, within(5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiled-turned.heic", "transverse.avif"})
  void aFileCutAnywhereIsRefused(String name) throws IOException {
    byte[] file = fixture(name);
    for (int length = 16; length < file.length; length += 29) {
      byte[] part = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> Image.decode(part, name))
          .isInstanceOf(FacespaceException.class)
          .hasMessageStartingWith(name);
    }
  }

  @Test
  void damageToAnyByteOfTheContainerGivesAPictureOrAnError() throws IOException {
    byte[] file = fixture("tiled-mirrored.heic");
    int refused = 0;
    for (int at = 0; at < 800; at++) {
      byte[] damaged = file.clone();
      damaged[at] = (byte) (file[at] == 0 ? 1 : 0);
      try {
        assertThat(Image.decode(damaged, "x.heic").channels()).isEqualTo(3);
      } catch (FacespaceException e) {
        assertThat(e).hasMessageStartingWith("x.heic");
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 799);
  }

  /** The mean levels are those of libheif's decoding. */
  @ParameterizedTest
  @CsvSource({"example.heic, 1280, 854, 123.4", "example.avif, 800, 533, 115.9"})
  void photosAgreeWithLibheif(String name, int width, int height, double mean) {
    Image picture = Image.read(TestData.path("formats/misc/" + name));
    assertThat(picture.size()).isEqualTo(new Size(width, height));
    double sum = 0;
    for (byte level : picture.pixels()) {
      sum += level & 0xFF;
    }
    assertThat(sum / (3.0 * width * height)).isCloseTo(mean, within(2.0));
  }
}
