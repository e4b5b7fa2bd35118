package dev.facespace.gallery;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.codec.VideoDecoder;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * A face in one of the files that show an album's photo.
 *
 * @param id its number, which is the same in every copy of the photo
 * @param file the photo, as an absolute path
 * @param group its group's number; empty for a face alone
 * @param name who it is, if the user has said so or the gallery knows
 * @param confirmed whether the user has said who it is, so that no later run moves it
 * @param taken by the camera's clock, or else the file's time; empty until a scan has read it
 * @param seconds if the file is a video, the time of the frame that shows this visit best
 */
public record Sighting(
    long id,
    Path file,
    Face face,
    OptionalInt group,
    Optional<String> name,
    boolean confirmed,
    Optional<LocalDateTime> taken,
    OptionalDouble seconds) {
  /** Reads the photo, or the video's frame, to whose pixels {@link #face} refers. */
  public Image picture() {
    return VideoDecoder.picture(file, seconds);
  }
}
