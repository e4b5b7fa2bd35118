package dev.facespace.internal.threshold;

import dev.facespace.image.Size;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.linalg.Vectors;
import dev.facespace.internal.method.Thumbnails;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Turk and Pentland's first test: is a crop close enough to face space? The space is a small PCA of
 * the training faces' thumbnails, so the test is the same under every recipe.
 *
 * @param limit the largest distance from face space, as a share of the thumbnail's own length
 */
public record FaceTest(Subspace space, double limit) {

  /** Round numbers that keep the test cheap, not fitted values. */
  private static final int COMPONENTS = 20;

  private static final int MOST_FACES = 600;

  /** With fewer faces, none can be spared to learn the limit from. */
  private static final int ENOUGH_FACES = 20;

  /** Faces in other light or poses than the training faces' lie this far out; scenes, further. */
  private static final double LEAST_LIMIT = 0.9;

  /**
   * Fits a space without a third of the faces, and sets the limit so that 98% of those pass.
   *
   * @param faces their thumbnails
   * @param groups for each face, a number that it shares with those that it is held out with
   */
  public static FaceTest fit(List<Sample> faces, IntUnaryOperator groups) {
    Pca pca = Pca.withComponents(COMPONENTS);
    if (faces.size() < ENOUGH_FACES) {
      // An unrelated pattern lies the square root of 2 from one face, and 1 from a mean of many.
      return new FaceTest(pca.fit(Samples.of(faces)), Math.sqrt(1.1 + 1.0 / faces.size()));
    }
    List<Sample> fitted = new ArrayList<>();
    List<Sample> heldOut = new ArrayList<>();
    List<Integer> rows = new ArrayList<>(IntStream.range(0, faces.size()).boxed().toList());
    Collections.shuffle(rows, new Random(1));
    for (int row : rows.subList(0, Math.min(MOST_FACES, rows.size()))) {
      (groups.applyAsInt(row) % 3 == 1 ? heldOut : fitted).add(faces.get(row));
    }
    Subspace space = pca.fit(Samples.of(fitted.isEmpty() ? heldOut : fitted));
    double[] distances =
        heldOut.isEmpty()
            ? new double[0]
            : Arrays.stream(distances(space, heldOut)).filter(Double::isFinite).toArray();
    double learnt = distances.length == 0 ? 0 : StatUtils.percentile(distances, 98);
    return new FaceTest(space, Math.max(LEAST_LIMIT, learnt));
  }

  /** For a model without thumbnails: every picture passes. */
  public static FaceTest none() {
    Sample flat = Thumbnails.of(new byte[1], new Size(1, 1));
    return new FaceTest(
        Pca.withComponents(1).fit(Samples.of(List.of(flat))), Double.POSITIVE_INFINITY);
  }

  /** Infinite for a picture of one shade, which has no pattern at all. */
  public double[] distances(List<Sample> faces) {
    return distances(space, faces);
  }

  private static double[] distances(Subspace space, List<Sample> faces) {
    double[] distances = space.residuals(Samples.of(faces));
    for (int i = 0; i < distances.length; i++) {
      float[] signature = Thumbnails.signature(faces.get(i));
      double squares = Vectors.dot(signature, signature);
      distances[i] = squares == 0 ? Double.POSITIVE_INFINITY : distances[i] / Math.sqrt(squares);
    }
    return distances;
  }

  public void write(BinaryWriter out) {
    out.subspace(space).number(limit);
  }

  public static FaceTest read(BinaryReader in) {
    return new FaceTest(in.subspace(), in.number());
  }
}
