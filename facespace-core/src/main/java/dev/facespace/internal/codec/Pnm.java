package dev.facespace.internal.codec;

import dev.facespace.image.Format;
import dev.facespace.image.Size;
import dev.facespace.image.UnreadablePictureException;

/**
 * Decodes Netpbm's PBM, PGM and PPM, binary and plain. OpenCV's codec will not do: it leaves binary
 * samples unscaled, so that a 12-bit picture comes out almost black. Reading past the end of a
 * cut-off file throws {@link IndexOutOfBoundsException}.
 */
final class Pnm {
  private final byte[] file;
  private int at = 2;

  private Pnm(byte[] file) {
    this.file = file;
  }

  static Raster decode(byte[] file) {
    return new Pnm(file).picture();
  }

  private Raster picture() {
    int kind = file[1] - '0';
    boolean plain = kind <= 3;
    boolean bitmap = kind % 3 == 1;
    Size size = UnreadablePictureException.checkSize(number(), number());
    long white = bitmap ? 1 : number();
    if (white < 1 || white > 0xFFFF) {
      throw UnreadablePictureException.damaged(Format.PNM);
    }
    Raster raster = Raster.blank(size.width(), size.height(), kind % 3 == 0 ? 3 : 1);
    byte[] samples = raster.samples();
    if (!plain) {
      endHeader(bitmap ? (size.width() + 7L) / 8 * size.height() : samples.length, white);
    }
    if (bitmap) {
      readBits(raster, plain);
    } else if (!plain && white == 255) {
      System.arraycopy(file, at, samples, 0, samples.length);
    } else {
      for (int i = 0; i < samples.length; i++) {
        long value = plain ? number() : white > 255 ? (next() << 8) | next() : next();
        samples[i] = (byte) ((Math.min(value, white) * 255 + white / 2) / white);
      }
    }
    return raster;
  }

  /** One blank ends the header, or two if they are a Windows line end and the length agrees. */
  private void endHeader(long samples, long white) {
    long bytes = white > 255 ? 2 * samples : samples;
    at += file[at] == '\r' && file[at + 1] == '\n' && at + 2 + bytes == file.length ? 2 : 1;
  }

  private void readBits(Raster raster, boolean plain) {
    int out = 0;
    for (int y = 0; y < raster.height(); y++) {
      int bits = 0;
      for (int x = 0; x < raster.width(); x++) {
        if (plain) {
          skipToDigit();
          bits = next() << 7;
        } else {
          bits = x % 8 == 0 ? next() : bits << 1;
        }
        raster.samples()[out++] = (byte) ((bits & 0x80) == 0 ? 255 : 0);
      }
    }
  }

  private long number() {
    skipToDigit();
    long value = 0;
    while (at < file.length && isDigit(file[at])) {
      value = Math.min(Integer.MAX_VALUE, 10 * value + next() - '0');
    }
    return value;
  }

  private void skipToDigit() {
    for (boolean comment = false; comment || !isDigit(file[at]); at++) {
      comment = file[at] == '#' || (comment && file[at] != '\n' && file[at] != '\r');
      if (!comment && !Character.isWhitespace(file[at])) {
        throw UnreadablePictureException.damaged(Format.PNM);
      }
    }
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  private int next() {
    return file[at++] & 0xFF;
  }
}
