package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import dev.facespace.internal.Text;

/**
 * Lighting normalisation (Tan and Triggs, 2010): gamma correction lifts the shadows, a difference
 * of Gaussians removes shading, and contrast equalisation brings what is left to a standard
 * strength. The result is grey, with flat areas at 128. Immutable and thread-safe.
 */
public final class TanTriggs implements Preprocessor {
  /** The paper's α: a low power, so that a few glints do not set the contrast. */
  private static final double ALPHA = 0.1;

  /** The paper's τ: values are squeezed to within this many times the typical one. */
  private static final float TAU = 10;

  /** A float's bits without the last 18 give its size within 2%, so its αth power within 0.2%. */
  private static final int DROPPED_BITS = 18;

  private static final float[] POWERS = new float[1 << (31 - DROPPED_BITS)];

  /** Grey levels for tanh from -4 to 4, beyond which it is flat. */
  private static final byte[] SQUEEZED = new byte[4097];

  private static final int STEPS_PER_UNIT = SQUEEZED.length / 8;

  static {
    for (int i = 1; i < POWERS.length; i++) {
      float middle = Float.intBitsToFloat(i << DROPPED_BITS | 1 << (DROPPED_BITS - 1));
      POWERS[i] = (float) Math.pow(middle, ALPHA);
    }
    for (int i = 0; i < SQUEEZED.length; i++) {
      SQUEEZED[i] = (byte) Math.round(127.5 + 127.5 * Math.tanh((double) i / STEPS_PER_UNIT - 4));
    }
  }

  private final double gamma;
  private final double inner;
  private final double outer;
  private final float[] corrected = new float[256];

  private TanTriggs(double gamma, double inner, double outer) {
    Require.within("gamma", gamma, 0.01, 1);
    Require.within("inner", inner, 0.1, 32);
    Require.within("outer", outer, inner * 1.1, 64);
    this.gamma = gamma;
    this.inner = inner;
    this.outer = outer;
    for (int level = 0; level < corrected.length; level++) {
      corrected[level] = (float) Math.pow(level, gamma);
    }
  }

  /** Gamma 0.2 and Gaussians of 0.5 and 1 pixels, which suit a face about 64 pixels wide. */
  public static TanTriggs standard() {
    return of(0.2, 0.5, 1);
  }

  /** With this gamma, and Gaussians of these standard deviations in pixels. */
  public static TanTriggs of(double gamma, double inner, double outer) {
    return new TanTriggs(gamma, inner, outer);
  }

  @Override
  public Image apply(Image picture) {
    Surface lifted = Surface.of(picture);
    float[] levels = lifted.values();
    for (int i = 0; i < levels.length; i++) {
      levels[i] = corrected[(int) levels[i]];
    }
    Surface centered = lifted.centered();
    float[] detail = centered.blurred(inner).plus(-1, centered.blurred(outer)).values();
    float typical = typicalSize(detail, TAU * typicalSize(detail, Float.MAX_VALUE));
    float toSteps = STEPS_PER_UNIT / (TAU * typical);
    byte[] pixels = new byte[detail.length];
    for (int i = 0; i < pixels.length; i++) {
      int step = (int) (detail[i] * toSteps + SQUEEZED.length / 2f);
      pixels[i] = SQUEEZED[Math.max(0, Math.min(SQUEEZED.length - 1, step))];
    }
    return Image.grey(picture.width(), picture.height(), pixels);
  }

  /** The power mean of the values' sizes, each cut off at {@code limit}; above rounding noise. */
  private static float typicalSize(float[] values, float limit) {
    int last = Float.floatToRawIntBits(limit) >> DROPPED_BITS;
    double sum = 0;
    for (float value : values) {
      sum += POWERS[Math.min(last, Float.floatToRawIntBits(Math.abs(value)) >> DROPPED_BITS)];
    }
    return (float) Math.max(1e-4, Math.pow(sum / values.length, 1 / ALPHA));
  }

  @Override
  public String describe() {
    return "Tan-Triggs(gamma %s, Gaussians %s and %s)"
        .formatted(Text.plain(gamma), Text.plain(inner), Text.plain(outer));
  }
}
