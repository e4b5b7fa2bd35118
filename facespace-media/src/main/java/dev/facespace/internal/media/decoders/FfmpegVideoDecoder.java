package dev.facespace.internal.media.decoders;

import dev.facespace.FacespaceException;
import dev.facespace.app.video.VideoReader;
import dev.facespace.app.video.VideoSource;
import dev.facespace.image.Image;
import dev.facespace.internal.Hint;
import dev.facespace.internal.codec.VideoDecoder;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Decodes an album's videos with FFmpeg, which is loaded when the first one is met. Thread-safe.
 */
public final class FfmpegVideoDecoder implements VideoDecoder {
  private static final double ROUNDING = 1e-4;

  @Override
  public Clip open(Path file) {
    return VideoReader.open(VideoSource.file(file));
  }

  /**
   * A seek misses in a file without an index, or whose clock restarts. That is read from its start.
   */
  @Override
  public Image frame(Path file, double seconds) {
    return frame(file, seconds, true)
        .or(() -> frame(file, seconds, false))
        .orElseThrow(
            () ->
                new FacespaceException(
                    file + " has changed since it was read. Update the album.", Hint.UPDATE_ALBUM));
  }

  private static Optional<Image> frame(Path file, double seconds, boolean seeks) {
    try (VideoReader reader = VideoReader.open(VideoSource.file(file))) {
      if (seeks) {
        reader.skipTo(seconds);
      }
      while (reader.next() && reader.seconds() <= seconds + ROUNDING) {
        if (reader.seconds() >= seconds - ROUNDING) {
          return Optional.of(reader.image());
        }
      }
    } catch (FacespaceException e) {
      if (!seeks) {
        throw e;
      }
    }
    return Optional.empty();
  }
}
