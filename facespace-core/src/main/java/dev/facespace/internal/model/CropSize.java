package dev.facespace.internal.model;

import dev.facespace.feature.Pixels;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Recipe;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The crop size that a model works at. Pixel recipes keep ready-made crops at their own sizes, and
 * the model brings each to the usual one.
 *
 * @param pixels whether the features are the crop's pixels
 */
public record CropSize(Size size, boolean pixels) {
  /** For a model that takes features as they come, whatever their crop's size. */
  static final CropSize ANY = new CropSize(new Size(1, 1), false);

  /** The commonest size; among equals the smallest, so that the faces' order does not matter. */
  public static CropSize usual(Recipe recipe, List<Appearance> faces) {
    Map<Size, Long> counts =
        faces.stream().collect(Collectors.groupingBy(Appearance::size, Collectors.counting()));
    Comparator<Size> preference =
        Comparator.<Size>comparingLong(size -> -counts.getOrDefault(size, 0L))
            .thenComparingInt(size -> size.width() * size.height())
            .thenComparingInt(Size::width);
    return new CropSize(
        Collections.min(counts.keySet(), preference), recipe.method().extractor().isEmpty());
  }

  public Samples features(List<Appearance> faces) {
    return Samples.of(faces.stream().map(face -> features(face.features(), face.size())).toList());
  }

  /** The features of a crop that had its own size. */
  Sample features(Sample features, Size own) {
    if (!pixels || own.equals(size)) {
      return features;
    }
    Image crop = Plane.of(own.width(), own.height(), features.toFloats()).toImage();
    return Sample.of(Pixels.of(size).extract(crop));
  }

  public String describe() {
    return equals(ANY) ? "keep its size" : "crop to " + size;
  }

  void write(BinaryWriter out) {
    out.integer(size.width()).integer(size.height());
  }

  static CropSize read(BinaryReader in, Recipe recipe) {
    return new CropSize(
        new Size(in.integer(), in.integer()), recipe.method().extractor().isEmpty());
  }
}
