package dev.facespace.internal.codec;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.facespace.image.Format;
import dev.facespace.image.UnreadablePictureException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The first directory of a TIFF or BigTIFF structure, which EXIF is too. Reading past the end of a
 * cut-off one throws {@link IndexOutOfBoundsException}.
 */
final class Tiff {

  /** The numbers are those of the TIFF 6.0 and DNG specifications. */
  private static final int SUBFILE_TYPE = 254;

  private static final int WIDTH = 256;
  private static final int HEIGHT = 257;
  private static final int BITS_PER_SAMPLE = 258;
  private static final int PHOTOMETRIC = 262;
  private static final int STRIP_OFFSETS = 273;
  private static final int ORIENTATION = 274;
  private static final int SAMPLES_PER_PIXEL = 277;
  private static final int STRIP_BYTE_COUNTS = 279;
  private static final int PLANAR_CONFIGURATION = 284;
  private static final int TILE_WIDTH = 322;
  private static final int TILE_OFFSETS = 324;
  private static final int TILE_BYTE_COUNTS = 325;
  private static final int SUBDIRECTORIES = 330;
  private static final int EXTRA_SAMPLES = 338;
  private static final int DNG_VERSION = 50706;

  private static final int WHITE_IS_ZERO = 0;
  private static final int BLACK_IS_ZERO = 1;
  private static final int RGB = 2;
  private static final int COLOUR_FILTER_ARRAY = 32803;
  private static final int SEPARATE_PLANES = 2;
  private static final int BYTE = 1;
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
    UnreadablePictureException.checkSize(number(WIDTH), number(HEIGHT));
  }

  Orientation orientation() {
    return Orientation.ofExif(number(ORIENTATION));
  }

  boolean isWhiteAtZero() {
    return number(PHOTOMETRIC) == WHITE_IS_ZERO;
  }

  /** How many planes of more than 8 bits it has, alpha included; otherwise 0. */
  int deepPlanes() {
    long samples = number(SAMPLES_PER_PIXEL);
    boolean planar = number(PLANAR_CONFIGURATION) == SEPARATE_PLANES && samples > 1;
    return planar && number(BITS_PER_SAMPLE) > 8 ? (int) Math.min(4, samples) : 0;
  }

  /** libtiff scrambles the last column of tiles where grey alternates with alpha. */
  boolean isMisread() {
    return number(SAMPLES_PER_PIXEL) == 2
        && number(PLANAR_CONFIGURATION) != SEPARATE_PLANES
        && number(TILE_WIDTH) > 0
        && number(WIDTH) % number(TILE_WIDTH) != 0;
  }

  /** The same file with its rows declared upright. */
  Tiff withoutOrientation() {
    return orientation() == Orientation.UPRIGHT ? this : copy().set(ORIENTATION, 1);
  }

  /** The same file with one of its planes declared to be a grey picture. */
  Tiff plane(int index) {
    if (number(PHOTOMETRIC) > RGB) {
      throw UnreadablePictureException.damaged(Format.TIFF);
    }
    Tiff grey = copy().set(SAMPLES_PER_PIXEL, 1).set(PHOTOMETRIC, BLACK_IS_ZERO);
    for (int tag : List.of(STRIP_OFFSETS, STRIP_BYTE_COUNTS, TILE_OFFSETS, TILE_BYTE_COUNTS)) {
      int entry = entry(tag);
      if (entry != ABSENT) {
        // The list names the pieces of one plane after another, and a reader takes the first ones.
        int length = (int) (count(entry) / number(SAMPLES_PER_PIXEL)) * width(entry);
        grey.in.put(values(entry), in, values(entry) + index * length, length);
      }
    }
    if (entry(EXTRA_SAMPLES) != ABSENT) {
      grey.in.putChar(entry(EXTRA_SAMPLES), Character.MAX_VALUE); // A tag that no reader knows.
    }
    return grey;
  }

  @SuppressWarnings("ByteBufferBackingArray") // A TIFF file is wrapped whole.
  byte[] bytes() {
    return in.array();
  }

  private Tiff copy() {
    return new Tiff(ByteBuffer.wrap(bytes().clone()));
  }

  /** Changes a tag of one value, if it is there. */
  private Tiff set(int tag, int value) {
    int entry = entry(tag);
    if (entry != ABSENT) {
      in.putChar(entry + 2, (char) SHORT).putChar(entry + (big ? 12 : 8), (char) value);
    }
    return this;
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

  /** The tag's value, or the first of its list. */
  private long number(int tag) {
    int entry = entry(tag);
    if (entry == ABSENT) {
      return ABSENT;
    }
    return switch (width(entry)) {
      case 1 -> Byte.toUnsignedInt(in.get(values(entry)));
      case 2 -> in.getChar(values(entry));
      case 8 -> in.getLong(values(entry));
      default -> Integer.toUnsignedLong(in.getInt(values(entry)));
    };
  }

  /** Where a tag's entry starts. */
  private int entry(int tag) {
    int directory = position(big ? 8 : 4);
    long entries = big ? in.getLong(directory) : in.getChar(directory);
    for (int i = 0; i < entries; i++) {
      int entry = big ? directory + 8 + 20 * i : directory + 2 + 12 * i;
      if (in.getChar(entry) == tag) {
        return entry;
      }
    }
    return ABSENT;
  }

  private long count(int entry) {
    return big ? in.getLong(entry + 4) : Integer.toUnsignedLong(in.getInt(entry + 4));
  }

  /** The bytes of each of an entry's values. */
  private int width(int entry) {
    return switch (in.getChar(entry + 2)) {
      case BYTE -> 1;
      case SHORT -> 2;
      case LONG8 -> 8;
      default -> 4;
    };
  }

  /** Where an entry's values start: within it, if they fit. */
  private int values(int entry) {
    int field = entry + (big ? 12 : 8);
    return count(entry) * width(entry) <= (big ? 8 : 4) ? field : position(field);
  }

  private int position(int at) {
    return big ? (int) in.getLong(at) : in.getInt(at);
  }
}
