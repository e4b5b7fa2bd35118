package dev.facespace.internal.draw;

import dev.facespace.image.Image;

/** Shows where two pictures differ. */
public final class Difference {
  /** A difference of this many grey levels is drawn in full colour. */
  private static final double STRONG = 100;

  private Difference() {}

  /** The first picture, dimmed, glowing orange where the second differs at the same size. */
  public static Image between(Image picture, Image other) {
    byte[] own = picture.toGrey().pixels();
    byte[] theirs = other.resize(picture.size()).toGrey().pixels();
    byte[] shown = new byte[3 * own.length];
    for (int i = 0; i < own.length; i++) {
      int grey = own[i] & 0xFF;
      double glow = Math.min(1, Math.abs(grey - (theirs[i] & 0xFF)) / STRONG);
      for (int channel = 0; channel < 3; channel++) {
        int orange = (Canvas.ORANGE >> (16 - 8 * channel)) & 0xFF;
        shown[3 * i + channel] = (byte) Math.round((1 - glow) * grey / 3 + glow * orange);
      }
    }
    return Image.rgb(picture.width(), picture.height(), shown);
  }
}
