package dev.facespace.internal.codec;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.ServiceLoader;

/**
 * Decodes the videos of an album, for which the library has no codec of its own. It is found by
 * {@link ServiceLoader}; facespace-media provides one. Its methods may be called from several
 * threads at once, and throw a {@link dev.facespace.FacespaceException} that names a file they
 * cannot read.
 */
public interface VideoDecoder {
  /** A video that is read once, from its start. Not thread-safe. */
  interface Clip extends AutoCloseable {
    /** Moves on to the next frame, and tells whether there is one. */
    boolean next();

    /** When this frame is shown, in seconds from the start. */
    double seconds();

    /** This frame, upright. */
    Image image();

    /** Its length in seconds, if it says. */
    OptionalDouble duration();

    /** When it was made, if it says. */
    Optional<OffsetDateTime> recordedAt();

    @Override
    void close();
  }

  Clip open(Path file);

  /** The frame to which {@link Clip#seconds} gives this time. */
  Image frame(Path file, double seconds);

  /** The one on the class path. */
  static Optional<VideoDecoder> installed() {
    return ServiceLoader.load(VideoDecoder.class).findFirst();
  }

  /** A photo or, given a time, a video's frame. */
  static Image picture(Path file, OptionalDouble seconds) {
    return seconds.isEmpty()
        ? Image.read(file)
        : installed()
            .orElseThrow(
                () ->
                    new FacespaceException(
                        file
                            + " is a video, which needs facespace-media on the class path. Add that."))
            .frame(file, seconds.getAsDouble());
  }
}
