package dev.facespace.feature;

import dev.facespace.feature.Surface.Direction;
import dev.facespace.feature.Surface.Quadrature;
import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import dev.facespace.internal.Text;

/**
 * A bank of Gabor filters at one wavelength and several angles (Daugman, 1985; for faces, Liu and
 * Wechsler, 2002). Both forms withstand changes of brightness and contrast. Join several banks for
 * several scales; a long wave costs least as a short one on a smaller picture. Immutable and
 * thread-safe.
 */
public final class Gabor implements FeatureExtractor {
  /** What is kept of the responses. */
  private enum Form {
    MAGNITUDES("magnitudes", 8, 0.5),
    PHASES("phases", 4, 0.4);

    final String word;
    final int angles;
    final double sigmaInWavelengths;

    Form(String word, int angles, double sigmaInWavelengths) {
      this.word = word;
      this.angles = angles;
      this.sigmaInWavelengths = sigmaInWavelengths;
    }
  }

  /** Bright lines, dark lines, rising edges and falling edges. */
  private static final int PHASES = 4;

  /** A pixel whose response is this share of the mean counts half. */
  private static final float FAINT = 0.1f;

  private final Form form;
  private final double wavelength;
  private final Grid grid;

  private Gabor(Form form, double wavelength, Grid grid) {
    Require.within("wavelength", wavelength, 2, 64);
    this.form = form;
    this.wavelength = wavelength;
    this.grid = grid;
  }

  /**
   * How strong the texture is at each of 8 angles: 8 values a cell. An edge reads the same
   * whichever side of it is lit, and shadows, which show little texture, count little.
   *
   * @param wavelength in pixels
   */
  public static Gabor magnitudes(double wavelength, Grid grid) {
    return new Gabor(Form.MAGNITUDES, wavelength, grid);
  }

  /**
   * How much there is of bright lines, dark lines, rising edges and falling edges at each of 4
   * angles, however faint: 16 values a cell. These tell more than magnitudes, but only while the
   * light comes from much the same side.
   *
   * @param wavelength in pixels
   */
  public static Gabor phases(double wavelength, Grid grid) {
    return new Gabor(Form.PHASES, wavelength, grid);
  }

  @Override
  public float[] extract(Image picture) {
    Quadrature[] responses = responses(Surface.of(picture).centered());
    return form == Form.MAGNITUDES ? poolMagnitudes(responses) : poolPhases(responses);
  }

  /** A round window makes each filter separable, and an angle shares its work with its mirror. */
  private Quadrature[] responses(Surface grey) {
    double sigma = form.sigmaInWavelengths * wavelength;
    Surface brightness = grey.blurred(sigma);
    Quadrature[] responses = new Quadrature[form.angles];
    for (int angle = 0; angle <= form.angles / 2; angle++) {
      double across = 2 * Math.PI / wavelength * Math.cos(Math.PI * angle / form.angles);
      double down = 2 * Math.PI / wavelength * Math.sin(Math.PI * angle / form.angles);
      Quadrature rows = grey.filtered(Direction.ACROSS, sigma, across);
      Quadrature cos = rows.even().filtered(Direction.DOWN, sigma, down);
      Quadrature sin = rows.odd().filtered(Direction.DOWN, sigma, down);
      double leak = Surface.flatResponse(sigma, across) * Surface.flatResponse(sigma, down);
      Surface even = cos.even().plus((float) -leak, brightness);
      responses[angle] = new Quadrature(even.plus(-1, sin.odd()), cos.odd().plus(1, sin.even()));
      if (mirrored(angle) != angle) {
        responses[mirrored(angle)] =
            new Quadrature(even.plus(1, sin.odd()), cos.odd().plus(-1, sin.even()));
      }
    }
    return responses;
  }

  private int mirrored(int angle) {
    return (form.angles - angle) % form.angles;
  }

  private float[] poolMagnitudes(Quadrature[] responses) {
    Surface first = responses[0].even();
    Cells cells = new Cells(grid, first.width(), first.height(), form.angles);
    for (int angle = 0; angle < form.angles; angle++) {
      cells.add(angle, magnitude(responses[angle]));
    }
    return cells.features(1, this::mirrored);
  }

  private float[] poolPhases(Quadrature[] responses) {
    Surface strength = magnitude(responses);
    float[] gains = strength.blank().values();
    float floor = FAINT * strength.mean() + 1e-6f;
    float[] strengths = strength.values();
    for (int i = 0; i < gains.length; i++) {
      gains[i] = 1 / (strengths[i] + floor);
    }
    Cells cells = new Cells(grid, strength.width(), strength.height(), PHASES * form.angles);
    for (int angle = 0; angle < form.angles; angle++) {
      for (int phase = 0; phase < PHASES; phase++) {
        Surface response = phase < 2 ? responses[angle].even() : responses[angle].odd();
        cells.add(PHASES * angle + phase, rectified(response, phase % 2 == 0 ? 1 : -1, gains));
      }
    }
    // In a mirror, rising and falling change places only for the wave that runs straight across.
    return cells.features(
        0, bin -> bin == 2 || bin == 3 ? 5 - bin : PHASES * mirrored(bin / PHASES) + bin % PHASES);
  }

  /** The length of all the responses together, at each pixel. */
  private static Surface magnitude(Quadrature... responses) {
    Surface magnitude = responses[0].even().blank();
    float[] out = magnitude.values();
    for (Quadrature response : responses) {
      float[] even = response.even().values();
      float[] odd = response.odd().values();
      for (int i = 0; i < out.length; i++) {
        out[i] += even[i] * even[i] + odd[i] * odd[i];
      }
    }
    for (int i = 0; i < out.length; i++) {
      out[i] = (float) Math.sqrt(out[i]);
    }
    return magnitude;
  }

  /** The part of a response that has the given sign, times each pixel's gain. */
  private static Surface rectified(Surface response, float sign, float[] gains) {
    Surface part = response.blank();
    float[] in = response.values();
    float[] out = part.values();
    for (int i = 0; i < out.length; i++) {
      out[i] = (Math.abs(in[i]) + sign * in[i]) * gains[i] * 0.5f;
    }
    return part;
  }

  @Override
  public String describe() {
    return "Gabor " + form.word + "(wavelength " + Text.plain(wavelength) + ", " + grid + ")";
  }
}
