package dev.facespace.internal.draw;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.codec.Lettering;
import dev.facespace.internal.codec.Raster;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A colour copy of a picture to draw on. Lines and letters grow with the picture, and whatever
 * falls outside is clipped. Colours are {@code 0xRRGGBB}. Not thread-safe.
 */
public final class Canvas {
  /** These two stay apart under colour blindness (Okabe and Ito 2008). */
  public static final int GREEN = 0x009E73;

  public static final int ORANGE = 0xE69F00;

  public static final int BLACK = 0x000000;
  public static final int WHITE = 0xFFFFFF;

  private final Raster raster;
  private final int line;

  private Canvas(Size size) {
    raster = Raster.blank(size.width(), size.height(), 3);
    line = Math.max(1, Math.round(Math.max(size.width(), size.height()) / 400f));
  }

  public static Canvas over(Image picture) {
    return new Canvas(picture.size()).draw(picture, 0, 0);
  }

  public static Canvas blank(Size size, int colour) {
    return new Canvas(size).fill(Box.of(size), colour);
  }

  /** Copies a picture, with its top left corner at this pixel. */
  public Canvas draw(Image picture, int left, int top) {
    byte[] source = picture.toRgb().raster().samples();
    int first = Math.max(0, left);
    int length = Math.min(raster.width() - first, picture.width() + Math.min(0, left));
    long bottom = Math.min(raster.height(), (long) top + picture.height());
    for (int y = Math.max(0, top); y < bottom && length > 0; y++) {
      int from = (y - top) * picture.width() + first - left;
      int to = y * raster.width() + first;
      System.arraycopy(source, 3 * from, raster.samples(), 3 * to, 3 * length);
    }
    return this;
  }

  /** The same, with each pixel as opaque as it is bright in a mask. */
  public Canvas draw(Image picture, Image mask, int left, int top) {
    byte[] rgb = picture.toRgb().raster().samples();
    stamp(
        mask.resize(picture.size()).toGrey().raster(),
        left,
        top,
        i ->
            ((rgb[3 * i] & 0xFF) << 16) | ((rgb[3 * i + 1] & 0xFF) << 8) | (rgb[3 * i + 2] & 0xFF));
    return this;
  }

  public Canvas fill(Box box, int colour) {
    return fill(box, colour, 1);
  }

  public Canvas fill(Box box, int colour, double opacity) {
    Box seen = box.clippedTo(new Size(raster.width(), raster.height()));
    for (int y = round(seen.y()); y < round(seen.y() + seen.height()); y++) {
      for (int x = round(seen.x()); x < round(seen.x() + seen.width()); x++) {
        blend(x, y, colour, opacity);
      }
    }
    return this;
  }

  /** An outline just outside the box. */
  public Canvas box(Box box, int colour) {
    double left = box.x() - line;
    double top = box.y() - line;
    return fill(new Box(left, top, box.width() + 2 * line, line), colour)
        .fill(new Box(left, box.y() + box.height(), box.width() + 2 * line, line), colour)
        .fill(new Box(left, box.y(), line, box.height()), colour)
        .fill(new Box(box.x() + box.width(), box.y(), line, box.height()), colour);
  }

  /** An outline with a label in any script, above it or as near as the picture allows. */
  public Canvas box(Box box, String label, int colour) {
    int height = round(Math.max(12, Math.min(box.width() / 4, 10 * line)));
    Raster letters = Lettering.of(label, height, raster.width());
    int left = Math.max(0, Math.min(round(box.x() - line), raster.width() - letters.width()));
    int top = Math.max(0, round(box.y()) - letters.height());
    box(box, colour);
    if (!label.isBlank()) {
      fill(new Box(left, top, letters.width(), letters.height()), colour);
      stamp(letters, left, top, i -> isLight(colour) ? BLACK : WHITE);
    }
    return this;
  }

  /** One line of text in the middle of a box, shortened if it is too wide for it. */
  public Canvas text(String text, Box box, int colour) {
    Raster letters = Lettering.of(text, Math.max(6, round(0.7 * box.height())), round(box.width()));
    Box place = Box.around(box.center(), letters.width(), letters.height());
    stamp(letters, round(place.x()), round(place.y()), i -> colour);
    return this;
  }

  /** A dot on each point, as for landmarks. */
  public Canvas points(List<Point> points, int colour) {
    int reach = line + 2;
    for (Point point : points) {
      for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
          int x = round(point.x()) + dx;
          int y = round(point.y()) + dy;
          double cover = line + 1 - point.distanceTo(new Point(x + 0.5, y + 0.5));
          blend(x, y, colour, Math.max(0, Math.min(1, cover)));
        }
      }
    }
    return this;
  }

  public Image toImage() {
    return Image.rgb(raster.width(), raster.height(), raster.samples());
  }

  private void stamp(Raster mask, int left, int top, IntUnaryOperator colours) {
    for (int y = 0, i = 0; y < mask.height(); y++) {
      for (int x = 0; x < mask.width(); x++, i++) {
        blend(left + x, top + y, colours.applyAsInt(i), (mask.samples()[i] & 0xFF) / 255.0);
      }
    }
  }

  private void blend(int x, int y, int colour, double share) {
    if (x >= 0 && x < raster.width() && y >= 0 && y < raster.height()) {
      for (int channel = 0; channel < 3; channel++) {
        int at = 3 * (y * raster.width() + x) + channel;
        int old = raster.samples()[at] & 0xFF;
        raster.samples()[at] = (byte) round(old + share * (part(colour, channel) - old));
      }
    }
  }

  private static boolean isLight(int colour) {
    return 0.3 * part(colour, 0) + 0.6 * part(colour, 1) + 0.1 * part(colour, 2) > 128;
  }

  private static int part(int colour, int channel) {
    return (colour >> (16 - 8 * channel)) & 0xFF;
  }

  private static int round(double value) {
    return (int) Math.round(value);
  }
}
