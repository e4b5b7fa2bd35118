package dev.facespace.internal.model;

import dev.facespace.feature.Pixels;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Recipe;
import java.util.List;
import java.util.function.IntFunction;

/** Faces as grey pixels of one size, a face a row, whatever features their recipe draws. */
public record GreyCrops(Size size, Samples pixels) {
  /** Larger crops show no more, and take longer to fit. */
  private static final double LONGEST_SIDE = 112;

  /**
   * The features themselves if they are pixels, and otherwise the pixels of the crops.
   *
   * @param crops gives the crop of the face at a place in the list, on any thread
   */
  public static GreyCrops of(Recipe recipe, List<Appearance> faces, IntFunction<Image> crops) {
    CropSize frame = CropSize.usual(recipe, faces);
    Size usual = frame.size();
    if (frame.pixels()) {
      return new GreyCrops(usual, frame.features(faces));
    }
    double scale = Math.min(1, LONGEST_SIDE / Math.max(usual.width(), usual.height()));
    Size size =
        new Size((int) Math.ceil(usual.width() * scale), (int) Math.ceil(usual.height() * scale));
    List<Sample> rows =
        Parallel.map(faces.size(), face -> Sample.of(Pixels.of(size).extract(crops.apply(face))));
    return new GreyCrops(size, Samples.of(rows));
  }
}
