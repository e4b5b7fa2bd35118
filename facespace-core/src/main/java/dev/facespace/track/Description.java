package dev.facespace.track;

import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Specimen;
import java.util.List;

/**
 * What the model makes of one {@link Look}. It keeps no pixels.
 *
 * @param signature one row, to compare with other faces in the video
 * @param answer what the gallery says of this look alone
 */
record Description(double seconds, double quality, Matrix signature, Identification answer) {
  static Description of(Look look, Model model, Query query) {
    Specimen specimen = model.recipe().specimen(look.frame(), look.face());
    return new Description(
        look.seconds(),
        look.quality(),
        model.recipe().likeness().signatures(List.of(specimen.appearance())),
        model.identify(List.of(specimen), query).get(0));
  }

  double similarity(Description other) {
    return signature.timesTransposed(other.signature).get(0, 0);
  }
}
