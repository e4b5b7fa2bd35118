package dev.facespace.bench;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Poor copies of a photo, each of many strengths and shapes. */
final class Degradations {
  private static final List<Color> CLOTHS =
      List.of(
          new Color(150, 200, 230),
          new Color(110, 170, 215),
          new Color(190, 215, 235),
          new Color(235, 235, 235),
          new Color(25, 25, 25),
          new Color(128, 128, 128));

  private Degradations() {}

  /** With from 7 to 30 pixels left across the face: enlarged from a small copy, or out of focus. */
  static Image blurred(Image photo, Face face, Random random) {
    double scale = Math.min(1, 7 * Math.pow(30.0 / 7, random.nextDouble()) / face.side());
    Image poor =
        random.nextInt(3) == 0
            ? photo.resize(scaled(photo, scale)).resize(photo.size())
            : defocused(photo, 0.6 / scale);
    return Image.decode(poor.toJpeg(random.nextInt(70, 99)), "A poor copy");
  }

  private static Image defocused(Image photo, double deviation) {
    byte[] pixels = photo.pixels();
    int channels = photo.channels();
    for (int channel = 0; channel < channels; channel++) {
      float[] values = new float[pixels.length / channels];
      for (int i = 0; i < values.length; i++) {
        values[i] = Byte.toUnsignedInt(pixels[i * channels + channel]);
      }
      values = Plane.of(photo.width(), photo.height(), values).blurred(deviation).values();
      for (int i = 0; i < values.length; i++) {
        pixels[i * channels + channel] = (byte) Math.round(values[i]);
      }
    }
    return channels == 1
        ? Image.grey(photo.width(), photo.height(), pixels)
        : Image.rgb(photo.width(), photo.height(), pixels);
  }

  private static Size scaled(Image photo, double scale) {
    return new Size(
        (int) Math.max(1, photo.width() * scale), (int) Math.max(1, photo.height() * scale));
  }

  /** With a mask over the nose and the mouth. */
  static Image masked(Image photo, Face face, Random random) {
    return painted(
        photo,
        face,
        pen -> {
          double top = random.nextDouble(0.2, 0.65);
          double edge = top + (random.nextInt(3) == 0 ? 0 : random.nextDouble(0.3));
          double half = random.nextDouble(0.85, 1.2);
          double chin = random.nextDouble(1.7, 2.1);
          Path2D cloth = new Path2D.Double();
          cloth.moveTo(-half, edge);
          cloth.quadTo(0, 2 * top - edge, half, edge);
          double round = random.nextDouble(0.4, 1);
          cloth.curveTo(half, chin, half * round, chin, 0, chin);
          cloth.curveTo(-half * round, chin, -half, chin, -half, edge);
          Color color =
              random.nextInt(5) == 0
                  ? new Color(random.nextInt(1 << 24))
                  : CLOTHS.get(random.nextInt(CLOTHS.size()));
          pen.setColor(color);
          pen.fill(random.nextInt(5) == 0 ? cloth.getBounds2D() : cloth);
          if (random.nextBoolean()) {
            pen.clip(cloth);
            pen.setColor(color.darker());
            pen.setStroke(new BasicStroke(0.03f));
            for (int pleat = 1; pleat <= 3; pleat++) {
              pen.draw(new Line2D.Double(-half, edge + 0.3 * pleat, half, edge + 0.3 * pleat));
            }
          }
        });
  }

  static Image inSunglasses(Image photo, Face face, Random random) {
    return painted(
        photo,
        face,
        pen -> {
          double width = random.nextDouble(0.75, 0.95);
          double height = random.nextDouble(0.45, 0.75);
          pen.setColor(new Color(15, 15, 15, random.nextInt(220, 256)));
          pen.fill(new Rectangle2D.Double(-1, -0.12, 2, 0.07));
          for (double eye : new double[] {-0.5, 0.5}) {
            pen.fill(new Ellipse2D.Double(eye - width / 2, 0.05 - height / 2, width, height));
          }
        });
  }

  /** The pen measures in eye spans, right and down from between the eyes. */
  private static Image painted(Image photo, Face face, Consumer<Graphics2D> painter) {
    Affine m =
        Affine.translation(0.5, 0)
            .then(new Framing(new Size(1, 1), 1, 0).transform(face).inverse());
    BufferedImage canvas = photo.toRgb().toBufferedImage();
    Graphics2D pen = canvas.createGraphics();
    pen.transform(new AffineTransform(m.a(), m.c(), m.b(), m.d(), m.tx(), m.ty()));
    painter.accept(pen);
    pen.dispose();
    return photo.channels() == 1 ? Image.of(canvas).toGrey() : Image.of(canvas);
  }
}
