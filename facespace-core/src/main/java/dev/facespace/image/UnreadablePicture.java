package dev.facespace.image;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Internal;

/**
 * What a decoder has against a file. {@link Image#read} puts the file's name before the message.
 */
public final class UnreadablePicture extends FacespaceException {
  private static final long serialVersionUID = 1L;

  private boolean isTooLarge;

  /** The complaint continues a sentence that starts with the file's name. */
  @Internal
  public UnreadablePicture(String complaint) {
    super(complaint);
  }

  /** Whether the picture has more than {@link Image#MAX_PIXELS}. */
  public boolean isTooLarge() {
    return isTooLarge;
  }

  public static UnreadablePicture cutOff() {
    return new UnreadablePicture(
        "is cut off: the file ends before the picture does. Copy or download it again.");
  }

  public static UnreadablePicture damaged(Format format) {
    return new UnreadablePicture(
        ("cannot be decoded: it is a damaged or cut-off %s file, or a rare kind of one."
                + " Copy it again, or save it anew as JPEG or PNG.")
            .formatted(format));
  }

  /** The size that a header gives, if a picture may have it. */
  public static Size checkSize(long width, long height) {
    if (width < 1 || height < 1) {
      throw new UnreadablePicture("is damaged: its header gives no size. Copy it again.");
    }
    if ((double) width * height > Image.MAX_PIXELS) {
      UnreadablePicture refusal =
          new UnreadablePicture(
              "is too large: %sx%s pixels, and the limit is %s megapixels. Scale it down."
                  .formatted(width, height, Image.MAX_PIXELS / 1_000_000));
      refusal.isTooLarge = true;
      throw refusal;
    }
    return new Size((int) width, (int) height);
  }
}
