package dev.facespace.internal.web;

import dev.facespace.image.Image;
import dev.facespace.internal.output.Json;
import java.time.Duration;

/** The most that a request may ask of the server. Beyond them it gets 413 or 429 at once. */
final class Limits {
  static final long MEGABYTE = 1_000_000;
  static final long PICTURE_BYTES = 64 * MEGABYTE;
  static final long VIDEO_BYTES = 2000 * MEGABYTE;
  static final long JSON_BYTES = 8 * MEGABYTE;

  /** The least rate of an upload, and how far it may fall behind that. */
  static final long BYTES_A_SECOND = 1000;

  static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Places in the {@link WorkQueue}. */
  static final int PLACES = 64;

  /** Jobs that are running or waiting. */
  static final int JOBS = 4;

  private Limits() {}

  static Json toJson() {
    return Json.object()
        .put("pictureBytes", PICTURE_BYTES)
        .put("pixels", Image.MAX_PIXELS)
        .put("videoBytes", VIDEO_BYTES)
        .put("jsonBytes", JSON_BYTES)
        .put("queuedPictures", PLACES)
        .put("jobs", JOBS);
  }

  static Problem tooLarge(long limit) {
    return new Problem(
        413,
        "The upload is over the limit of %s MB. Send a smaller file.".formatted(limit / MEGABYTE));
  }

  static Problem busy() {
    return new Problem(429, "Facespace has all the work that it can take. Try again in a moment.");
  }
}
