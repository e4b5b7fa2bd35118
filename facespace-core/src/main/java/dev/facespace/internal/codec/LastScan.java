package dev.facespace.internal.codec;

import dev.facespace.image.UnreadablePictureException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Ends a JPEG so that a cut in its last scan shows. At a marker that comes too early, the codec
 * makes up the rest of the picture and reports success.
 *
 * @param end where the scan's coded data stops: at a marker, or with the file
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LastScan(byte[] file, int end) {
  /**
   * More zeros than the codec reads ahead. Also more than an arithmetic coder leaves out, which
   * drops the zeros that end a scan (ITU-T T.81, D.1.8).
   */
  private static final int PADDING = 32;

  private static final char END = 0xFFD9;
  private static final char RESTART = 0xFFD0;
  private static final int RESTARTS = 8;
  private static final int NOISE = 64;

  /** Whether the file ends with no marker after the scan. */
  boolean isUnmarked() {
    return end == file.length;
  }

  byte[] closed() {
    return ByteBuffer.allocate(end + 2).put(file, 0, end).putChar(END).array();
  }

  /** Padded and without a marker, so that the codec fails if the only scan runs out of bytes. */
  byte[] openEnded() {
    return ByteBuffer.allocate(end + PADDING).put(file, 0, end).array();
  }

  /**
   * Closed, once noise after the data is seen to change no pixel. That holds for any whole scan,
   * and costs two decodings.
   */
  byte[] proven(boolean arithmetic, Function<byte[], Raster> codec) {
    int data = dataEnd();
    int padded = data + (arithmetic ? PADDING : 0);
    byte[] closed = ByteBuffer.allocate(padded + 2).put(file, 0, data).putChar(padded, END).array();
    ByteBuffer noisy = ByteBuffer.allocate(closed.length + RESTARTS * (NOISE + 2));
    noisy.put(closed, 0, padded);
    for (int restart = 0; restart < RESTARTS; restart++) {
      for (int i = 0; i < NOISE; i++) {
        noisy.put((byte) (0x80 + 37 * i % 127));
      }
      // A scan that is cut between two intervals goes on only at a restart marker.
      noisy.putChar((char) (RESTART + restart));
    }
    int picture = Arrays.hashCode(codec.apply(closed).samples());
    if (picture != Arrays.hashCode(codec.apply(noisy.putChar(END).array()).samples())) {
      throw UnreadablePictureException.cutOff();
    }
    return closed;
  }

  /** Leaves out half a marker, and the blank with which a broken copy keeps its file's length. */
  private int dataEnd() {
    int marker = before(end, (byte) 0xFF);
    return Math.min(marker, before(marker, (byte) 0) + PADDING);
  }

  private int before(int position, byte filler) {
    int at = position;
    while (at > 0 && file[at - 1] == filler) {
      at--;
    }
    return at;
  }
}
