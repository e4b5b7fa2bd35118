package dev.facespace.evaluate;

import dev.facespace.image.Affine;
import dev.facespace.image.Border;
import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import dev.facespace.internal.Text;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/**
 * A change made to test pictures, to measure what a recipe withstands. It keeps a picture's size,
 * and always makes the same of the same picture. Immutable and thread-safe.
 */
public record Distortion(Kind kind, double amount) {
  /** What is changed, and what the amount means. */
  public enum Kind {
    /** Right and down, by this share of the width and of the height. */
    SHIFT(-1, 1),
    /** Enlarged by this factor about the centre. */
    SCALE(0.1, 10),
    /** Clockwise about the centre, by this many degrees. */
    TURN(-360, 360),
    /** This share of the area is blacked out, by one box whose place varies with the picture. */
    OCCLUDE(0, 1),
    /** Lit from the left: the brightness halves this many times on the way to the right edge. */
    RELIGHT(0, 16);

    private final double least;
    private final double most;

    Kind(double least, double most) {
      this.least = least;
      this.most = most;
    }

    @Override
    public String toString() {
      return Text.key(this);
    }
  }

  /** Refuses an amount outside its kind's range. */
  public Distortion {
    Require.within(kind.toString(), amount, kind.least, kind.most);
  }

  /** Reads what {@link #toString} writes: {@code shift=0.05} or {@code turn=10}, say. */
  public static Distortion parse(String text) {
    String[] parts = text.split("=", 2);
    Kind kind;
    double amount;
    try {
      kind = Kind.valueOf(parts[0].strip().toUpperCase(Locale.ROOT));
      amount = new BigDecimal(parts.length == 2 ? parts[1].strip() : "").doubleValue();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'%s' is not a distortion. Give one of %s and an amount, such as shift=0.05."
              .formatted(text, Arrays.toString(Kind.values())),
          e);
    }
    return new Distortion(kind, amount);
  }

  /** The changed picture. Where a move uncovers part of the frame, the picture's edge repeats. */
  public Image apply(Image picture) {
    return switch (kind) {
      case SHIFT ->
          moved(picture, Affine.translation(amount * picture.width(), amount * picture.height()));
      case SCALE -> moved(picture, Affine.scaling(amount));
      case TURN -> moved(picture, Affine.rotation(Math.toRadians(amount)));
      case OCCLUDE -> occluded(picture);
      case RELIGHT -> relit(picture);
    };
  }

  private static Image moved(Image picture, Affine aboutCenter) {
    Affine toCenter = Affine.translation(picture.width() / 2.0, picture.height() / 2.0);
    Affine move = toCenter.inverse().then(aboutCenter).then(toCenter);
    return picture.warp(move, picture.size(), Border.REPLICATE);
  }

  private Image occluded(Image picture) {
    byte[] pixels = picture.pixels();
    int width = (int) Math.round(Math.sqrt(amount) * picture.width());
    int height = (int) Math.round(Math.sqrt(amount) * picture.height());
    Random place = new Random(Arrays.hashCode(pixels));
    int left = place.nextInt(picture.width() - width + 1);
    int top = place.nextInt(picture.height() - height + 1);
    for (int y = top; y < top + height; y++) {
      int start = (y * picture.width() + left) * picture.channels();
      Arrays.fill(pixels, start, start + width * picture.channels(), (byte) 0);
    }
    return picture.withPixels(pixels);
  }

  private Image relit(Image picture) {
    double[] gains = new double[picture.width()];
    Arrays.setAll(gains, x -> Math.pow(2, -amount * (x + 0.5) / gains.length));
    byte[] pixels = picture.pixels();
    for (int i = 0; i < pixels.length; i++) {
      double gain = gains[i / picture.channels() % gains.length];
      pixels[i] = (byte) Math.round(gain * (pixels[i] & 0xff));
    }
    return picture.withPixels(pixels);
  }

  @Override
  public String toString() {
    return kind + "=" + Text.plain(amount);
  }
}
