package dev.facespace.app.video;

import dev.facespace.app.video.HeifFile.Item;
import dev.facespace.app.video.HeifFile.Part;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Canvas;
import dev.facespace.image.Format;
import dev.facespace.image.HeifDecoder;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.image.UnreadablePicture;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * Decodes AVIF and HEIC with FFmpeg, which is loaded when the first such file is met. It joins the
 * tiles in which phones store a photo, and applies the file's crop, turn and mirroring. An alpha
 * plane is ignored. Thread-safe.
 */
public final class FfmpegHeifDecoder implements HeifDecoder {
  private static final Affine TURN_LEFT = new Affine(0, 1, 0, -1, 0, 0);

  @Override
  public Image decode(byte[] file) {
    Format format = Format.of(file).orElse(Format.HEIC);
    try {
      Item main = new HeifFile(file, format).main();
      Image picture =
          main.type.equals("grid") ? joined(main, format) : StillCodec.decode(main, main, format);
      for (Part property : main.properties) {
        picture = transformed(picture, property);
      }
      return picture;
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw UnreadablePicture.damaged(format);
    }
  }

  private static Image joined(Item grid, Format format) {
    ByteBuffer layout = ByteBuffer.wrap(grid.data());
    int bytes = (layout.getChar() & 1) == 1 ? 4 : 2;
    int rows = 1 + (layout.get() & 0xFF);
    int columns = 1 + (layout.get() & 0xFF);
    Size size =
        UnreadablePicture.checkSize(HeifFile.number(layout, bytes), HeifFile.number(layout, bytes));
    Canvas whole = Canvas.blank(size, Canvas.WHITE);
    for (int i = 0; i < rows * columns; i++) {
      Image tile = StillCodec.decode(grid.tiles.get(i), grid, format);
      Size covered =
          UnreadablePicture.checkSize((long) columns * tile.width(), (long) rows * tile.height());
      if (covered.width() < size.width() || covered.height() < size.height()) {
        throw UnreadablePicture.damaged(format);
      }
      whole.draw(tile, (i % columns) * tile.width(), (i / columns) * tile.height());
    }
    return whole.toImage();
  }

  private static Image transformed(Image picture, Part property) {
    ByteBuffer in = property.body();
    return switch (property.type()) {
      case "clap" -> picture.crop(aperture(in, picture.size()));
      case "irot" -> Display.turned(picture, leftTurns(in.get() & 3));
      case "imir" ->
          (in.get() & 1) == 1 ? picture.mirrored() : Display.turned(picture, Affine.scaling(1, -1));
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

  private static Affine leftTurns(int count) {
    return count == 0 ? Affine.IDENTITY : leftTurns(count - 1).then(TURN_LEFT);
  }
}
