package dev.facespace.app.video;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/**
 * Tells a file that was cut off from a whole one, by the lengths that its container declares.
 * FFmpeg ends both alike. Each walk skips from part to part, and a part that is cut off makes it
 * run into the file's end.
 */
final class Truncation {
  private static final int RIFF = 0x52494646;
  private static final int GIF8 = 0x47494638;
  private static final int EBML = 0x1A45DFA3;
  private static final int SEGMENT = 0x18538067;

  /** ftyp, moov, moof, mdat, free and wide. */
  private static final Set<Integer> BOXES =
      Set.of(0x66747970, 0x6D6F6F76, 0x6D6F6F66, 0x6D646174, 0x66726565, 0x77696465);

  private final DataInputStream in;

  private Truncation(DataInputStream in) {
    this.in = in;
  }

  /** False also for a container that declares no lengths. */
  static boolean isCutOff(Path file) throws IOException {
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      Truncation walk = new Truncation(in);
      switch (walk.peek(0)) {
        case RIFF -> walk.chunks();
        case GIF8 -> walk.blocks();
        case EBML -> walk.elements();
        default -> walk.boxes();
      }
      return false;
    } catch (EOFException e) {
      return true;
    }
  }

  /** MP4 and QuickTime. */
  private void boxes() throws IOException {
    while (BOXES.contains(peek(Integer.BYTES))) {
      long length = Integer.toUnsignedLong(in.readInt());
      in.skipNBytes(Integer.BYTES);
      if (length == 0) {
        return;
      }
      in.skipNBytes(length == 1 ? in.readLong() - 16 : length - 8);
    }
  }

  /** AVI. One that was written to a pipe leaves its length open. */
  private void chunks() throws IOException {
    while (peek(0) == RIFF && peek(Integer.BYTES) != -1) {
      in.skipNBytes(Integer.BYTES);
      in.skipNBytes(Integer.toUnsignedLong(Integer.reverseBytes(in.readInt())));
    }
  }

  /** Matroska and WebM. An element of unknown length, as a recorder writes, is walked into. */
  private void elements() throws IOException {
    for (int id = peek(0); id >>> 28 != 0; id = peek(0)) {
      in.skipNBytes(Integer.numberOfLeadingZeros(id) + 1);
      int first = in.readUnsignedByte();
      int width = Integer.numberOfLeadingZeros(first) - 23;
      long length = first & (0xFF >> width);
      for (int i = 1; i < width; i++) {
        length = (length << 8) | in.readUnsignedByte();
      }
      if (length != (1L << (7 * width)) - 1) {
        in.skipNBytes(length);
        if (id == SEGMENT) {
          return;
        }
      }
    }
  }

  /** GIF. Some writers leave out the trailer, so the file may end after any block. */
  private void blocks() throws IOException {
    in.skipNBytes(10);
    in.skipNBytes(palette(in.readUnsignedByte()) + 2);
    for (int kind = in.read(); kind == '!' || kind == ','; kind = in.read()) {
      if (kind == ',') {
        in.skipNBytes(8);
        in.skipNBytes(palette(in.readUnsignedByte()));
      }
      int length = 1;
      while (length > 0) {
        in.skipNBytes(length);
        length = in.readUnsignedByte();
      }
    }
  }

  private static int palette(int flags) {
    return flags < 0x80 ? 0 : 6 << (flags & 7);
  }

  /** The four bytes so far ahead, with zeros beyond the file's end. */
  private int peek(int ahead) throws IOException {
    byte[] bytes = new byte[ahead + Integer.BYTES];
    in.mark(bytes.length);
    in.readNBytes(bytes, 0, bytes.length);
    in.reset();
    return ByteBuffer.wrap(bytes).getInt(ahead);
  }
}
