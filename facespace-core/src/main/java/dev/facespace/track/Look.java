package dev.facespace.track;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;

/** A face in one frame, with what can be told of it without a network. Immutable. */
final class Look {
  private static final int SIDE = 24;
  private static final Framing GLIMPSE = Framing.EMBEDDING.withSize(new Size(SIDE, SIDE));

  /** A face wider than this, in pixels, is recognised no better. */
  private static final double AMPLE_WIDTH = 80;

  /** Two looks that correlate less than this may be at different people. */
  private static final double STEADY = 0.8;

  final double seconds;
  final Image frame;
  final Face face;

  /** The aligned face's grey pixels, centred and of unit length. */
  private final double[] glimpse = new double[SIDE * SIDE];

  Look(double seconds, Image frame, Face face) {
    this.seconds = seconds;
    this.frame = frame;
    this.face = face;
    byte[] grey = GLIMPSE.crop(frame, face).toGrey().pixels();
    double mean = 0;
    for (byte pixel : grey) {
      mean += (pixel & 0xFF) / (double) grey.length;
    }
    for (int i = 0; i < grey.length; i++) {
      glimpse[i] = (grey[i] & 0xFF) - mean;
    }
    double length = Math.max(1, Math.sqrt(correlation(this)));
    for (int i = 0; i < grey.length; i++) {
      glimpse[i] /= length;
    }
  }

  Box box() {
    return face.box();
  }

  double correlation(Look other) {
    double sum = 0;
    for (int i = 0; i < glimpse.length; i++) {
      sum += glimpse[i] * other.glimpse[i];
    }
    return sum;
  }

  /** Whether the pixels changed as little as one face's do from frame to frame. */
  boolean resembles(Look other) {
    return correlation(other) >= STEADY;
  }

  /**
   * From 0 to 1: high for a large, frontal, whole and certain face. It owes nothing to any gallery,
   * so choosing looks by it gives a stranger no extra tries.
   */
  double quality() {
    Box box = box();
    double longer = Math.max(box.width(), box.height());
    double whole = Math.min(box.width(), box.height()) / Math.max(1, longer);
    return face.confidence() * Math.min(1, longer / AMPLE_WIDTH) * whole * whole * frontal();
  }

  /** In a turned head the nose leaves the middle of the eyes. */
  private double frontal() {
    if (face.landmarks().isEmpty()) {
      return 1;
    }
    Affine upright = GLIMPSE.transform(face);
    double[] across = face.landmarks().stream().mapToDouble(p -> upright.apply(p).x()).toArray();
    double right = across[0];
    double left = across[1];
    double nose = across[2];
    double turn = (2 * nose - right - left) / Math.max(1, left - right);
    return 1 / (1 + 4 * turn * turn);
  }
}
