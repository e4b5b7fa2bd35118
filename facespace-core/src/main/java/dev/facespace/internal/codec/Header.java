package dev.facespace.internal.codec;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.facespace.image.Size;
import dev.facespace.image.UnreadablePictureException;
import java.nio.ByteBuffer;

/**
 * What must be known of a file before a codec may see it, and what OpenCV does not tell: the size,
 * the orientation, and that the file is whole. Reading past the end of a cut-off file throws {@link
 * IndexOutOfBoundsException}.
 *
 * @param grey whether a file with an alpha channel is known to have no colour
 */
record Header(Size stored, Orientation orientation, boolean grey) {

  private static Header of(long width, long height) {
    return new Header(
        UnreadablePictureException.checkSize(width, height), Orientation.UPRIGHT, false);
  }

  static Header png(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file);
    Size size = UnreadablePictureException.checkSize(unsigned(in, 16), unsigned(in, 20));
    Orientation orientation = Orientation.UPRIGHT;
    for (int at = 8; !says(in, at + 4, "IEND"); ) {
      ByteBuffer chunk = in.slice(at + 8, in.getInt(at));
      if (says(in, at + 4, "eXIf")) {
        orientation = exifOrientation(chunk);
      }
      at += 12 + chunk.limit();
    }
    return new Header(size, orientation, (file[25] & 2) == 0);
  }

  static Header gif(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    return of(in.getChar(6), in.getChar(8));
  }

  static Header bmp(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    boolean oldest = in.getInt(14) == 12;
    return oldest
        ? of(in.getChar(18), in.getChar(20))
        : of(in.getInt(18), Math.abs((long) in.getInt(22)));
  }

  static Header webp(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    long end = 8 + unsigned(in, 4);
    if (end > file.length) {
      throw UnreadablePictureException.cutOff();
    }
    if (says(in, 12, "VP8 ")) {
      return of(in.getChar(26) & 0x3FFF, in.getChar(28) & 0x3FFF);
    }
    if (says(in, 12, "VP8L")) {
      return of((in.getInt(21) & 0x3FFF) + 1L, ((in.getInt(21) >> 14) & 0x3FFF) + 1L);
    }
    Size size = of((in.getInt(24) & 0xFFFFFF) + 1L, (in.getInt(27) & 0xFFFFFF) + 1L).stored;
    Orientation orientation = Orientation.UPRIGHT;
    for (int at = 12; at + 8 <= end; ) {
      ByteBuffer chunk = in.slice(at + 8, in.getInt(at + 4));
      if (says(in, at, "EXIF")) {
        orientation = exifOrientation(chunk);
      }
      at += 8 + chunk.limit() + chunk.limit() % 2;
    }
    return new Header(size, orientation, false);
  }

  static Orientation exifOrientation(ByteBuffer block) {
    try {
      ByteBuffer tiff = says(block, 0, "Exif") ? block.slice(6, block.limit() - 6) : block;
      boolean isExif = says(tiff, 0, "II") || says(tiff, 0, "MM");
      return isExif ? new Tiff(tiff).orientation() : Orientation.UPRIGHT;
    } catch (IndexOutOfBoundsException e) {
      return Orientation.UPRIGHT; // Broken metadata spoils no pixel.
    }
  }

  private static long unsigned(ByteBuffer in, int at) {
    return Integer.toUnsignedLong(in.getInt(at));
  }

  private static boolean says(ByteBuffer in, int at, String text) {
    return in.slice(at, text.length()).equals(ByteBuffer.wrap(text.getBytes(ISO_8859_1)));
  }
}
