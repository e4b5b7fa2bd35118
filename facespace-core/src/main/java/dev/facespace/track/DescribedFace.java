package dev.facespace.track;

import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Specimen;
import java.util.List;

/**
 * What the model makes of one {@link Observation}. It keeps no pixels.
 *
 * @param signature one row, to compare with other faces in the video
 * @param answer what the gallery says of this look alone
 */
record DescribedFace(double seconds, double quality, Matrix signature, Identification answer) {
  static DescribedFace of(Observation seen, Model model, Query query) {
    Specimen specimen = model.recipe().specimen(seen.frame(), seen.face());
    return new DescribedFace(
        seen.seconds(),
        seen.quality(),
        model.recipe().likeness().signatures(List.of(specimen.appearance())),
        model.identify(List.of(specimen), query).get(0));
  }

  double similarity(DescribedFace other) {
    return signature.timesTransposed(other.signature).get(0, 0);
  }
}
