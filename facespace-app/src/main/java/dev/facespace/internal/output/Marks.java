package dev.facespace.internal.output;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.recipe.Identification;
import java.util.List;

/** Draws answers on a copy of their picture. */
public final class Marks {
  private Marks() {}

  /** A green box with the name, or an orange one with the verdict. */
  public static Image named(Image picture, List<Identification> answers) {
    Canvas canvas = Canvas.over(picture);
    for (Identification one : answers) {
      canvas.box(
          one.face().box(),
          one.name().orElse(one.verdict().toString()),
          one.name().isPresent() ? Canvas.GREEN : Canvas.ORANGE);
    }
    return canvas.toImage();
  }

  /** A box and the landmarks for each face. */
  public static Image found(Image picture, List<Face> faces) {
    Canvas canvas = Canvas.over(picture);
    faces.forEach(f -> canvas.box(f.box(), Canvas.GREEN).points(f.landmarks(), Canvas.ORANGE));
    return canvas.toImage();
  }
}
