package dev.facespace.testing;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import java.util.ArrayList;
import java.util.List;

/** Composes the frames of a clip from photos whose heads enter, move and leave. */
public final class Stage {
  /** A head's height, in its width. */
  private static final double TALL = 1.25;

  /** The head fills this share of the width of an LFW photo. */
  private static final double HEAD = 0.56;

  private record Walk(Image head, double start, double end, Point from, Point to) {}

  private final Size size;
  private final List<Walk> walks = new ArrayList<>();

  public Stage(Size size) {
    this.size = size;
  }

  /** Adds the head in a photo's middle, so many pixels wide, in front of all earlier ones. */
  public Stage walk(Image photo, int width, double start, double end, Point from, Point to) {
    double side = HEAD * photo.width();
    Image head = photo.crop(Box.around(Box.of(photo.size()).center(), side, TALL * side));
    walks.add(new Walk(head.resize(new Size(width, (int) (TALL * width))), start, end, from, to));
    return this;
  }

  /** Each head sways and nods as it goes, so that no two frames show it alike. */
  public Image frame(double seconds) {
    Canvas canvas = Canvas.blank(size, 0x70787C);
    for (Walk walk : walks) {
      if (seconds >= walk.start && seconds < walk.end) {
        double share = (seconds - walk.start) / (walk.end - walk.start);
        double x = walk.from.x() + share * (walk.to.x() - walk.from.x());
        double y = walk.from.y() + share * (walk.to.y() - walk.from.y());
        Size head = walk.head.size();
        Affine sway =
            Affine.translation(-head.width() / 2.0, -head.height() / 2.0)
                .then(Affine.rotation(0.1 * Math.sin(2.3 * seconds + walk.from.x())))
                .then(Affine.scaling(1.1, 1.1 + 0.04 * Math.sin(3.1 * seconds)))
                .then(Affine.translation(head.width() / 2.0, head.height() / 2.0));
        canvas.draw(
            walk.head.warp(sway, head),
            (int) (x - head.width() / 2.0),
            (int) (y - head.height() / 2.0));
      }
    }
    return canvas.toImage();
  }
}
