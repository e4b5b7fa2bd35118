package dev.facespace.bench;

import dev.facespace.album.Album;
import dev.facespace.album.Group;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.store.Tables;
import dev.facespace.linalg.Matrix;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Made-up people, who vary among and within themselves as a real album's groups do. */
final class Population {
  private final Random random = new Random(1);
  private final Subspace among;
  private final Subspace within;

  Population(Gallery gallery) {
    List<float[]> means = new ArrayList<>();
    List<float[]> offsets = new ArrayList<>();
    for (Group group : Album.in(gallery).groups()) {
      Matrix own = gallery.store().read(tables -> signatures(tables, group));
      float[] mean = new float[own.columns()];
      IntStream.range(0, own.rows()).forEach(i -> add(mean, own.row(i), 1f / own.rows()));
      IntStream.range(0, own.rows()).forEach(i -> offsets.add(add(own.row(i), mean, -1)));
      means.add(mean);
    }
    among = Pca.keepingVariance(0.999).fit(means.toArray(float[][]::new));
    within = Pca.keepingVariance(0.999).fit(offsets.toArray(float[][]::new));
  }

  private static Matrix signatures(Tables tables, Group group) {
    return Matrix.stack(
        group.faces().stream().flatMap(f -> tables.faces().signature(f.id()).stream()).toList());
  }

  /** One person's faces after another's. The k-th, counted from 1, has so many. */
  Matrix draw(int count, IntUnaryOperator faces) {
    List<float[]> rows = new ArrayList<>();
    for (int k = 1; rows.size() < count; k++) {
      float[] person = sample(among);
      for (int left = faces.applyAsInt(k); left > 0 && rows.size() < count; left--) {
        rows.add(add(sample(within), person, 1));
      }
    }
    return Matrix.of(rows.toArray(float[][]::new)).withUnitRows();
  }

  private float[] sample(Subspace space) {
    double[] variances = space.eigenvalues();
    float[] weights = new float[variances.length];
    for (int k = 0; k < weights.length; k++) {
      weights[k] = (float) (Math.sqrt(variances[k]) * random.nextGaussian());
    }
    return space.reconstruct(weights);
  }

  private static float[] add(float[] sum, float[] term, float factor) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += factor * term[j];
    }
    return sum;
  }
}
