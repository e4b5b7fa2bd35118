package dev.facespace.internal.codec;

import dev.facespace.image.Image;
import dev.facespace.image.UnreadablePictureException;

/**
 * Decodes AVIF and HEIC, for which the library has no codec of its own. {@link Image#read} asks
 * {@link java.util.ServiceLoader} for one when it meets such a file; facespace-media provides one.
 */
public interface HeifDecoder {
  /**
   * The file's main picture, upright. May be called from several threads at once.
   *
   * @throws UnreadablePictureException if it is damaged or {@linkplain
   *     UnreadablePictureException#checkSize too large}
   */
  Image decode(byte[] file);
}
