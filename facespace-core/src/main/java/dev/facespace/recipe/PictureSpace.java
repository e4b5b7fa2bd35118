package dev.facespace.recipe;

import dev.facespace.feature.Pixels;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;
import dev.facespace.linalg.Matrix;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.Optional;

/**
 * A subspace of grey pictures, whose mean, axes and points can all be looked at: eigenfaces, if PCA
 * made it. Immutable and thread-safe.
 *
 * @param size the size at which a point of the subspace is a picture
 */
public record PictureSpace(Subspace subspace, Size size) {
  /** An axis is drawn black and white at this many times its root mean square. */
  private static final double CONTRAST = 3;

  public PictureSpace {
    if (subspace.dimension() != size.area()) {
      throw new IllegalArgumentException(
          "A picture of %s does not have %d pixels.".formatted(size, subspace.dimension()));
    }
  }

  /** The model's own subspace, if it has exactly one and its features are pixels. */
  public static Optional<PictureSpace> of(Model model) {
    return model
        .pictureSize()
        .flatMap(size -> model.subspace().map(s -> new PictureSpace(s, size)));
  }

  /** The same, if PCA made it. */
  public static Optional<PictureSpace> eigenfacesOf(Model model) {
    return of(model)
        .filter(space -> model.recipe().method().textbook().orElse(null) instanceof Pca);
  }

  /**
   * A picture, and the point of the subspace that is nearest to it.
   *
   * @param original the picture in grey, at the subspace's size
   * @param distance the distance from face space, in grey levels
   */
  public record Reconstruction(Image original, Image rebuilt, double distance) {
    /** The root mean square error of a pixel. */
    public double pixelError() {
      return distance / Math.sqrt((double) original.size().area());
    }
  }

  public int components() {
    return subspace.components();
  }

  /** The space of the first axes, or of all if there are no more than that. */
  public PictureSpace truncated(int components) {
    return new PictureSpace(subspace.truncated(components), size);
  }

  public Image mean() {
    return plane(subspace.mean()).toImage();
  }

  /** An axis, counted from 0, with zero as middle grey. */
  public Image axis(int index) {
    Matrix basis = subspace.basis();
    double reach = CONTRAST * Math.sqrt(basis.squaredLength(index) / basis.columns());
    return plane(basis.row(index)).toImage(-reach, reach);
  }

  /** The standard deviation of the training pictures' weights on an axis. */
  public double deviation(int axis) {
    return Math.sqrt(subspace.weightVariances()[axis]);
  }

  /** The picture that has these weights on the first axes, and zero on the others. */
  public Image picture(float[] weights) {
    return plane(subspace.reconstruct(Arrays.copyOf(weights, components()))).toImage();
  }

  /** An aligned crop, moved by so many standard deviations along an axis. */
  public Image moved(Image crop, int axis, double deviations) {
    float[] weights = new float[components()];
    weights[axis] = (float) (deviations * deviation(axis));
    float[] step = subspace.reconstruct(weights);
    float[] mean = subspace.mean();
    float[] pixels = pixels(crop);
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] += step[i] - mean[i];
    }
    return plane(pixels).toImage();
  }

  /** The weights of an aligned crop of any size. */
  public float[] weights(Image crop) {
    return subspace.project(pixels(crop));
  }

  /** Rebuilds an aligned crop of any size from its weights. */
  public Reconstruction reconstruct(Image crop) {
    float[] pixels = pixels(crop);
    return new Reconstruction(
        plane(pixels).toImage(), picture(subspace.project(pixels)), subspace.residual(pixels));
  }

  private float[] pixels(Image crop) {
    return Pixels.of(size).extract(crop);
  }

  private Plane plane(float[] values) {
    return Plane.of(size.width(), size.height(), values);
  }
}
