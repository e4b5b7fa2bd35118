package dev.facespace.internal.method;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Pixels;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * How hard the light on a face is, as one value: the standard deviation of the log brightness over
 * 4×4 blocks of the crop's middle, in hundredths. Even light gives about 15, and a lamp at one side
 * about 90, however light or dark the skin is.
 */
final class LightHardness implements FeatureExtractor {
  private static final Pixels BLOCKS = Pixels.of(new Size(4, 4));

  /** Grey levels this dark are mostly noise. */
  private static final double BLACK = 4;

  @Override
  public float[] extract(Image crop) {
    int width = crop.width();
    int height = crop.height();
    Image middle = crop.crop(new Box(0.125 * width, 0.2 * height, 0.75 * width, 0.7 * height));
    SummaryStatistics logarithms = new SummaryStatistics();
    for (float level : BLOCKS.extract(middle)) {
      logarithms.addValue(Math.log(level + BLACK));
    }
    return new float[] {Math.round(100 * Math.sqrt(logarithms.getPopulationVariance()))};
  }

  @Override
  public String describe() {
    return "hardness of light";
  }
}
