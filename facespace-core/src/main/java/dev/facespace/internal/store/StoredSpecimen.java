package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import dev.facespace.internal.codec.Codecs;
import dev.facespace.internal.model.Origin;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Specimen;
import java.util.Optional;

/**
 * A {@link Specimen} as it is stored.
 *
 * @param crop the aligned face, as JPEG
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record StoredSpecimen(
    Face face, byte[] crop, Appearance appearance, Optional<Origin> origin) {

  public static StoredSpecimen of(Specimen face) {
    return new StoredSpecimen(
        face.face(), face.crop().toJpeg(Codecs.KEPT_QUALITY), face.appearance(), face.origin());
  }
}
