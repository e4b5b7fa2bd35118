package dev.facespace.recipe;

import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turk and Pentland's first test: is a crop close enough to face space? The space is a small PCA of
 * the training faces' thumbnails, so the test is the same under every recipe.
 *
 * @param limit the largest distance from face space, as a share of the thumbnail's own length
 */
record FaceTest(Subspace space, double limit) {
  private static final int COMPONENTS = 20;
  private static final int MOST_FACES = 400;

  static FaceTest fit(List<Appearance> faces) {
    int step = (faces.size() + MOST_FACES - 1) / MOST_FACES;
    List<Appearance> some =
        IntStream.iterate(0, i -> i < faces.size(), i -> i + step).mapToObj(faces::get).toList();
    return new FaceTest(Pca.withComponents(COMPONENTS).fit(thumbnails(some)), 1);
  }

  double[] distances(List<Appearance> faces) {
    double[] distances = space.residuals(thumbnails(faces));
    for (int i = 0; i < distances.length; i++) {
      double squares = 0;
      for (float value : Thumbnails.signature(faces.get(i).thumbnail())) {
        squares += value * value;
      }
      distances[i] = squares == 0 ? Double.MAX_VALUE : distances[i] / Math.sqrt(squares);
    }
    return distances;
  }

  private static Samples thumbnails(List<Appearance> faces) {
    return Samples.of(faces.stream().map(Appearance::thumbnail).toList());
  }

  void write(Encoder out) {
    out.subspace(space).number(limit);
  }

  static FaceTest read(Decoder in) {
    return new FaceTest(in.subspace(), in.number());
  }
}
