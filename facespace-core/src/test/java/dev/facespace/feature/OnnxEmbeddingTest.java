package dev.facespace.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.network.PixelScaling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnnxEmbeddingTest {
  private static final PixelScaling RAW = PixelScaling.of(0, 1);

  /** Two pixels whose values have a length of 10. */
  private static final Image PICTURE = Image.rgb(2, 1, new byte[] {1, 2, 3, 5, 6, 5});

  private static byte[] flattening(long... shape) {
    return TinyOnnx.chain(shape, "Flatten");
  }

  private static void assertGives(byte[] model, PixelScaling scaling, Image in, float... values) {
    assertThat(Embedding.onnx(model, "my.onnx", scaling).extract(in))
        .containsExactly(values, within(1e-6f));
  }

  private static void assertRefused(byte[] model, String... words) {
    assertThatExceptionOfType(FacespaceException.class)
        .isThrownBy(() -> Embedding.onnx(model, "my.onnx").extract(PICTURE))
        .withMessageStartingWith("my.onnx")
        .withMessageContainingAll(words);
  }

  @Test
  void feedsChannelsFirstOrLastInAnyBatch() {
    for (long batch : new long[] {1, 4, -1}) {
      assertGives(flattening(batch, 3, 1, 2), RAW, PICTURE, .1f, .5f, .2f, .6f, .3f, .5f);
    }
    Image square = Image.rgb(2, 2, new byte[] {0, 3, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0});
    assertGives(flattening(1, 2, 2, 3), RAW, square, 0, .6f, 0, 0, 0, 0, 0, 0, 0, .8f, 0, 0);
  }

  @Test
  void feedsGreyWithItsChannelLast() {
    assertGives(flattening(1, 2, 1, 1), RAW, Image.grey(1, 2, new byte[] {3, 4}), .6f, .8f);
  }

  @Test
  void convertsBetweenGreyAndColour() {
    Image greyAsColour = Image.grey(2, 1, new byte[] {30, 40}).toRgb();
    assertGives(flattening(1, 1, 1, 2), RAW, greyAsColour, .6f, .8f);

    PixelScaling apart = new PixelScaling(List.of(9d, 6d, 1d), List.of(1d, 1d, 2d), false);
    assertGives(flattening(1, 3, 1, 1), apart, Image.grey(1, 1, new byte[] {9}), 0, .6f, .8f);
  }

  @Test
  void swapsRedAndBlueIfAsked() {
    PixelScaling bgr = new PixelScaling(RAW.means(), RAW.divisors(), true);

    assertGives(flattening(1, 3, 1, 2), bgr, PICTURE, .3f, .5f, .2f, .6f, .1f, .5f);
  }

  @Test
  void aModelOfFreeSizeIsFedTheUsualOne() {
    assertThat(Embedding.onnx(flattening(-1, 1, -1, -1), "my.onnx").extract(PICTURE))
        .hasSize(112 * 112);
  }

  @Test
  void theDescriptionTellsModelsAndScalingsApart() {
    String one = Embedding.onnx(flattening(1, 3, 4, 4), "a").describe();

    assertThat(Embedding.onnx(flattening(1, 3, 4, 4), "b").describe()).isEqualTo(one);
    assertThat(Embedding.onnx(flattening(1, 3, 4, 5), "a").describe()).isNotEqualTo(one);
    assertThat(Embedding.onnx(flattening(1, 3, 4, 4), "a", RAW).describe()).isNotEqualTo(one);
  }

  @Test
  void aWrongShapeIsNamedBesideTheRightOne() {
    assertRefused(flattening(1, 784), "[1, 784]", "[batch, channels, height, width]");
    assertRefused(flattening(1, 5, 8, 8), "[1, 5, 8, 8]", "1 or 3 channels");
    assertRefused(flattening(1, 3, 90000, 90000), "[1, 3, 90000, 90000]", "at most");
    assertRefused(TinyOnnx.chain(new long[] {1, 3, 8, 8}, "Relu"), "[1, 3, 8, 8]", "[1, length]");
  }

  @Test
  void refusesWhatIsNoModelOrGivesNoNumbers() {
    byte[] whole = flattening(1, 3, 8, 8);
    assertRefused(new byte[0], "cannot be loaded");
    assertRefused(Arrays.copyOf(whole, whole.length / 2), "cannot be loaded");
    assertRefused(PICTURE.toPng(), "cannot be loaded");
    assertRefused(TinyOnnx.chain(new long[] {1, 3, 8, 8}, "Log", "Flatten"), "not finite");
  }

  @Test
  void refusesWeightsInOtherFiles(@TempDir Path folder) throws IOException {
    Path weights = Files.write(folder.resolve("weights.bin"), new byte[4]);

    assertRefused(TinyOnnx.withExternalWeight(new long[] {1, 3, 8, 8}, weights), "other files");
  }
}
