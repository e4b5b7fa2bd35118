package dev.facespace.image;

import dev.facespace.internal.codec.Raster;
import java.nio.ByteBuffer;

/** The bytes of one pixel in a frame, in their order in memory. An alpha byte is passed over. */
public enum PixelOrder {
  GREY(1, 0, 0),
  RGB(3, 0, 2),
  /** As in OpenCV's {@code Mat} and JavaCV's {@code Frame}. */
  BGR(3, 2, 0),
  RGBA(4, 0, 2),
  BGRA(4, 2, 0);

  private final int bytes;
  private final int red;
  private final int blue;

  PixelOrder(int bytes, int red, int blue) {
    this.bytes = bytes;
    this.red = red;
    this.blue = blue;
  }

  /** Copies the rows that start at the buffer's position, and leaves that where it is. */
  Raster copy(ByteBuffer frame, Size size, int stride) {
    if (size.area() > Image.MAX_PIXELS) {
      throw new IllegalArgumentException(
          "A picture may have up to " + Image.MAX_PIXELS + " pixels, not " + size + ".");
    }
    int rowBytes = size.width() * bytes;
    if (stride < rowBytes) {
      throw new IllegalArgumentException(
          "The stride is %s, but a row of %s %s pixels takes %s bytes."
              .formatted(stride, size.width(), this, rowBytes));
    }
    long needed = (long) stride * (size.height() - 1) + rowBytes;
    if (frame.remaining() < needed) {
      throw new IllegalArgumentException(
          "A frame of %s with a stride of %s needs %s bytes, not %s."
              .formatted(size, stride, needed, frame.remaining()));
    }
    Raster raster = Raster.blank(size.width(), size.height(), Math.min(bytes, 3));
    byte[] samples = raster.samples();
    byte[] row = new byte[rowBytes];
    for (int y = 0, next = 0; y < size.height(); y++) {
      frame.get(frame.position() + y * stride, row);
      for (int at = 0; at < rowBytes; at += bytes) {
        samples[next++] = row[at + red];
        if (this != GREY) {
          samples[next++] = row[at + 1];
          samples[next++] = row[at + blue];
        }
      }
    }
    return raster;
  }
}
