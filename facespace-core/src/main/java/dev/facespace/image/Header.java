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
 * @param grey whether a file with an alpha channel, or a JPEG, is known to have no colour
 */
record Header(Size stored, Orientation orientation, boolean grey) {
  private static final int WIDTH_TAG = 256;
  private static final int HEIGHT_TAG = 257;
  private static final int ORIENTATION_TAG = 274;

  private static Header of(long width, long height) {
    return new Header(UnreadablePicture.checkSize(width, height), Orientation.UPRIGHT, false);
  }

  /** Walks the markers to the end of the picture (ITU-T T.81, annex B). */
  static Header jpeg(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file);
    Size size = null;
    boolean grey = false;
    Orientation orientation = Orientation.UPRIGHT;
    for (int at = nextMarker(file, 2); file[at] != (byte) 0xD9; ) {
      int marker = file[at] & 0xFF;
      int length = in.getChar(at + 1);
      if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xCC && size == null) {
        size = UnreadablePicture.checkSize(in.getChar(at + 6), in.getChar(at + 4));
        grey = file[at + 8] == 1;
      } else if (marker == 0xE1 && orientation == Orientation.UPRIGHT) {
        orientation = exifOrientation(in.slice(at + 3, length - 2));
      }
      at = nextMarker(file, at + 1 + length);
    }
    if (size == null) {
      throw UnreadablePicture.damaged(Format.JPEG);
    }
    return new Header(size, orientation, grey);
  }

  /** Where the next marker's code is, past coded data, padding and restart markers. */
  private static int nextMarker(byte[] file, int from) {
    for (int at = from; at < file.length - 1; at++) {
      if (file[at] == -1) {
        int code = file[at + 1] & 0xFF;
        if (code >= 0xC0 && code != 0xFF && (code < 0xD0 || code > 0xD8)) {
          return at + 1;
        }
      }
    }
    throw UnreadablePicture.cutOff();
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

  private static Orientation exifOrientation(ByteBuffer block) {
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
