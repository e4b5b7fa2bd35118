package dev.facespace.internal.threshold;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The k-means centres of a cohort, and their stored form: the count, their mean as floats, and for
 * each centre a step and its differences from the mean as signed bytes.
 */
final class Centres {

  /** A bound on the time, not a fitted value. */
  private static final int ROUNDS = 15;

  private Centres() {}

  /** Lloyd's algorithm from evenly spaced faces. A centre with too few people is left out. */
  static Matrix of(Cohort cohort, int count, int leastPeople) {
    Matrix faces = cohort.signatures();
    Matrix centres =
        faces.selectRows(
            IntStream.range(0, count).map(i -> (int) ((long) i * faces.rows() / count)).toArray());
    for (int round = 1; round <= ROUNDS; round++) {
      List<List<Neighbor>> nearest =
          Index.of(centres, new int[centres.rows()], Distance.EUCLIDEAN).nearest(faces, 1);
      // Dropping the small ones early lets their faces join the others.
      int least = round > ROUNDS / 2 ? leastPeople : 1;
      float[][] means =
          IntStream.range(0, faces.rows())
              .boxed()
              .collect(
                  Collectors.groupingBy(
                      face -> nearest.get(face).get(0).row(), TreeMap::new, Collectors.toList()))
              .values()
              .stream()
              .map(own -> own.stream().mapToInt(face -> face).toArray())
              .filter(
                  own ->
                      Arrays.stream(own).map(face -> cohort.people()[face]).distinct().count()
                          >= least)
              .map(own -> mean(faces.selectRows(own)))
              .toArray(float[][]::new);
      centres = Matrix.of(means);
      if (means.length == 0) {
        break;
      }
    }
    return centres;
  }

  static float[] mean(Matrix rows) {
    float[] mean = new float[rows.columns()];
    for (int row = 0; row < rows.rows(); row++) {
      float[] values = rows.row(row);
      for (int i = 0; i < mean.length; i++) {
        mean[i] += values[i] / rows.rows();
      }
    }
    return mean;
  }

  /** As they will be read back. */
  static Matrix rounded(Matrix centres) {
    BinaryWriter out = new BinaryWriter();
    write(centres, out);
    return read(new BinaryReader(ByteBuffer.wrap(out.toBytes())));
  }

  static void write(Matrix centres, BinaryWriter out) {
    float[] mean = mean(centres);
    out.integer(centres.rows()).matrix(Matrix.of(1, mean.length, mean));
    for (int row = 0; row < centres.rows(); row++) {
      float[] values = centres.row(row);
      double step =
          IntStream.range(0, mean.length)
                  .mapToDouble(i -> Math.abs(values[i] - mean[i]))
                  .reduce(Float.MIN_NORMAL, Math::max)
              / Byte.MAX_VALUE;
      byte[] steps = new byte[mean.length];
      for (int i = 0; i < mean.length; i++) {
        steps[i] = (byte) Math.round((values[i] - mean[i]) / step);
      }
      out.number(step).bytes(steps);
    }
  }

  static Matrix read(BinaryReader in) {
    int count = in.integer();
    float[] mean = in.matrix().row(0);
    float[] values = new float[count * mean.length];
    for (int row = 0; row < count; row++) {
      double step = in.number();
      byte[] steps = in.bytes();
      for (int i = 0; i < mean.length; i++) {
        values[row * mean.length + i] = (float) (mean[i] + step * steps[i]);
      }
    }
    return Matrix.of(count, mean.length, values);
  }
}
