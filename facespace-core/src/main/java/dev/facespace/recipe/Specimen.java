package dev.facespace.recipe;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Internal;
import dev.facespace.internal.model.Origin;
import java.util.Optional;

/**
 * A face that was found, cut out and described.
 *
 * @param face where it lies in its picture
 * @param crop the aligned face
 * @param origin what a gallery keeps of the picture, if a gallery's {@link Intake} found the face
 */
public record Specimen(
    Face face, Image crop, Appearance appearance, @Internal Optional<Origin> origin) {
  @Internal
  public Specimen {}

  public Specimen(Face face, Image crop, Appearance appearance) {
    this(face, crop, appearance, Optional.empty());
  }

  @Internal
  public Specimen withOrigin(Origin known) {
    return new Specimen(face, crop, appearance, Optional.of(known));
  }
}
