package dev.facespace.image;

import static dev.facespace.image.TestPictures.difference;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.testing.TestData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures are {@code TestPictures.colourful(121, 83)}, encoded by libjpeg-turbo's cjpeg. */
class JpegEndingTest {
  static final List<String> KINDS =
      List.of("restarts", "progressive", "scan-a-channel", "arithmetic", "arithmetic-progressive");

  private static byte[] fixture(String kind) throws IOException {
    try (InputStream in = JpegEndingTest.class.getResourceAsStream(kind + ".jpg")) {
      return in.readAllBytes();
    }
  }

  private static void assertCutOff(byte[] file) {
    assertThatThrownBy(() -> Image.decode(file, "x.jpg"), "%s bytes", file.length)
        .hasMessageStartingWith("x.jpg is cut off");
  }

  @ParameterizedTest
  @FieldSource("KINDS")
  void theEndMarkerIsNotNeeded(String kind) throws IOException {
    byte[] file = fixture(kind);
    Image whole = Image.decode(file, kind);
    assertThat(difference(whole, TestPictures.colourful(121, 83))).isLessThan(2);

    byte[] unmarked = Arrays.copyOf(file, file.length - 2);
    for (byte[] variant :
        List.of(unmarked, Arrays.copyOf(file, file.length - 1), Arrays.copyOf(unmarked, 9999))) {
      assertThat(Image.decode(variant, kind).pixels()).isEqualTo(whole.pixels());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"restarts", "progressive", "scan-a-channel"})
  void aCutAtAnyByteBeforeTheLastBlockIsSeen(String kind) throws IOException {
    byte[] file = fixture(kind);
    for (int length = 3; length < file.length - 10; length++) {
      assertCutOff(Arrays.copyOf(file, length));
    }
  }

  @ParameterizedTest
  @FieldSource("KINDS")
  void aCutIsSeenBehindZerosThatKeepTheLength(String kind) throws IOException {
    byte[] file = fixture(kind);
    assertCutOff(Arrays.copyOf(Arrays.copyOf(file, file.length * 3 / 4), 99_999));
  }

  @ParameterizedTest
  @ValueSource(strings = {"arithmetic", "arithmetic-progressive"})
  void aCutInArithmeticCodeIsSeenWithOrWithoutTheEndMarker(String kind) throws IOException {
    byte[] file = fixture(kind);
    for (int cut = 300; cut < file.length - 150; cut += 97) {
      assertCutOff(Arrays.copyOf(file, cut));
      assertCutOff(ByteBuffer.allocate(cut + 2).put(file, 0, cut).putChar('\uFFD9').array());
    }
  }

  @Test
  void aPhotoWithoutItsEndMarkerMatchesImageIo() throws IOException {
    Path file = TestData.path("formats/awkward/no-end-marker.jpg");
    assertThat(difference(Image.read(file), Image.of(ImageIO.read(file.toFile())))).isLessThan(0.1);
  }

  @Test
  void anArithmeticPhotoCutShortIsRefused() throws IOException {
    assertCutOff(Files.readAllBytes(TestData.path("formats/awkward/arithmetic-cut-short.jpg")));
  }
}
