package dev.facespace.internal.media.decoders;

import dev.facespace.image.Box;
import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.image.UnreadablePictureException;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.media.decoders.HeifFile.Item;
import dev.facespace.internal.media.decoders.HeifFile.Part;
import java.nio.ByteBuffer;

/**
 * Makes the pictures of one file's items: coded ones, and grids, overlays and copies derived from
 * others (ISO/IEC 23008-12, 6.6). Not thread-safe.
 */
final class HeifPictures {

  /** Items may derive from each other in a circle, or many times over, so the work is bounded. */
  private static final int MOST_NESTING = 8;

  private static final long MOST_PIXELS = 4 * Image.MAX_PIXELS;

  /** What even the smallest picture counts for. */
  private static final long LEAST_PIXELS = 128 * 128;

  private final Format format;
  private long pixels;

  HeifPictures(Format format) {
    this.format = format;
  }

  /** The item's picture, cropped, turned and mirrored as its properties say. */
  Image shown(Item item, int nesting) {
    if (nesting > MOST_NESTING) {
      throw UnreadablePictureException.damaged(format);
    }
    Image picture =
        switch (item.type) {
          case "grid" -> joined(item);
          case "iovl" -> overlaid(item, nesting + 1);
          case "iden" -> shown(item.sources.get(0), nesting + 1);
          default -> StillCodec.decode(item, item, format);
        };
    for (Part property : item.properties) {
      picture = transformed(picture, property);
    }
    return counted(picture);
  }

  private Image counted(Image picture) {
    pixels += Math.max(LEAST_PIXELS, picture.size().area());
    if (pixels > MOST_PIXELS) {
      throw UnreadablePictureException.damaged(format);
    }
    return picture;
  }

  private Image joined(Item grid) {
    ByteBuffer layout = ByteBuffer.wrap(grid.data());
    boolean wide = (layout.getChar() & 1) == 1;
    int rows = 1 + (layout.get() & 0xFF);
    int columns = 1 + (layout.get() & 0xFF);
    Size size = size(layout, wide);
    Canvas whole = Canvas.blank(size, Canvas.WHITE);
    for (int i = 0; i < rows * columns; i++) {
      Image tile = counted(StillCodec.decode(grid.sources.get(i), grid, format));
      Size covered =
          UnreadablePictureException.checkSize(
              (long) columns * tile.width(), (long) rows * tile.height());
      if (covered.width() < size.width() || covered.height() < size.height()) {
        throw UnreadablePictureException.damaged(format);
      }
      whole.draw(tile, (i % columns) * tile.width(), (i / columns) * tile.height());
    }
    return whole.toImage();
  }

  private Image overlaid(Item overlay, int nesting) {
    ByteBuffer layout = ByteBuffer.wrap(overlay.data());
    boolean wide = (layout.getChar() & 1) == 1;

    int background = (level(layout) << 16) | (level(layout) << 8) | level(layout);
    double opacity = level(layout) / 255.0;
    Size size = size(layout, wide);
    Canvas whole = Canvas.blank(size, Canvas.WHITE).fill(Box.of(size), background, opacity);
    for (Item source : overlay.sources) {
      int left = wide ? layout.getInt() : layout.getShort();
      int top = wide ? layout.getInt() : layout.getShort();
      Image layer = shown(source, nesting);
      source
          .alpha()
          .ifPresentOrElse(
              plane -> whole.draw(layer, shown(plane, nesting), left, top),
              () -> whole.draw(layer, left, top));
    }
    return whole.toImage();
  }

  /** A colour or an opacity, of whose 16 bits the upper 8 are kept. */
  private static int level(ByteBuffer in) {
    return in.getChar() >> 8;
  }

  private static Size size(ByteBuffer in, boolean wide) {
    int bytes = wide ? 4 : 2;
    return UnreadablePictureException.checkSize(
        HeifFile.number(in, bytes), HeifFile.number(in, bytes));
  }

  private static Image transformed(Image picture, Part property) {
    ByteBuffer in = property.body();
    return switch (property.type()) {
      case "clap" -> picture.crop(aperture(in, picture.size()));
      case "irot" -> picture.turned(-(in.get() & 3));
      case "imir" -> (in.get() & 1) == 1 ? picture.mirrored() : picture.mirrored().turned(2);
      default -> picture;
    };
  }

  /** Four fractions: the width, the height, and the centre's offset from the picture's. */
  private static Box aperture(ByteBuffer in, Size size) {
    double width = fraction(in);
    double height = fraction(in);
    Point center = new Point(size.width() / 2.0 + fraction(in), size.height() / 2.0 + fraction(in));
    return Box.around(center, width, height).clippedTo(size);
  }

  private static double fraction(ByteBuffer in) {
    return (double) in.getInt() / in.getInt();
  }
}
