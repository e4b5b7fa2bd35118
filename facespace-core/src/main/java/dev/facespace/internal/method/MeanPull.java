package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Batches;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Moves each training template most of the way to its label's mean, in another learner's space. The
 * mean averages out the accidents of single photos, and what is left still tells the nearest one.
 *
 * <p>A mean lies nearer to everything than its photos do, so a label with many photos would take
 * probes from one with few. As a handicap, the scatter that was removed can go on one more axis,
 * where every probe is zero.
 */
final class MeanPull implements SpaceTrainer {
  private final SpaceTrainer inner;
  private final double pull;
  private final double handicap;

  /**
   * Wraps a learner.
   *
   * @param pull the share of the way to the mean
   * @param handicap how many times the removed scatter goes on the extra axis; 0 for no such axis
   */
  MeanPull(SpaceTrainer inner, double pull, double handicap) {
    this.inner = inner;
    this.pull = pull;
    this.handicap = handicap;
  }

  @Override
  public Space fit(Samples features, int[] labels) {
    return new Fitted(inner.fit(features, labels));
  }

  @Override
  public Space fit(Batches all, Samples sample, int[] sampleLabels) {
    return new Fitted(inner.fit(all, sample, sampleLabels));
  }

  @Override
  public Placement place(Samples features, int[] labels, int[] training) {
    Placement placed = inner.place(features, labels, training);
    Matrix templates = placed.templates();
    Matrix gathered = gathered(templates.selectRows(training), unviewed(labels).select(training));
    int[] order = IntStream.range(0, templates.rows()).toArray();
    for (int i = 0; i < training.length; i++) {
      order[training[i]] = order.length + i;
    }
    return new Placement(
        Matrix.stack(List.of(asProbes(templates), gathered)).selectRows(order), placed.distance());
  }

  private static Labels unviewed(int[] labels) {
    return new Labels(labels, Collections.nCopies(labels.length, ""));
  }

  private Matrix asProbes(Matrix templates) {
    return withExtraAxis(templates, new float[templates.rows()]);
  }

  private Matrix gathered(Matrix templates, Labels labels) {
    float[][] moved = new float[templates.rows()][];
    float[] extra = new float[templates.rows()];
    double scatter = 0;
    var groups = labels.rowsByLabel().values();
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

  @Override
  public Space read(BinaryReader in) {
    return new Fitted(inner.read(in));
  }

  @Override
  public String describe() {
    return inner.describe() + ", each face moved toward its label's mean";
  }

  private final class Fitted implements Space {
    private final Space space;

    Fitted(Space space) {
      this.space = space;
    }

    @Override
    public Matrix project(Samples features) {
      return asProbes(space.project(features));
    }

    @Override
    public Matrix projectTraining(Samples features, int[] labels) {
      return gathered(space.projectTraining(features, labels), unviewed(labels));
    }

    @Override
    public Distance distance() {
      return space.distance();
    }

    @Override
    public int components() {
      return space.components() + (handicap == 0 ? 0 : 1);
    }

    @Override
    public double corroboration(float[] probe, float[] template) {
      return space.corroboration(probe, template);
    }

    @Override
    public Optional<Columns> signatureColumns() {
      return space.signatureColumns();
    }

    @Override
    public double[] eigenvalues() {
      return space.eigenvalues();
    }

    @Override
    public Optional<Subspace> subspace() {
      return space.subspace();
    }

    @Override
    public void write(BinaryWriter out) {
      space.write(out);
    }
  }
}
