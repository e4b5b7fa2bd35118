package dev.facespace.internal.codec;

import static org.bytedeco.opencv.global.opencv_imgproc.FONT_HERSHEY_SIMPLEX;
import static org.bytedeco.opencv.global.opencv_imgproc.LINE_AA;
import static org.bytedeco.opencv.global.opencv_imgproc.getTextSize;
import static org.bytedeco.opencv.global.opencv_imgproc.putText;

import java.awt.AWTError;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.image.BufferedImage;
import java.text.Normalizer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

/**
 * Sets one line of text as a grey mask, in the system's fonts. A server that has none gets OpenCV's
 * built-in strokes, in which accents are dropped and other scripts become question marks.
 */
public final class Lettering {
  private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);
  private static final boolean HAS_FONTS = hasFonts();

  private Lettering() {}

  /** With letters of about this height in pixels, and an ellipsis if it would be too wide. */
  public static Raster of(String text, int height, int widest) {
    int[] letters = text.replaceAll("\\p{Cc}", " ").codePoints().limit(300).toArray();
    Raster mask = set(new String(letters, 0, letters.length), height);
    for (int kept = letters.length; mask.width() > widest && kept > 1; ) {
      kept = Math.max(1, kept * widest / mask.width());
      mask = set(new String(letters, 0, kept) + "...", height);
    }
    return mask;
  }

  private static Raster set(String text, int height) {
    String padded = " " + text + " ";
    return HAS_FONTS ? inFont(padded, height) : inStrokes(padded, height);
  }

  private static boolean hasFonts() {
    try {
      return inFont("a", 12).width() > 1;
    } catch (RuntimeException | LinkageError | InternalError | AWTError e) {
      // Which of these comes depends on whether the fonts, their library or a display is missing.
      return false;
    }
  }

  private static Raster inFont(String text, int height) {
    TextLayout layout = new TextLayout(text, new Font(Font.SANS_SERIF, Font.PLAIN, height), SMOOTH);
    int width = 1 + (int) layout.getAdvance();
    BufferedImage mask = new BufferedImage(width, lineHeight(height), BufferedImage.TYPE_BYTE_GRAY);
    Graphics2D graphics = mask.createGraphics();
    layout.draw(graphics, 0, height);
    graphics.dispose();
    return Awt.toRaster(mask);
  }

  private static Raster inStrokes(String text, int height) {
    String ascii =
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .replaceAll("\\P{ASCII}", "?");
    double scale = height / 30.0;
    int stroke = Math.max(1, height / 14);
    OpenCv.CODE.load();
    try (var extent = getTextSize(ascii, FONT_HERSHEY_SIMPLEX, scale, stroke, new int[1]);
        Mat mask = OpenCv.toMat(Raster.blank(extent.width(), lineHeight(height), 1));
        var origin = new org.bytedeco.opencv.opencv_core.Point(0, height);
        Scalar ink = new Scalar(255.0)) {
      putText(mask, ascii, origin, FONT_HERSHEY_SIMPLEX, scale, ink, stroke, LINE_AA, false);
      return OpenCv.toRaster(mask);
    }
  }

  private static int lineHeight(int height) {
    return height * 4 / 3;
  }
}
