package dev.facespace.internal.network;

import dev.facespace.image.Image;
import dev.facespace.internal.Lazy;
import dev.facespace.network.PixelScaling;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * The networks of {@code facespace-models}, each opened on first use and then shared. Thread-safe.
 */
@SuppressWarnings("ImmutableEnumChecker") // The opened network is a cache.
public enum Bundled {
  /** Sides are multiples of 32. Gives 16 numbers for each anchor, then each anchor's logit. */
  BLAZEFACE_SHORT("blazeface-short", PixelScaling.SIGNED),
  /** As {@link #BLAZEFACE_SHORT}, with other anchors. */
  BLAZEFACE_FULL("blazeface-full", PixelScaling.SIGNED),
  /** Gives x and y of 68 points on a 112×112 face, as shares of the side. */
  LANDMARKS("landmarks", lessMeanFace(255));

  private final String file;
  private final PixelScaling scaling;
  private final Supplier<Network> network = new Lazy<>(this::open);

  Bundled(String file, PixelScaling scaling) {
    this.file = file + ".onnx";
    this.scaling = scaling;
  }

  static PixelScaling lessMeanFace(double divisor) {
    return new PixelScaling(
        List.of(122.782, 117.001, 104.298), List.of(divisor, divisor, divisor), false);
  }

  /** See {@link Network#run}. */
  public List<float[]> run(Image picture) {
    return network.get().run(picture);
  }

  private Network open() {
    try (InputStream model = Bundled.class.getResourceAsStream("/dev/facespace/models/" + file)) {
      if (model == null) {
        throw new IllegalStateException(
            file + " is missing. Put facespace-models on the class path.");
      }
      return new Network(model.readAllBytes(), file, scaling, size -> size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
