package dev.facespace.app.video;

import static java.nio.charset.StandardCharsets.US_ASCII;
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
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fixtures were encoded by libheif from one 150×100 picture, in which red grows from 0 to 255
 * to the right and green downward. Tiles are 64×64.
 */
class FfmpegHeifDecoderTest {
  // Where overlay.heic describes its main item, number 1009.
  private static final int TYPE = 0x12E;
  private static final int FIRST_SOURCE = 0x166;
  private static final int BACKGROUND = 0x174;
  private static final int OFFSETS = 0x180;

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

  /** Nokia's sample: one photo over another of its size, through an alpha plane. */
  private static byte[] overlay(Consumer<ByteBuffer> change) throws IOException {
    byte[] file = Files.readAllBytes(TestData.path("formats/awkward/overlay.heic"));
    change.accept(ByteBuffer.wrap(file));
    return file;
  }

  /** The mean levels of 32×32 pixels are those of libheif's decoding. */
  @Test
  void anOverlayAgreesWithLibheif() throws IOException {
    Image picture = Image.decode(overlay(unchanged -> {}), "x.heic");
    assertThat(picture.size()).isEqualTo(new Size(1440, 960));
    assertThat(mean(picture.crop(new Box(40, 40, 32, 32)))).isCloseTo(39.3, within(2.0));
    assertThat(mean(picture.crop(new Box(700, 400, 32, 32)))).isCloseTo(164.1, within(2.0));
    assertThat(mean(picture.crop(new Box(1300, 800, 32, 32)))).isCloseTo(70.7, within(2.0));
  }

  @Test
  void layersLieAtTheirOffsetsOnTheBackground() throws IOException {
    // Red behind; the first photo 10 to the left and 20 down; the second out of sight.
    byte[] moved =
        overlay(
            file ->
                file.putShort(BACKGROUND, (short) -1)
                    .putShort(OFFSETS, (short) -10)
                    .putShort(OFFSETS + 2, (short) 20)
                    .putShort(OFFSETS + 4, (short) 2000));
    Image picture = Image.decode(moved, "x.heic");
    Image first = Image.decode(overlay(file -> file.put(TYPE, "iden".getBytes(US_ASCII))), "copy");

    assertThat(picture.crop(new Box(0, 19, 1, 1)).pixels()).containsExactly(255, 0, 0);
    assertThat(picture.crop(new Box(0, 20, 99, 99)).pixels())
        .isEqualTo(first.crop(new Box(10, 0, 99, 99)).pixels());
  }

  @Test
  void anOverlayOfItselfIsRefused() throws IOException {
    byte[] file = overlay(bytes -> bytes.putShort(FIRST_SOURCE, (short) 1009));
    assertThatThrownBy(() -> Image.decode(file, "x.heic")).hasMessageContaining("damaged");
  }

  private static double mean(Image picture) {
    byte[] levels = picture.pixels();
    return IntStream.range(0, levels.length).map(i -> levels[i] & 0xFF).average().orElseThrow();
  }

  /** The mean levels are those of libheif's decoding. */
  @ParameterizedTest
  @CsvSource({"example.heic, 1280, 854, 123.4", "example.avif, 800, 533, 115.9"})
  void photosAgreeWithLibheif(String name, int width, int height, double mean) {
    Image picture = Image.read(TestData.path("formats/misc/" + name));
    assertThat(picture.size()).isEqualTo(new Size(width, height));
    assertThat(mean(picture)).isCloseTo(mean, within(2.0));
  }
}
