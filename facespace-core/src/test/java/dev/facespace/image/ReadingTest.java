package dev.facespace.image;

import static dev.facespace.image.TestPictures.colourful;
import static dev.facespace.image.TestPictures.difference;
import static dev.facespace.image.TestPictures.levels;
import static dev.facespace.image.TestPictures.saved;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.FacespaceException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private static final Image PICTURE = colourful(121, 83);

  private static void assertRefused(byte[] file, String cause) {
    assertThatThrownBy(() -> Image.decode(file, "x.jpg"))
        .isInstanceOf(FacespaceException.class)
        .hasMessageStartingWith("x.jpg ")
        .hasMessageFindingMatch(cause);
  }

  private static Image pnm(String text) {
    return Image.read(new ByteArrayInputStream(text.getBytes(ISO_8859_1)));
  }

  @ParameterizedTest
  @CsvSource({"png,0", "bmp,0", "tiff,0", "jpeg,3", "gif,12"})
  void formatsAreKnownByContent(String format, double loss, @TempDir Path folder)
      throws IOException {
    Path file = Files.write(folder.resolve("x.pgm"), saved(PICTURE.toBufferedImage(), format));
    assertThat(difference(Image.read(file), PICTURE)).isLessThanOrEqualTo(loss);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "bmp", "tiff", "jpeg", "gif"})
  void aFileCutAnywhereIsRefused(String format) {
    byte[] file = saved(PICTURE.toBufferedImage(), format);
    for (int length = 20; length < file.length - 4; length += file.length / 23) {
      assertRefused(Arrays.copyOf(file, length), "cut.off");
    }
  }

  @Test
  void aCutOffJpegIsRefusedEvenWithItsEndMarker() throws IOException {
    assertThat(difference(Image.decode(progressive(), "whole"), PICTURE)).isLessThan(3);
    for (byte[] file : new byte[][] {PICTURE.toJpeg(90), progressive()}) {
      int cut = file.length * 2 / 3;
      assertRefused(
          ByteBuffer.allocate(cut + 2).put(file, 0, cut).putChar('\uFFD9').array(), "cut.off");
    }
  }

  private static byte[] progressive() throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam settings = writer.getDefaultWriteParam();
    settings.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = ImageIO.createImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(PICTURE.toBufferedImage(), null, null), settings);
    }
    return bytes.toByteArray();
  }

  @Test
  void whatFollowsAJpegIsIgnored() {
    byte[] file = PICTURE.toJpeg(90);
    Image withFilm = Image.decode(Arrays.copyOf(file, file.length + 999), "motion");
    assertThat(difference(withFilm, Image.decode(file, "still"))).isZero();
  }

  @Test
  void otherFilesAreRefusedByCause() {
    assertRefused(new byte[0], "is empty");
    assertRefused("<html>Not found</html>".getBytes(ISO_8859_1), "not a picture");
    assertRefused("\0\0\0\30ftypheic".getBytes(ISO_8859_1), "HEIC.*convert");
    assertRefused("\0\0\0\30ftypmif1\0\0\0\0avif".getBytes(ISO_8859_1), "AVIF.*convert");
    assertRefused("P5 2 2 255\nabc".getBytes(ISO_8859_1), "cut off");
    assertRefused("P2 2 2 255\n1 2 3".getBytes(ISO_8859_1), "cut off");
    assertRefused("P2 1 1 0\n0".getBytes(ISO_8859_1), "damaged");
  }

  @Test
  void aHugePictureIsRefusedFromItsHeader() {
    String cause = "too large: 20000x20000";
    assertRefused("P5 20000 20000 255\n".getBytes(ISO_8859_1), cause);
    assertRefused(
        ByteBuffer.wrap(header("png")).putInt(16, 20000).putInt(20, 20000).array(), cause);
    ByteBuffer bmp = ByteBuffer.wrap(header("bmp"));
    bmp.order(ByteOrder.LITTLE_ENDIAN).putInt(18, 20000).putInt(22, -20000);
    assertRefused(bmp.array(), cause);
    assertRefused("GIF89a N N".getBytes(ISO_8859_1), cause); // " N" is 20000.
    byte[] jpeg = PICTURE.toJpeg(50);
    int frame = new String(jpeg, ISO_8859_1).indexOf("\u00FF\u00C0");
    assertRefused(ByteBuffer.wrap(jpeg).putInt(frame + 5, 20000 * 0x10001).array(), cause);
  }

  private static byte[] header(String format) {
    return Arrays.copyOf(saved(PICTURE.toBufferedImage(), format), 64);
  }

  @Test
  void pnmIsScaledByItsMaximum() {
    assertThat(levels(pnm("P2\n# note\n3 1\n10\n0 2 10"))).containsExactly(0, 51, 255);
    assertThat(levels(pnm("P5 2 1 15\n\3\17"))).containsExactly(51, 255);
    assertThat(levels(pnm("P5 2 1 4095\n\10\0\17\377"))).containsExactly(128, 255);
    assertThat(levels(pnm("P3 1 1 1\n1 0 1\n"))).containsExactly(255, 0, 255);
    assertThat(levels(pnm("P1 3 1\n010"))).containsExactly(255, 0, 255);
    assertThat(levels(pnm("P4 2 2\n\200\100"))).containsExactly(0, 255, 255, 0);
  }

  @Test
  void pnmTellsALineEndFromAFirstPixel() {
    assertThat(levels(pnm("P5\r\n2 1\r\n255\r\n\1\2"))).containsExactly(1, 2);
    assertThat(levels(pnm("P5 2 1 255\r\n\2"))).containsExactly(10, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "tiff"})
  void transparencyShowsWhite(String format) {
    BufferedImage picture = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
    picture.setRGB(0, 0, 0x80FF0000);
    int[] expected = {255, 127, 127, 255, 255, 255};
    assertThat(levels(Image.decode(saved(picture, format), "x"))).containsExactly(expected);
    assertThat(levels(Image.of(picture))).containsExactly(expected);
  }

  @Test
  void greyLevelsSurviveBufferedImageAndPng() {
    Image grey = PICTURE.toGrey();
    assertThat(Image.of(grey.toBufferedImage()).pixels()).isEqualTo(grey.pixels());
    assertThat(Image.decode(grey.toPng(), "x").pixels()).isEqualTo(grey.pixels());
  }
}
