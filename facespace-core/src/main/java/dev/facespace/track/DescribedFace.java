package dev.facespace.track;

import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.List;
import java.util.function.Function;

/**
 * What the model makes of one {@link Observation}. It keeps no pixels.
 *
 * @param signature one row, to compare with other faces in the video
 * @param answer what the gallery says of this frame alone
 */
record DescribedFace(double seconds, double quality, Matrix signature, Identification answer) {
  static DescribedFace of(
      Observation seen, Recipe recipe, Function<Specimen, Identification> identify) {
    Specimen specimen = recipe.specimen(seen.frame(), seen.face());
    Matrix signature = recipe.likeness().signatures(List.of(specimen.appearance()));
    return new DescribedFace(seen.seconds(), seen.quality(), signature, identify.apply(specimen));
  }

  double similarity(DescribedFace other) {
    return signature.timesTransposed(other.signature).get(0, 0);
  }
}
