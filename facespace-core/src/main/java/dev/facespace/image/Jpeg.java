package dev.facespace.image;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Walks a JPEG's markers (ITU-T T.81, annex B) for its size and orientation, makes sure that it is
 * whole, and decodes it no finer than needed. Reading past the end of a cut-off file throws {@link
 * IndexOutOfBoundsException}.
 */
final class Jpeg {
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

  /** More than the codec reads ahead. */
  private static final int PADDING = 32;

  private final byte[] file;
  private @Nullable Size size;
  private Orientation orientation = Orientation.UPRIGHT;
  private int components;
  private boolean sequential;
  private boolean progressive;
  private int scans;
  private int finishedCoefficients;

  private Jpeg(byte[] file) {
    this.file = file;
  }

  static Image decode(byte[] file) {
    Jpeg jpeg = new Jpeg(file);
    byte[] coded = jpeg.walk();
    Size size = jpeg.size;
    if (size == null) {
      throw UnreadablePicture.damaged(Format.JPEG);
    }
    boolean grey = jpeg.components == 1;
    int octaves = Math.getExponent((double) Math.max(size.width(), size.height()) / OVERVIEW_SIDE);
    Pyramid pyramid =
        new Pyramid(
            size.area() > MOST_DETAIL ? 1 : 0,
            Math.max(0, Math.min(COARSEST_LEVEL, octaves)),
            level -> Codecs.decodeJpeg(coded, level, grey));
    return new Image(pyramid, size, jpeg.orientation);
  }

  /** The bytes for the codec, without what phones append after the picture. */
  private byte[] walk() {
    ByteBuffer in = ByteBuffer.wrap(file);
    int at = nextMarker(2);
    while (code(at) != END) {
      int marker = code(at);
      ByteBuffer segment = in.slice(at + 4, in.getChar(at + 2) - 2);
      at = nextMarker(at + 4 + segment.limit());
      if (marker >> 4 == 0xC && marker != HUFFMAN_TABLE && marker != ARITHMETIC_TABLE) {
        size = UnreadablePicture.checkSize(segment.getChar(3), segment.getChar(1));
        components = segment.get(5);
        sequential = marker < PROGRESSIVE_FRAME;
        progressive = marker == PROGRESSIVE_FRAME;
      } else if (marker == EXIF && orientation == Orientation.UPRIGHT) {
        orientation = Header.exifOrientation(segment);
      } else if (marker == SCAN) {
        if (++scans == 1 && sequential && segment.get(0) == components) {
          return openEnded(at);
        }
        finishedCoefficients += coefficientsFinishedBy(segment);
      }
    }
    if (progressive && finishedCoefficients < 64 * components) {
      throw UnreadablePicture.cutOff();
    }
    return Arrays.copyOf(file, at + 2);
  }

  /** A progressive scan carries a band of coefficients, and finishes it if it has the last bit. */
  private static int coefficientsFinishedBy(ByteBuffer scan) {
    int band = 1 + 2 * scan.get(0);
    boolean lastBit = (scan.get(band + 2) & 0xF) == 0;
    return lastBit ? scan.get(0) * (scan.get(band + 1) - scan.get(band) + 1) : 0;
  }

  /**
   * The picture's only scan, with padding where its closing marker was. At a marker that comes too
   * early the codec paints the rest grey and reports success; when it runs out of bytes, it fails.
   */
  private byte[] openEnded(int scanEnd) {
    byte[] coded = Arrays.copyOf(file, scanEnd + PADDING);
    Arrays.fill(coded, scanEnd, coded.length, (byte) 0);
    return coded;
  }

  /** Where the next marker starts, past coded data, fill bytes and restart markers. */
  private int nextMarker(int from) {
    for (int at = from; at < file.length - 1; at++) {
      if (file[at] == -1) {
        int code = code(at);
        if (code >= 0xC0 && code != 0xFF && (code < 0xD0 || code >= END)) {
          return at;
        }
      }
    }
    throw UnreadablePicture.cutOff();
  }

  private int code(int marker) {
    return file[marker + 1] & 0xFF;
  }
}
