package dev.facespace.internal.photo;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.codec.Codecs;
import java.util.List;

/**
 * A face cut out upright and in colour, with enough margin for any recipe to crop it again.
 *
 * @param face in the pixels of the JPEG
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
public record Cutout(Face face, byte[] jpeg) {
  /** Two eye spans to each side and 1.8 above. The usual networks need 1.6 and 1.5. */
  private static final Framing WIDE = new Framing(new Size(224, 224), 0.25, 0.45);

  private static final Size LARGEST = new Size(512, 512);

  public static Cutout of(Image picture, Face face) {
    if (face.equals(Face.whole(picture))) {
      Image small = picture.fittedInto(LARGEST);
      return new Cutout(Face.whole(small), small.toJpeg(Codecs.KEPT_QUALITY));
    }
    // Without landmarks the framing follows the box, which gets a margin.
    Face around =
        face.landmarks().isEmpty() ? new Face(face.box().scaled(1.5), 1, List.of()) : face;
    Affine transform = WIDE.transform(around);
    return new Cutout(
        face.moved(transform), picture.warp(transform, WIDE.size()).toJpeg(Codecs.KEPT_QUALITY));
  }
}
