package dev.facespace.detect;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;

/** A picture that a test puts together from others. */
final class Scene {
  private final BufferedImage canvas;

  Scene(Image background) {
    canvas = background.toRgb().toBufferedImage();
  }

  static Image flat(int width, int height, int level) {
    return Image.grey(1, 1, new byte[] {(byte) level}).resize(new Size(width, height));
  }

  /** Draws a picture at this width, and returns its place. */
  Box paste(Image picture, int x, int y, int width) {
    int height = width * picture.height() / picture.width();
    Graphics2D pen = canvas.createGraphics();
    pen.drawImage(picture.resize(new Size(width, height)).toRgb().toBufferedImage(), x, y, null);
    pen.dispose();
    return new Box(x, y, width, height);
  }

  Image image() {
    return Image.of(canvas);
  }
}
