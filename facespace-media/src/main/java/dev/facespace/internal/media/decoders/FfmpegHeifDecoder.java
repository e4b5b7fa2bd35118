package dev.facespace.internal.media.decoders;

import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.UnreadablePictureException;
import dev.facespace.internal.codec.HeifDecoder;
import java.nio.BufferUnderflowException;

/**
 * Decodes AVIF and HEIC with FFmpeg, which is loaded when the first such file is met. It joins the
 * tiles in which phones store a photo, stacks an overlay's layers, and applies the file's crop,
 * turn and mirroring. Only a layer's alpha plane is used. Thread-safe.
 */
public final class FfmpegHeifDecoder implements HeifDecoder {
  @Override
  public Image decode(byte[] file) {
    Format format = Format.of(file).orElse(Format.HEIC);
    try {
      return new HeifPictures(format).shown(new HeifFile(file, format).main(), 0);
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw UnreadablePictureException.damaged(format);
    }
  }
}
