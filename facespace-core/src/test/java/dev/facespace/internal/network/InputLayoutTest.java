package dev.facespace.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.image.Image;
import dev.facespace.network.PixelScaling;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputLayoutTest {
  /** A difference in the last bit moves landmarks, and with them some verdicts. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyLevelIsScaledToTheNearestFloat(boolean channelsFirst) {
    List<Double> means = List.of(122.782, 127.5, 0.0);
    List<Double> divisors = List.of(256.0, 127.5, 255.0);
    byte[] pixels = new byte[3 * 256];
    float[] expected = new float[pixels.length];
    for (int pixel = 0; pixel < 256; pixel++) {
      for (int channel = 0; channel < 3; channel++) {
        int level = (pixel + 50 * channel) % 256;
        pixels[3 * pixel + 2 - channel] = (byte) level;
        expected[channelsFirst ? 256 * channel + pixel : 3 * pixel + channel] =
            (float) ((level - means.get(channel)) / divisors.get(channel));
      }
    }
    FloatBuffer values =
        ByteBuffer.allocateDirect(Float.BYTES * pixels.length)
            .order(ByteOrder.nativeOrder())
            .asFloatBuffer();

    new InputLayout(1, 3, 16, 16, channelsFirst)
        .write(Image.rgb(16, 16, pixels), new PixelScaling(means, divisors, true), values);

    float[] written = new float[pixels.length];
    values.get(written);
    assertThat(written).containsExactly(expected);
  }
}
