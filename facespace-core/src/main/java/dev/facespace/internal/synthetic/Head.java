package dev.facespace.internal.synthetic;

import java.util.SplittableRandom;

/**
 * One synthetic person, seen from the front: a depth and an albedo at each point. The picture spans
 * −1 to 1 on both axes, with y pointing down and depth toward the viewer. Immutable.
 */
final class Head {
  /** How far the mouth's corners rise, the brows rise and the eyes are open; about 0, 0 and 1. */
  record Expression(double smile, double surprise, double openness) {}

  private static final double CROWN = -0.04;

  private final double width;
  private final double height;
  private final double jaw;
  private final double eyeX;
  private final double eyeY;
  private final double eyeSize;
  private final double iris;
  private final double browGap;
  private final double browWeight;
  private final double browSlant;
  private final double noseY;
  private final double noseWidth;
  private final double noseDepth;
  private final double cheeks;
  private final double mouthY;
  private final double mouthWidth;
  private final double lips;
  private final double skin;
  private final double hair;
  private final double hairline;
  private final double parting;
  private final double hairVolume;
  private final double hairLength;
  private final double shirt;

  Head(SplittableRandom random) {
    width = random.nextDouble(0.55, 0.66);
    height = random.nextDouble(0.8, 0.88);
    jaw = random.nextDouble(0.08, 0.3);
    eyeX = width * random.nextDouble(0.39, 0.47);
    eyeY = random.nextDouble(-0.16, -0.06);
    eyeSize = random.nextDouble(0.105, 0.13);
    iris = random.nextDouble(0.06, 0.3);
    browGap = random.nextDouble(0.13, 0.18);
    browWeight = random.nextDouble(0.018, 0.036);
    browSlant = random.nextDouble(-0.12, 0.15);
    noseY = eyeY + random.nextDouble(0.25, 0.32);
    noseWidth = random.nextDouble(0.085, 0.125);
    noseDepth = random.nextDouble(0.1, 0.16);
    cheeks = random.nextDouble(0.015, 0.055);
    mouthY = noseY + random.nextDouble(0.21, 0.26);
    mouthWidth = random.nextDouble(0.18, 0.25);
    lips = random.nextDouble(0.04, 0.065);
    skin = random.nextDouble(0.58, 0.88);
    hair = random.nextDouble(0.1, 0.36);
    hairline = random.nextDouble(-0.68, -0.5);
    parting = random.nextDouble(-0.35, 0.35);
    hairVolume = random.nextDouble(0.04, 0.13);
    hairLength = random.nextBoolean() ? random.nextDouble(0.4, 0.9) : random.nextDouble(-0.2, 0);
    shirt = random.nextDouble(0.2, 0.6);
  }

  /** Paints the point from back to front. */
  void paint(double x, double y, Expression expression, Paint surface) {
    double mane = oval(x, Math.min(0, y - CROWN), width + hairVolume, height + hairVolume * 0.7);
    double hairy = surface.inside(0.35 * (mane - 1)) * step(hairLength + 0.1, hairLength - 0.1, y);
    double strands = hair * (1 + 0.14 * ripple(7 * (x - parting) / (1.5 + y)));
    surface.cover(hairy, 0.35 * dome(mane), strands);

    double shade = 0.55 + 0.35 * step(height - 0.1, height + 0.2, y);
    double neck = oval(x, 0, 0.56 * width, 1);
    surface.cover(y > 0 ? surface.inside(0.17 * (neck - 1)) : 0, 0.2 * dome(neck), skin * shade);
    double shoulders = oval(x, y - 1.35, 1.15, 0.52);
    double collar = surface.inside(0.15 * (1 - oval(x, y - 0.75, 0.6 * width, 0.3)));
    surface.cover(surface.inside(0.25 * (shoulders - 1)) * collar, 0.3 * dome(shoulders), shirt);

    double ear = oval(Math.abs(x) - width, y - eyeY - 0.14, 0.075, 0.15);
    surface.cover(
        hairLength < 0 ? surface.inside(0.04 * (ear - 1)) : 0, 0.2, skin * (0.65 + 0.2 * ear));

    double below = Math.max(0, y - CROWN) / height;
    double skull = oval(x, y - CROWN, width * (1 - jaw * below * below * 0.6), height);
    double face = surface.inside(0.33 * (skull - 1));
    if (face > 0) {
      double depth = 0.12 + 0.5 * dome(skull);
      surface.cover(face, depth + relief(Math.abs(x), y, expression), skin);
      paintEye(Math.abs(x) - eyeX, y - eyeY, expression, surface);
      paintNoseAndMouth(Math.abs(x), y, expression, surface);
      double side = x / width;
      double fringe = hairline + 0.45 * side * side * side * side + 0.22 * Math.abs(x - parting);
      surface.cover(face * step(fringe + 0.03, fringe - 0.03, y), depth + 0.015, strands);
    }
  }

  /** What the nose, eye sockets, cheeks, lips and chin add to the skull. */
  private double relief(double x, double y, Expression expression) {
    double bridge = y < noseY ? 0.5 : 0.14;
    return noseDepth * bump(x, y - noseY, 1.25 * noseWidth, bridge)
        + 0.035 * bump(x - 0.85 * noseWidth, y - noseY - 0.02, 0.085, 0.085)
        - 0.055 * bump(x - eyeX + 0.02, y - eyeY, 0.27, 0.19)
        + 0.025 * bump(x - eyeX, y - eyeY, 0.15, 0.1)
        + (cheeks + 0.015 * expression.smile()) * bump(x - eyeX - 0.06, y - noseY, 0.27, 0.26)
        + 0.04 * bump(x, y - mouthY, 1.6 * mouthWidth, 0.18)
        + 0.05 * bump(x, y - height + 0.2, 0.28, 0.17);
  }

  /** The point is given from the eye's centre, with x toward the ear. */
  private void paintEye(double x, double y, Expression expression, Paint surface) {
    double along = x / eyeSize;
    double arch = -browGap - 0.025 * expression.surprise() - browSlant * x + 1.5 * x * x;
    double taper = 1 - oval(x - 0.01, 0, 1.45 * eyeSize, 1);
    if (taper > 0) {
      double weight = browWeight * Math.sqrt(taper) * (1 - 0.2 * along);
      surface.tint(0.9 * step(0, 0.3, taper) * surface.inside(Math.abs(y - arch) - weight), hair);
    }
    if (Math.abs(along) < 1 && Math.abs(y) < 0.2) {
      double lid = 0.45 * eyeSize * expression.openness() * (1 - along * along);
      double open = surface.inside(Math.max(-y - lid, y - 0.8 * lid));
      double radius = Math.sqrt(x * x + (y + 0.005) * (y + 0.005));
      surface.tint(open, 0.95);
      surface.tint(open * surface.inside(radius - 0.45 * eyeSize), iris);
      surface.tint(open * surface.inside(radius - 0.2 * eyeSize), 0.03);
      surface.tint(0.9 * surface.inside(Math.abs(y + lid) - 0.009), 0.1);
    }
  }

  private void paintNoseAndMouth(double x, double y, Expression expression, Paint surface) {
    surface.tint(0.6 * bump(x - 0.55 * noseWidth, y - noseY - 0.07, 0.055, 0.035), 0.1);
    double along = x / (mouthWidth * (1 + 0.08 * expression.smile()));
    if (along < 1) {
      double gap = y - mouthY + 0.05 * expression.smile() * (along * along - 0.3);
      double fullness = lips * (1 - along * along) * (gap < 0 ? 0.7 : 1.1);
      double fade = step(1, 0.85, along);
      surface.tint(fade * surface.inside(Math.abs(gap) - fullness), skin * (gap < 0 ? 0.6 : 0.72));
      surface.tint(0.8 * fade * surface.inside(Math.abs(gap) - 0.007), 0.12);
    }
  }

  /** Under 1 inside the ellipse with these half axes. */
  private static double oval(double x, double y, double halfWidth, double halfHeight) {
    return x * x / (halfWidth * halfWidth) + y * y / (halfHeight * halfHeight);
  }

  /** The height of a unit sphere, rounded off so that its slope stays finite at the rim. */
  private static double dome(double oval) {
    return Math.sqrt(Math.max(0, 1.08 - oval));
  }

  /** A smooth hill of height 1 that ends at the ellipse. */
  private static double bump(double x, double y, double halfWidth, double halfHeight) {
    double rest = Math.max(0, 1 - oval(x, y, halfWidth, halfHeight));
    return rest * rest * rest;
  }

  /** Rises smoothly from 0 to 1 between two values. */
  private static double step(double from, double to, double value) {
    double t = Math.max(0, Math.min(1, (value - from) / (to - from)));
    return t * t * (3 - 2 * t);
  }

  /** A triangle wave between −1 and 1, with period 1. */
  private static double ripple(double phase) {
    return 4 * Math.abs(phase - Math.rint(phase)) - 1;
  }

  /** One pixel while it is painted. It starts as a flat wall. */
  static final class Paint {
    private final double pixel;
    double depth;
    double albedo;

    /** For pixels of this width. */
    Paint(double pixel) {
      this.pixel = pixel;
    }

    /** The share of the pixel that a shape covers, when its edge is this far off. */
    double inside(double distance) {
      return Math.max(0, Math.min(1, 0.5 - distance / pixel));
    }

    void cover(double share, double newDepth, double newAlbedo) {
      depth = share > 0.5 ? newDepth : depth;
      tint(share, newAlbedo);
    }

    void tint(double share, double newAlbedo) {
      albedo += share * (newAlbedo - albedo);
    }
  }
}
