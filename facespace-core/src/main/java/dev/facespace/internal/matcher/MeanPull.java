package dev.facespace.internal.matcher;

import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Arrays;
import java.util.List;

/**
 * Moves each enrolled template most of the way to its label's mean. The mean averages out the
 * accidents of single photos, and what is left still tells the nearest one.
 *
 * <p>A mean lies nearer to everything than its photos do, so a label with many photos would take
 * probes from one with few. As a handicap, the scatter that was removed can go on one more axis,
 * where every probe is zero.
 *
 * @param pull the share of the way to the mean
 * @param handicap how many times the removed scatter goes on the extra axis; 0 for no such axis
 */
public record MeanPull(double pull, double handicap) {
  public static final MeanPull NONE = new MeanPull(0, 0);

  int extraAxes() {
    return handicap == 0 ? 0 : 1;
  }

  Matrix probes(Matrix templates) {
    return withExtraAxis(templates, new float[templates.rows()]);
  }

  Matrix enrolled(Matrix templates, Labels labels) {
    if (pull == 0) {
      return templates;
    }
    float[][] moved = new float[templates.rows()][];
    float[] extra = new float[templates.rows()];
    double scatter = 0;
    List<int[]> groups = labels.rows().stream().filter(rows -> rows.length > 0).toList();
    for (int[] rows : groups) {
      double[] mean = Samples.of(templates.selectRows(rows)).centered().center();
      for (int row : rows) {
        moved[row] = templates.row(row);
        for (int axis = 0; axis < mean.length; axis++) {
          double offset = moved[row][axis] - mean[axis];
          scatter += offset * offset;
          moved[row][axis] -= (float) (pull * offset);
        }
      }
    }
    double within = scatter / Math.max(1, templates.rows() - groups.size());
    for (int[] rows : groups) {
      double removed = within * (1 - 1.0 / rows.length) * pull * (2 - pull);
      Arrays.stream(rows).forEach(row -> extra[row] = (float) Math.sqrt(handicap * removed));
    }
    return withExtraAxis(Matrix.of(moved), extra);
  }

  private Matrix withExtraAxis(Matrix templates, float[] values) {
    return handicap == 0
        ? templates
        : Matrix.beside(List.of(templates, Matrix.of(values.length, 1, values)));
  }
}
