package dev.facespace.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Frames as cameras and other libraries lay them out. */
class FrameTest {
  @ParameterizedTest
  @CsvSource({
    "GREY,1,1 2 4 5",
    "RGB,3,1 2 3 4 5 6 8 9 10 11 12 13",
    "BGR,3,3 2 1 6 5 4 10 9 8 13 12 11",
    "RGBA,4,1 2 3 5 6 7 10 11 12 14 15 16",
    "BGRA,4,3 2 1 7 6 5 12 11 10 16 15 14"
  })
  void paddingAndWhatLiesBeforeThePositionAreLeftOut(PixelOrder order, int bytes, String expected) {
    int stride = 2 * bytes + 1;
    // The last row has no padding, as in a view of a larger matrix.
    ByteBuffer frame = ByteBuffer.allocateDirect(2 * stride);
    IntStream.range(0, frame.capacity()).forEach(i -> frame.put(i, (byte) i));
    Image picture = Image.of(frame.position(1), 2, 2, stride, order);
    frame.put(1, (byte) 99);
    assertThat(Arrays.toString(picture.pixels()))
        .isEqualTo("[" + expected.replace(" ", ", ") + "]");
    assertThat(frame.position()).isOne();
  }

  @Test
  void aShortStrideOrBufferIsRefusedWithTheNumbers() {
    ByteBuffer frame = ByteBuffer.allocate(13);
    assertThatThrownBy(() -> Image.of(frame, 2, 2, 5, PixelOrder.BGR))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("takes 6 bytes");
    assertThatThrownBy(() -> Image.of(frame, 2, 2, 8, PixelOrder.BGR))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("needs 14 bytes, not 13");
  }
}
