package dev.facespace.internal.codec;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.facespace.image.UnreadablePicture;
import java.nio.ByteBuffer;

/**
 * The first directory of a TIFF or BigTIFF structure, which EXIF is too. Reading past the end of a
 * cut-off one throws {@link IndexOutOfBoundsException}.
 */
final class Tiff {
  private static final int SUBFILE_TYPE = 254;
  private static final int WIDTH = 256;
  private static final int HEIGHT = 257;
  private static final int BITS_PER_SAMPLE = 258;
  private static final int PHOTOMETRIC = 262;
  private static final int ORIENTATION = 274;
  private static final int SAMPLES_PER_PIXEL = 277;
  private static final int PLANAR_CONFIGURATION = 284;
  private static final int SUBDIRECTORIES = 330;
  private static final int DNG_VERSION = 50706;

  private static final int WHITE_IS_ZERO = 0;
  private static final int COLOUR_FILTER_ARRAY = 32803;
  private static final int SEPARATE_PLANES = 2;
  private static final int SHORT = 3;
  private static final int LONG8 = 16;
  private static final int ABSENT = -1;
  private static final byte[] CR2 = {'C', 'R', 2, 0};

  private final ByteBuffer in;
  private final boolean big;

  Tiff(ByteBuffer in) {
    this.in = in.order(in.get(0) == 'I' ? LITTLE_ENDIAN : BIG_ENDIAN);
    big = in.getChar(2) == 43;
  }

  void checkSize() {
    UnreadablePicture.checkSize(number(WIDTH), number(HEIGHT));
  }

  Orientation orientation() {
    return Orientation.ofExif(number(ORIENTATION));
  }

  /** Whether a sample has more than 8 bits. */
  boolean isDeep() {
    return number(BITS_PER_SAMPLE) > 8;
  }

  boolean isWhiteAtZero() {
    return number(PHOTOMETRIC) == WHITE_IS_ZERO;
  }

  /** Whether each channel is stored on its own. */
  boolean isPlanar() {
    return number(PLANAR_CONFIGURATION) == SEPARATE_PLANES && number(SAMPLES_PER_PIXEL) > 1;
  }

  /**
   * DNG and Canon's CR2 say so. Pentax starts with the sensor's values. Nikon, Sony and most others
   * keep those in a subdirectory, below a preview or no picture at all.
   */
  boolean isCameraRaw() {
    boolean preview = number(SUBFILE_TYPE) == 1 || number(WIDTH) == ABSENT;
    return number(DNG_VERSION) != ABSENT
        || in.slice(8, CR2.length).equals(ByteBuffer.wrap(CR2))
        || number(PHOTOMETRIC) == COLOUR_FILTER_ARRAY
        || (preview && number(SUBDIRECTORIES) != ABSENT);
  }

  /** The tag's value, or the first of a list of shorts. */
  private long number(int tag) {
    int directory = position(big ? 8 : 4);
    long entries = big ? in.getLong(directory) : in.getChar(directory);
    for (int i = 0; i < entries; i++) {
      int entry = big ? directory + 8 + 20 * i : directory + 2 + 12 * i;
      if (in.getChar(entry) == tag) {
        int value = entry + (big ? 12 : 8);
        return switch (in.getChar(entry + 2)) {
          case SHORT -> {
            boolean inline = big ? in.getLong(entry + 4) <= 4 : in.getInt(entry + 4) <= 2;
            yield in.getChar(inline ? value : position(value));
          }
          case LONG8 -> in.getLong(value);
          default -> Integer.toUnsignedLong(in.getInt(value));
        };
      }
    }
    return ABSENT;
  }

  private int position(int at) {
    return big ? (int) in.getLong(at) : in.getInt(at);
  }
}
