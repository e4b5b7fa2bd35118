package dev.facespace.image;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Internal;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A picture is missing, empty, damaged, too large or of an unknown format. */
public final class UnreadablePictureException extends FacespaceException {
  private static final long serialVersionUID = 1L;

  private final boolean isTooLarge;

  /** A decoder's complaint, which continues a sentence that {@link #about} starts. */
  @Internal
  public UnreadablePictureException(String complaint) {
    this(complaint, null, false);
  }

  /** For a picture whose bytes cannot be had. */
  @Internal
  public UnreadablePictureException(String message, IOException cause) {
    this(message, cause, false);
  }

  private UnreadablePictureException(
      String message, @Nullable Throwable cause, boolean isTooLarge) {
    super(message, cause, null);
    this.isTooLarge = isTooLarge;
  }

  /** The complaint with the picture's name before it. */
  @Internal
  public UnreadablePictureException about(String name) {
    return new UnreadablePictureException(name + " " + getMessage(), this, isTooLarge);
  }

  @Internal
  public static UnreadablePictureException tooLarge(String complaint) {
    return new UnreadablePictureException(complaint, null, true);
  }

  /** Whether the picture has more than {@link Image#MAX_PIXELS}, or its file more than 1 GB. */
  public boolean isTooLarge() {
    return isTooLarge;
  }

  @Internal
  public static UnreadablePictureException cutOff() {
    return new UnreadablePictureException(
        "is cut off: the file ends before the picture does. Copy or download it again.");
  }

  @Internal
  public static UnreadablePictureException damaged(Format format) {
    return new UnreadablePictureException(
        ("cannot be decoded: it is a damaged or cut-off %s file, or a rare kind of one."
                + " Copy it again, or save it anew as JPEG or PNG.")
            .formatted(format));
  }

  /** The size that a header gives, if a picture may have it. */
  @Internal
  public static Size checkSize(long width, long height) {
    if (width < 1 || height < 1) {
      throw new UnreadablePictureException("is damaged: its header gives no size. Copy it again.");
    }
    if ((double) width * height > Image.MAX_PIXELS) {
      throw tooLarge(
          "is too large: %sx%s pixels, and the limit is %s megapixels. Scale it down."
              .formatted(width, height, Image.MAX_PIXELS / 1_000_000));
    }
    return new Size((int) width, (int) height);
  }
}
