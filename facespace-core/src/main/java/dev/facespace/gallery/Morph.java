package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.internal.Hint;
import dev.facespace.internal.names.Names;
import dev.facespace.recipe.PictureSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A straight path through face space. Every picture on it is grey and aligned, and keeps the detail
 * of the face that it starts from. Immutable and thread-safe.
 */
@FunctionalInterface
public interface Morph {
  /** The picture at a position on the path: 0 is the face itself. */
  Image at(double position);

  /** Along an axis, counted from 0. A position is a number of standard deviations. */
  static Morph along(Image crop, PictureSpace space, int axis) {
    if (axis < 0 || axis >= space.components()) {
      throw new IllegalArgumentException(
          "There is no eigenface %d: these faces give %d.".formatted(axis + 1, space.components()));
    }
    return position -> space.moved(crop, axis, position);
  }

  /** Toward another aligned face, which lies at position 1. */
  static Morph toward(Image crop, Image other) {
    Plane start = Plane.of(crop);
    return shifted(start, start.values(), Plane.of(other.resize(crop.size())).values());
  }

  /**
   * Along the line from the mean of the other labels' faces to the mean of one label's, such as an
   * expression. Position 1 adds that whole difference.
   */
  static Morph toward(Image crop, FaceSpace faces, String label) {
    List<String> others = new ArrayList<>(faces.labels().names());
    others.remove(Names.clean(label));
    return toward(crop, faces, others, label);
  }

  /** The same, from the mean of the given labels' faces. */
  static Morph toward(Image crop, FaceSpace faces, List<String> from, String label) {
    float[] target = mean(faces, List.of(label));
    if (from.isEmpty()) {
      throw new FacespaceException(
          "The gallery holds only '%s', so nothing shows what sets it apart. Enrol another label."
              .formatted(label));
    }
    return shifted(Plane.of(crop.resize(faces.size())), mean(faces, from), target);
  }

  private static float[] mean(FaceSpace faces, List<String> labels) {
    Map<String, int[]> groups = faces.labels().groups();
    IntStream.Builder rows = IntStream.builder();
    for (String label : labels) {
      int[] own = groups.get(Names.clean(label));
      if (own == null) {
        throw new NotFoundException(
            "The gallery has no label '%s'. Check the spelling.".formatted(label),
            Hint.LIST_PEOPLE);
      }
      Arrays.stream(own).forEach(rows);
    }
    double[] mean = faces.pixels().select(rows.build().toArray()).centered().center();
    float[] values = new float[mean.length];
    IntStream.range(0, mean.length).forEach(i -> values[i] = (float) mean[i]);
    return values;
  }

  private static Morph shifted(Plane start, float[] from, float[] to) {
    return position -> {
      float[] values = start.values();
      for (int i = 0; i < values.length; i++) {
        values[i] += (float) (position * (to[i] - from[i]));
      }
      return Plane.of(start.width(), start.height(), values).toImage();
    };
  }
}
