package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.internal.network.Installed;
import dev.facespace.network.PublishedNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs YuNet and reads what it gives. For each of three grids there is a class score, an object
 * score, a box and five landmarks for every cell, as offsets in cells.
 */
final class YuNetOutput {
  private static final int[] CELL_SIDES = {8, 16, 32};

  /** Neighbouring cells whose boxes overlap the strongest's this much are averaged with it. */
  private static final double AGREEING = 0.5;

  private YuNetOutput() {}

  /**
   * The faces in a view that score above {@code least}, strongest first, with the raw score as
   * their confidence.
   */
  static List<Face> of(Image view, double least) {
    List<float[]> outputs = Installed.open(PublishedNetwork.YUNET).run(view);
    int grids = CELL_SIDES.length;
    List<Face> cells = new ArrayList<>();
    for (int grid = 0; grid < grids; grid++) {
      float[] classes = outputs.get(grid);
      float[] objects = outputs.get(grids + grid);
      int side = CELL_SIDES[grid];
      int columns = view.width() / side;
      for (int cell = 0; cell < classes.length; cell++) {
        double squared = classes[cell] * objects[cell];
        if (squared > least * least) {
          int row = cell / columns;
          Affine place = Affine.translation(cell % columns, row).then(Affine.scaling(side));
          cells.add(
              read(
                      outputs.get(2 * grids + grid),
                      outputs.get(3 * grids + grid),
                      cell,
                      Math.min(1, Math.sqrt(squared)))
                  .moved(place));
        }
      }
    }
    return Overlaps.groups(cells, Face::box, Face::confidence).stream()
        .map(YuNetOutput::blend)
        .toList();
  }

  private static Face read(float[] boxes, float[] points, int cell, double score) {
    Box box =
        Box.around(
            new Point(boxes[4 * cell], boxes[4 * cell + 1]),
            Math.exp(boxes[4 * cell + 2]),
            Math.exp(boxes[4 * cell + 3]));
    List<Point> five =
        IntStream.range(5 * cell, 5 * cell + 5)
            .mapToObj(i -> new Point(points[2 * i], points[2 * i + 1]))
            .toList();
    return new Face(box, score, Landmarks.fromFive(five));
  }

  private static Face blend(List<Face> group) {
    Face best = group.get(0);
    List<Face> agreeing =
        group.stream().filter(one -> one.box().overlap(best.box()) > AGREEING).toList();
    Point sides = mean(agreeing, one -> new Point(one.box().width(), one.box().height()));
    return new Face(
        Box.around(mean(agreeing, one -> one.box().center()), sides.x(), sides.y()),
        best.confidence(),
        IntStream.range(0, best.landmarks().size())
            .mapToObj(i -> mean(agreeing, one -> one.landmarks().get(i)))
            .toList());
  }

  /** Weighted steeply toward the strongest cells. */
  private static Point mean(List<Face> cells, Function<Face, Point> point) {
    double x = 0;
    double y = 0;
    double total = 0;
    for (Face cell : cells) {
      double weight = Math.pow(cell.confidence(), 8);
      x += weight * point.apply(cell).x();
      y += weight * point.apply(cell).y();
      total += weight;
    }
    return new Point(x / total, y / total);
  }
}
