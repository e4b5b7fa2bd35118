package dev.facespace.app.report;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.internal.draw.Inscription;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.List;

/** Paints a drawing in light colours, at two pixels to its unit. */
final class Png {
  private static final int SCALE = 2;

  private Png() {}

  static byte[] of(Drawing drawing) {
    BufferedImage picture =
        new BufferedImage(
            SCALE * drawing.width, SCALE * drawing.height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D pen = picture.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    pen.scale(SCALE, SCALE);
    drawing.shapes().forEach(shape -> paint(pen, shape));
    pen.dispose();
    return Image.of(picture).toPng();
  }

  private static void paint(Graphics2D pen, Drawing.Shape shape) {
    if (shape instanceof Drawing.Line line) {
      pen.setColor(colour(line.ink(), 1));
      pen.setStroke(
          new BasicStroke((float) line.width(), BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
      pen.draw(path(line.points()));
    } else if (shape instanceof Drawing.Area area) {
      pen.setColor(colour(area.ink(), area.opacity()));
      pen.fill(path(area.corners()));
    } else if (shape instanceof Drawing.Dot dot) {
      Box box = Box.around(dot.center(), 2 * dot.radius(), 2 * dot.radius());
      pen.setColor(colour(dot.ink(), dot.opacity()));
      pen.fill(new Ellipse2D.Double(box.x(), box.y(), box.width(), box.height()));
    } else if (shape instanceof Drawing.Text text) {
      write(pen, text);
    } else if (shape instanceof Drawing.Picture picture) {
      Box box = picture.box();
      BufferedImage tile = picture.tile().picture().toRgb().toBufferedImage();
      AffineTransform place = AffineTransform.getTranslateInstance(box.x(), box.y());
      place.scale(box.width() / tile.getWidth(), box.height() / tile.getHeight());
      pen.drawImage(tile, place, null);
    } else if (shape instanceof Drawing.Inset inset) {
      pen.translate(inset.corner().x(), inset.corner().y());
      inset.drawing().shapes().forEach(inner -> paint(pen, inner));
      pen.translate(-inset.corner().x(), -inset.corner().y());
    }
  }

  private static void write(Graphics2D pen, Drawing.Text text) {
    int size = SCALE * Drawing.FONT;
    BufferedImage letters = Inscription.of(text.text(), size, text.ink().light);
    int space = size / 3;
    int before =
        switch (text.anchor()) {
          case START -> space;
          case END -> letters.getWidth() - space;
          case MIDDLE, UPRIGHT -> letters.getWidth() / 2;
        };
    AffineTransform place =
        AffineTransform.getTranslateInstance(Math.rint(text.at().x()), Math.rint(text.at().y()));
    place.quadrantRotate(text.anchor() == Drawing.Anchor.UPRIGHT ? -1 : 0);
    place.scale(1.0 / SCALE, 1.0 / SCALE);
    place.translate(-before, Math.rint(-0.65 * size));
    pen.drawImage(letters, place, null);
  }

  private static Color colour(Ink ink, double opacity) {
    return new Color((((int) (255 * opacity)) << 24) | ink.light, true);
  }

  private static Path2D path(List<Point> points) {
    Path2D path = new Path2D.Double();
    path.moveTo(points.get(0).x(), points.get(0).y());
    points.stream().skip(1).forEach(point -> path.lineTo(point.x(), point.y()));
    return path;
  }
}
