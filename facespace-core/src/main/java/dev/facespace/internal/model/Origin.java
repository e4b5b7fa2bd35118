package dev.facespace.internal.model;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.photo.Cutout;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.recipe.Specimen;
import java.util.List;

/**
 * What a gallery keeps of the picture that a face came from.
 *
 * @param hash and {@code size} identify the picture
 */
public record Origin(PerceptualHash hash, Size size, Cutout cutout) {
  /** The faces of a picture, each with its origin. */
  public static List<Specimen> attach(Image picture, List<Specimen> faces) {
    PerceptualHash hash = PerceptualHash.of(picture);
    return faces.stream()
        .map(
            one -> one.withOrigin(new Origin(hash, picture.size(), Cutout.of(picture, one.face()))))
        .toList();
  }
}
