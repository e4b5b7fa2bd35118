package dev.facespace.internal.codec;

import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.image.UnreadablePictureException;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Walks a JPEG's markers (ITU-T T.81, annex B) for its size and orientation, makes sure that it is
 * whole, and decodes it no finer than needed. Reading past the end of a cut-off file throws {@link
 * IndexOutOfBoundsException}.
 */
final class Jpeg {

  /** This and the next five are markers of table B.1. */
  private static final int PROGRESSIVE_FRAME = 0xC2;

  private static final int HUFFMAN_TABLE = 0xC4;
  private static final int ARITHMETIC_TABLE = 0xCC;
  private static final int END = 0xD9;
  private static final int SCAN = 0xDA;
  private static final int EXIF = 0xE1;

  /** The first decoding is at the coarsest level whose longer side keeps this many pixels. */
  private static final int OVERVIEW_SIDE = 960;

  /** The codec shrinks by up to 2³. */
  private static final int COARSEST_LEVEL = 3;

  /** A picture with more pixels is never decoded at over half its size. */
  private static final long MOST_DETAIL = 65_000_000;

  /** The bit of a frame's marker that stands for arithmetic coding. */
  private static final int ARITHMETIC = 8;

  private static final int COEFFICIENTS = 64;

  private final byte[] file;
  private @Nullable Size size;
  private Orientation orientation = Orientation.UPRIGHT;
  private int frame;
  private int components;
  private int scans;
  private int finishedCoefficients;

  private Jpeg(byte[] file) {
    this.file = file;
  }

  static Image decode(byte[] file) {
    Jpeg jpeg = new Jpeg(file);
    LastScan last = jpeg.walk();
    Size size = jpeg.size;
    if (size == null) {
      throw last.isUnmarked()
          ? UnreadablePictureException.cutOff()
          : UnreadablePictureException.damaged(Format.JPEG);
    }
    boolean grey = jpeg.components == 1;
    int finest = size.area() > MOST_DETAIL ? 1 : 0;
    int octaves = Math.getExponent((double) Math.max(size.width(), size.height()) / OVERVIEW_SIDE);
    int base = Math.max(0, Math.min(COARSEST_LEVEL, octaves));
    // A later scan may add only the finest detail.
    int telling = jpeg.scans == 1 ? base : finest;
    byte[] coded = jpeg.whole(last, bytes -> Codecs.decodeJpeg(bytes, telling, grey));
    Pyramid pyramid = new Pyramid(finest, base, level -> Codecs.decodeJpeg(coded, level, grey));
    return new Image(pyramid, size, jpeg.orientation);
  }

  /** Stops where the picture does, before what phones append to it. */
  private LastScan walk() {
    ByteBuffer in = ByteBuffer.wrap(file);
    int at = nextMarker(2);
    while (at < file.length && code(at) != END && (scans == 0 || !isFinished())) {
      int marker = code(at);
      ByteBuffer segment = in.slice(at + 4, in.getChar(at + 2) - 2);
      at = nextMarker(at + 4 + segment.limit());
      if (marker >> 4 == 0xC && marker != HUFFMAN_TABLE && marker != ARITHMETIC_TABLE) {
        size = UnreadablePictureException.checkSize(segment.getChar(3), segment.getChar(1));
        components = segment.get(5);
        frame = marker;
      } else if (marker == EXIF && orientation == Orientation.UPRIGHT) {
        orientation = Header.exifOrientation(segment);
      } else if (marker == SCAN) {
        scans++;
        finishedCoefficients += coefficientsFinishedBy(segment);
      }
    }
    return new LastScan(file, at);
  }

  private boolean isFinished() {
    return finishedCoefficients >= COEFFICIENTS * components;
  }

  /** A progressive scan carries a band of coefficients, and finishes it if it has the last bit. */
  private int coefficientsFinishedBy(ByteBuffer scan) {
    if ((frame & ~ARITHMETIC) != PROGRESSIVE_FRAME) {
      return scan.get(0) * COEFFICIENTS;
    }
    int band = 1 + 2 * scan.get(0);
    boolean lastBit = (scan.get(band + 2) & 0xF) == 0;
    return lastBit ? scan.get(0) * (scan.get(band + 1) - scan.get(band) + 1) : 0;
  }

  /** The bytes for the codec. Only rare files pay for a proof that they are whole. */
  private byte[] whole(LastScan last, Function<byte[], Raster> codec) {
    if (!isFinished()) {
      throw UnreadablePictureException.cutOff();
    }
    boolean arithmetic = (frame & ARITHMETIC) != 0;
    if (arithmetic || last.isUnmarked()) {
      return last.proven(arithmetic, codec);
    }
    return scans == 1 && frame < PROGRESSIVE_FRAME ? last.openEnded() : last.closed();
  }

  /** The next marker's start or the file's end, past coded data, fill bytes and restart markers. */
  private int nextMarker(int from) {
    for (int at = from; at < file.length - 1; at++) {
      if (file[at] == -1) {
        int code = code(at);
        if (code >= 0xC0 && code != 0xFF && (code < 0xD0 || code >= END)) {
          return at;
        }
      }
    }
    return file.length;
  }

  private int code(int marker) {
    return file[marker + 1] & 0xFF;
  }
}
