package dev.facespace.internal.codec;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;

/** Converts to and from {@code BufferedImage}. Nothing else in reading or warping loads AWT. */
public final class Awt {
  private Awt() {}

  public static Raster toRaster(BufferedImage picture) {
    ColorModel model = picture.getColorModel();
    boolean grey = model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    int width = picture.getWidth();
    Raster raster = Raster.blank(width, picture.getHeight(), grey ? 1 : 3);
    byte[] samples = raster.samples();
    int[] row = new int[width];
    int out = 0;
    for (int y = 0; y < raster.height(); y++) {
      picture.getRGB(0, y, width, 1, row, 0, width);
      for (int x = 0; x < width; x++) {
        int alpha = row[x] >>> 24;
        if (grey) {
          // getRGB takes grey for linear light and brightens it; files do not mean it so.
          float share = picture.getRaster().getSampleFloat(x, y, 0) / whiteOf(model);
          samples[out++] = Raster.overWhite(Math.round(255 * share), alpha);
        } else {
          samples[out++] = Raster.overWhite((row[x] >> 16) & 0xFF, alpha);
          samples[out++] = Raster.overWhite((row[x] >> 8) & 0xFF, alpha);
          samples[out++] = Raster.overWhite(row[x] & 0xFF, alpha);
        }
      }
    }
    return raster;
  }

  private static float whiteOf(ColorModel model) {
    int bits = model.getComponentSize(0);
    return bits > 16 ? 1 : (1 << bits) - 1;
  }

  public static BufferedImage toBufferedImage(Raster raster) {
    int type = raster.channels() == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR;
    BufferedImage picture = new BufferedImage(raster.width(), raster.height(), type);
    picture.getRaster().setDataElements(0, 0, raster.width(), raster.height(), raster.samples());
    return picture;
  }
}
