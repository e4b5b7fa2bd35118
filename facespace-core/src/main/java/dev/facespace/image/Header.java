package dev.facespace.image;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/**
 * What must be known of a file before a codec may see it, and what OpenCV does not tell: the size,
 * the orientation, and that the file is whole. Reading past the end of a cut-off file throws {@link
 * IndexOutOfBoundsException}.
 *
 * @param grey whether a file with an alpha channel is known to have no colour
 */
record Header(Size stored, Orientation orientation, boolean grey) {
  private static final int WIDTH_TAG = 256;
  private static final int HEIGHT_TAG = 257;
  private static final int ORIENTATION_TAG = 274;

  private static Header of(long width, long height) {
    return new Header(UnreadablePicture.checkSize(width, height), Orientation.UPRIGHT, false);
  }

  static Header png(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file);
    Size size = UnreadablePicture.checkSize(unsigned(in, 16), unsigned(in, 20));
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
      throw UnreadablePicture.cutOff();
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

  /** Without the orientation, which the TIFF codec applies itself. */
  static Header tiff(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file);
    return of(tiffTag(in, WIDTH_TAG), tiffTag(in, HEIGHT_TAG));
  }

  static Orientation exifOrientation(ByteBuffer block) {
    try {
      ByteBuffer tiff = says(block, 0, "Exif") ? block.slice(6, block.limit() - 6) : block;
      boolean isExif = says(tiff, 0, "II") || says(tiff, 0, "MM");
      return Orientation.ofExif(isExif ? tiffTag(tiff, ORIENTATION_TAG) : 0);
    } catch (IndexOutOfBoundsException e) {
      return Orientation.UPRIGHT; // Broken metadata spoils no pixel.
    }
  }

  /** A number in the first directory of a TIFF or BigTIFF structure, or 0 if it is not there. */
  private static long tiffTag(ByteBuffer in, int tag) {
    in.order(in.get(0) == 'I' ? LITTLE_ENDIAN : BIG_ENDIAN);
    boolean big = in.getChar(2) == 43;
    int directory = big ? (int) in.getLong(8) : in.getInt(4);
    long entries = big ? in.getLong(directory) : in.getChar(directory);
    for (int i = 0; i < entries; i++) {
      int entry = big ? directory + 8 + 20 * i : directory + 2 + 12 * i;
      if (in.getChar(entry) == tag) {
        int value = entry + (big ? 12 : 8);
        return switch (in.getChar(entry + 2)) {
          case 3 -> in.getChar(value);
          case 16 -> in.getLong(value);
          default -> unsigned(in, value);
        };
      }
    }
    return 0;
  }

  private static long unsigned(ByteBuffer in, int at) {
    return Integer.toUnsignedLong(in.getInt(at));
  }

  private static boolean says(ByteBuffer in, int at, String text) {
    return in.slice(at, text.length()).equals(ByteBuffer.wrap(text.getBytes(ISO_8859_1)));
  }
}
