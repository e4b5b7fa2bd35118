package dev.facespace.internal.photo;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.List;

/**
 * A face cut out upright and in colour, with enough margin for any recipe to crop it again.
 * Immutable.
 */
public final class Cutout {
  /** Two eye spans to each side and 1.8 above. The usual networks need 1.6 and 1.5. */
  private static final Framing WIDE = new Framing(new Size(224, 224), 0.25, 0.45);

  private static final Size LARGEST = new Size(512, 512);
  private static final int JPEG_QUALITY = 92;

  private final Face face;
  private final byte[] jpeg;

  /** Takes the face in the pixels of the JPEG. */
  public Cutout(Face face, byte[] jpeg) {
    this.face = face;
    this.jpeg = jpeg.clone();
  }

  public static Cutout of(Image picture, Face face) {
    if (face.equals(Face.whole(picture))) {
      Image small = picture.fittedInto(LARGEST);
      return new Cutout(Face.whole(small), small.toJpeg(JPEG_QUALITY));
    }
    Face around = face.landmarks().isEmpty() ? withMargin(face.box()) : face;
    Affine transform = WIDE.transform(around);
    return new Cutout(
        face.moved(transform), picture.warp(transform, WIDE.size()).toJpeg(JPEG_QUALITY));
  }

  private static Face withMargin(Box box) {
    return new Face(box.scaled(1.5), 1, List.of());
  }

  public Face face() {
    return face;
  }

  public byte[] jpeg() {
    return jpeg.clone();
  }
}
