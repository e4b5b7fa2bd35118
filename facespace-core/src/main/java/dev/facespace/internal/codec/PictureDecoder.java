package dev.facespace.internal.codec;

import dev.facespace.FacespaceException;
import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.UnreadablePictureException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** Takes a file to the codec for its format, and names the file in every complaint. */
public final class PictureDecoder {
  private static final int MAX_FILE_BYTES = 1 << 30;

  private PictureDecoder() {}

  /** Reads on only if the first bytes are a picture's, so a film or a disk image costs nothing. */
  public static Image read(InputStream stream, String name) throws IOException {
    PushbackInputStream in = new PushbackInputStream(stream, Format.SIGNATURE_LENGTH);
    byte[] start = in.readNBytes(Format.SIGNATURE_LENGTH);
    Format format = named(name, () -> formatOf(start));
    in.unread(start);
    byte[] file;
    try {
      file = in.readNBytes(MAX_FILE_BYTES);
    } catch (OutOfMemoryError e) {
      throw outOfMemory(name, e);
    }
    if (in.read() >= 0) {
      throw UnreadablePictureException.tooLarge("is over the limit of 1 GB a file. Scale it down.")
          .about(name);
    }
    return named(name, () -> decode(file, format));
  }

  /** The picture may keep the array. */
  public static Image decode(byte[] file, String name) {
    return named(name, () -> decode(file, formatOf(file)));
  }

  private static Image decode(byte[] file, Format format) {
    try {
      return switch (format) {
        case JPEG -> Jpeg.decode(file);
        case PNM -> new Image(Pnm.decode(file));
        case PNG -> whole(file, format, Header.png(file));
        case GIF -> whole(file, format, Header.gif(file));
        case TIFF -> tiff(file);
        case BMP -> whole(file, format, Header.bmp(file));
        case WEBP -> whole(file, format, Header.webp(file));
        case AVIF, HEIC -> heifDecoder(format).decode(file);
      };
    } catch (IndexOutOfBoundsException e) {
      throw UnreadablePictureException.cutOff();
    }
  }

  private static Format formatOf(byte[] start) {
    if (start.length == 0) {
      throw new UnreadablePictureException("is empty. Copy or download it again.");
    }
    return Format.of(start)
        .orElseThrow(
            () ->
                new UnreadablePictureException(
                    "is not a picture in a known format (JPEG, PNG, PGM, PPM, GIF, TIFF, BMP,"
                        + " WebP, AVIF, HEIC). If it is a picture, save it as JPEG or PNG."));
  }

  private static Image whole(byte[] file, Format format, Header header) {
    return new Image(Codecs.decode(file, format, header.grey()), header.orientation());
  }

  /** The codec would apply the orientation to each tile on its own, so it is not shown any. */
  private static Image tiff(byte[] file) {
    Tiff tiff = new Tiff(ByteBuffer.wrap(file));
    if (tiff.isCameraRaw()) {
      throw new UnreadablePictureException(
          "is a camera raw file, which is not read. Export it as JPEG, or give the JPEG that the"
              + " camera saved with it.");
    }
    tiff.checkSize();
    if (tiff.isMisread()) {
      throw UnreadablePictureException.damaged(Format.TIFF);
    }
    return new Image(Codecs.decodeTiff(tiff.withoutOrientation()), tiff.orientation());
  }

  private static HeifDecoder heifDecoder(Format format) {
    return ServiceLoader.load(HeifDecoder.class)
        .findFirst()
        .orElseThrow(
            () ->
                new UnreadablePictureException(
                    ("is in the %s format, which needs facespace-media on the class path. Add that,"
                            + " or convert the file to JPEG, for instance with heif-convert.")
                        .formatted(format)));
  }

  private static <T> T named(String name, Supplier<T> work) {
    try {
      return work.get();
    } catch (UnreadablePictureException e) {
      throw e.about(name);
    } catch (FacespaceException e) {
      throw new FacespaceException(name + ": " + e.getMessage(), e);
    } catch (OutOfMemoryError e) {
      throw outOfMemory(name, e);
    }
  }

  private static FacespaceException outOfMemory(String name, OutOfMemoryError cause) {
    return new FacespaceException(
        name + " needs more memory than Java has left. Scale it down, or give Java more with -Xmx.",
        cause);
  }
}
