package dev.facespace.internal.threshold;

import dev.facespace.internal.Parallel;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How crowded face space is at each place. A network packs some kinds of face closely, such as
 * small children's and blurred or masked ones, so the same distance says less there than elsewhere.
 *
 * <p>A face's <em>room</em> is its mean cosine distance to its nearest in a cohort of other people,
 * as a share of a typical face's. Dividing a distance by the two faces' rooms is cohort
 * normalisation. The cohort is not kept: the room is predicted, by ridge regression, from the
 * distances to the cohort's k-means centres, each of which is the mean of many people. Immutable
 * and thread-safe. The constants were chosen by the measurements of {@code docs/strangers.md}.
 *
 * @param coefficients for the logarithm of the room, the constant last
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Crowding(Matrix centres, double[] coefficients) {
  /** Every face has a room of 1. */
  public static final Crowding EVEN = new Crowding(Matrix.of(0, 0, new float[0]), new double[] {0});

  private static final int NEIGHBORS = 10;

  /** A centre of fewer people would describe them, rather than a kind of face. */
  private static final int LEAST_PEOPLE = 8;

  /** The regression reads the distances to so many nearest centres. */
  private static final int NEAREST = 6;

  /**
   * It also reads which centres are near: one twice as far as the nearest counts 2^-this as much.
   */
  private static final double SHARPNESS = 10;

  /** The percentile of a cohort's rooms that counts as 1. A cohort is mostly hard cases. */
  private static final double TYPICAL = 80;

  private static final double RIDGE = 0.05;

  /** Faces that share one matrix product. */
  private static final int BATCH = 1024;

  /** Rounding may bring a distance to 0. */
  private static final double LEAST_DISTANCE = 1e-6;

  /** Fits up to so many centres to a cohort. It is {@link #EVEN} if the people are too few. */
  public static Crowding fit(Cohort cohort, int mostCentres) {
    int count = Math.min(mostCentres, cohort.peopleCount() / LEAST_PEOPLE);
    if (count < 2) {
      return EVEN;
    }
    Matrix faces = cohort.signatures();
    Matrix centres = Centres.rounded(Centres.of(cohort, count, LEAST_PEOPLE));
    if (centres.rows() == 0) {
      return EVEN;
    }
    double[] logRooms = logRooms(cohort);
    double typical = StatUtils.percentile(logRooms, TYPICAL);
    Arrays.setAll(logRooms, i -> logRooms[i] - typical);
    RealMatrix inputs = MatrixUtils.createRealMatrix(inputs(centres, faces));
    RealMatrix normal =
        inputs
            .transpose()
            .multiply(inputs)
            .add(
                MatrixUtils.createRealIdentityMatrix(inputs.getColumnDimension())
                    .scalarMultiply(RIDGE));
    double[] coefficients =
        new CholeskyDecomposition(normal)
            .getSolver()
            .solve(new ArrayRealVector(inputs.preMultiply(logRooms)))
            .toArray();
    return new Crowding(centres, coefficients);
  }

  private static double[] logRooms(Cohort cohort) {
    List<List<Neighbor>> nearest =
        Index.of(cohort.signatures(), cohort.people(), Distance.COSINE)
            .nearestLabels(cohort.signatures(), NEIGHBORS + 1);
    // The nearest person is the face's own.
    return nearest.stream()
        .mapToDouble(
            found ->
                Math.log(
                    LEAST_DISTANCE
                        + found.stream()
                            .skip(1)
                            .mapToDouble(Neighbor::distance)
                            .average()
                            .orElseThrow()))
        .toArray();
  }

  private static double[][] inputs(Matrix centres, Matrix faces) {
    Matrix products = faces.timesTransposed(centres);
    double[][] inputs = new double[faces.rows()][];
    Arrays.setAll(inputs, face -> inputs(products.row(face)));
    return inputs;
  }

  /** One less the product with a centre is the mean cosine distance to that centre's faces. */
  private static double[] inputs(float[] products) {
    int nearest = Math.min(NEAREST, products.length);
    double[] inputs = new double[products.length + nearest + 1];
    float[] sorted = products.clone();
    Arrays.sort(sorted);
    for (int i = 0; i < nearest; i++) {
      inputs[products.length + i] = Math.log(distance(sorted[sorted.length - 1 - i]));
    }
    double total = 0;
    for (int i = 0; i < products.length; i++) {
      inputs[i] = Math.pow(distance(sorted[sorted.length - 1]) / distance(products[i]), SHARPNESS);
      total += inputs[i];
    }
    for (int i = 0; i < products.length; i++) {
      inputs[i] /= total;
    }
    inputs[inputs.length - 1] = 1;
    return inputs;
  }

  private static double distance(float product) {
    return Math.max(LEAST_DISTANCE, 1 - product);
  }

  /** The room of each signature: 1 for a typical adult, and about a half for a toddler. */
  public double[] rooms(Matrix signatures) {
    double[] rooms = new double[signatures.rows()];
    if (centres.rows() == 0 || rooms.length == 0) {
      Arrays.fill(rooms, 1);
      return rooms;
    }
    Parallel.forEach(
        (rooms.length + BATCH - 1) / BATCH,
        batch -> {
          int from = batch * BATCH;
          double[][] inputs =
              inputs(centres, signatures.rows(from, Math.min(rooms.length, from + BATCH)));
          for (int face = 0; face < inputs.length; face++) {
            double log = 0;
            for (int i = 0; i < coefficients.length; i++) {
              log += coefficients[i] * inputs[face][i];
            }
            rooms[from + face] = Math.exp(log);
          }
        });
    return rooms;
  }

  /** For each signature, how it divides among the centres. The shares add up to 1. */
  public Matrix memberships(Matrix signatures) {
    double[][] inputs = inputs(centres, signatures);
    float[] shares = new float[inputs.length * centres.rows()];
    for (int i = 0; i < shares.length; i++) {
      shares[i] = (float) inputs[i / centres.rows()][i % centres.rows()];
    }
    return Matrix.of(inputs.length, centres.rows(), shares);
  }

  void write(BinaryWriter out) {
    Centres.write(centres, out);
    out.numbers(coefficients);
  }

  static Crowding read(BinaryReader in) {
    return new Crowding(Centres.read(in), in.numbers());
  }
}
