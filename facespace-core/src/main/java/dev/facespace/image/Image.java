package dev.facespace.image;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Internal;
import dev.facespace.internal.Require;
import dev.facespace.internal.codec.Awt;
import dev.facespace.internal.codec.Codecs;
import dev.facespace.internal.codec.OpenCv;
import dev.facespace.internal.codec.Orientation;
import dev.facespace.internal.codec.PictureDecoder;
import dev.facespace.internal.codec.Pyramid;
import dev.facespace.internal.codec.Raster;
import dev.facespace.internal.codec.Warp;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * An upright picture in 8-bit grey or RGB. It is immutable and thread-safe, lives on the Java heap,
 * and needs no closing.
 *
 * <p>A large JPEG is decoded at reduced size when it is read, and again in more detail only when a
 * warp, crop or resize needs that. Sizes and positions always refer to the full picture. So shrink
 * or crop first: {@link #pixels}, {@link #toGrey} and the encoders need every pixel.
 */
public final class Image {
  /** Larger pictures are refused from their headers. */
  public static final long MAX_PIXELS = 250_000_000;

  private final Pyramid pyramid;
  private final Affine uprightToStored;
  private final Size size;
  private final int channels;

  @Internal
  public Image(Pyramid pyramid, Size stored, Orientation orientation) {
    this.pyramid = pyramid;
    this.uprightToStored = orientation.storedToUpright(stored).inverse();
    this.size = orientation.upright(stored);
    this.channels = pyramid.channels();
  }

  private Image(Image whole, Affine toWhole, Size size) {
    this.pyramid = whole.pyramid;
    this.uprightToStored = toWhole.then(whole.uprightToStored);
    this.size = size;
    this.channels = whole.channels;
  }

  @Internal
  public Image(Raster raster, Orientation orientation) {
    this(Pyramid.of(raster), new Size(raster.width(), raster.height()), orientation);
  }

  @Internal
  public Image(Raster raster) {
    this(raster, Orientation.UPRIGHT);
  }

  /**
   * Reads any {@link Format}, known by its content. Transparent parts become white, and of an
   * animation or several pages the first is taken.
   *
   * @throws UnreadablePictureException if the file is missing, cut off, too large or not a picture
   */
  public static Image read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return PictureDecoder.read(in, file.toString());
    } catch (IOException e) {
      throw new UnreadablePictureException(
          String.valueOf(FacespaceException.reading(file, e).getMessage()), e);
    }
  }

  /** Reads the stream to its end, and leaves it open. */
  public static Image read(InputStream in) {
    try {
      return PictureDecoder.read(in, "The picture");
    } catch (IOException e) {
      throw new UnreadablePictureException("The picture cannot be read: " + e.getMessage(), e);
    }
  }

  /** Decodes a picture file's contents. */
  public static Image decode(byte[] bytes, String nameForErrors) {
    return PictureDecoder.decode(bytes.clone(), nameForErrors);
  }

  /** A copy, with transparent parts white. */
  public static Image of(BufferedImage picture) {
    return new Image(Awt.toRaster(picture));
  }

  /**
   * A copy of a frame, which starts with its top row at the buffer's position. The buffer may be
   * direct, and is not changed.
   *
   * @param stride the bytes from the start of one row to the start of the next
   */
  public static Image of(ByteBuffer frame, int width, int height, int stride, PixelOrder order) {
    return new Image(order.copy(frame, new Size(width, height), stride));
  }

  /** A copy of rows of pixels, top row first. */
  public static Image grey(int width, int height, byte[] pixels) {
    return copyOf(new Size(width, height), 1, pixels);
  }

  /** A copy of rows of pixels, top row first, each pixel as red, green and blue. */
  public static Image rgb(int width, int height, byte[] pixels) {
    return copyOf(new Size(width, height), 3, pixels);
  }

  private static Image copyOf(Size size, int channels, byte[] pixels) {
    if (pixels.length != size.area() * channels) {
      throw new IllegalArgumentException(
          "A picture of %s needs %s bytes, not %s."
              .formatted(size, size.area() * channels, pixels.length));
    }
    return new Image(new Raster(size.width(), size.height(), channels, pixels.clone()));
  }

  public int width() {
    return size.width();
  }

  public int height() {
    return size.height();
  }

  public Size size() {
    return size;
  }

  /** 1 for grey, 3 for RGB. */
  public int channels() {
    return channels;
  }

  /** A copy of the rows, top row first, with each pixel's channels together. */
  public byte[] pixels() {
    Raster raster = raster();
    Raster copy = Raster.blank(width(), height(), channels);
    System.arraycopy(raster.samples(), 0, copy.samples(), 0, copy.samples().length);
    return copy.samples();
  }

  /** A picture of the same size and channels, with other {@link #pixels}. */
  @Internal
  public Image withPixels(byte[] pixels) {
    return copyOf(size, channels, pixels);
  }

  public Image toGrey() {
    return channels == 1 ? this : new Image(raster().toGrey());
  }

  public Image toRgb() {
    return channels == 3 ? this : new Image(raster().toRgb());
  }

  /** Stretched or shrunk to exactly this size. */
  public Image resize(Size target) {
    if (target.equals(size)) {
      return this;
    }
    double alongX = (double) target.width() / width();
    double alongY = (double) target.height() / height();
    return warp(Affine.scaling(alongX, alongY), target, Border.REPLICATE);
  }

  /** Shrunk, if need be, to fit into this size with its proportions kept. */
  public Image fittedInto(Size bounds) {
    double scale = Math.min((double) bounds.width() / width(), (double) bounds.height() / height());
    return scale >= 1 ? this : resize(rounded(width() * scale, height() * scale));
  }

  /** The box, rounded to whole pixels. Parts beyond the picture are black. */
  public Image crop(Box box) {
    Affine shift = Affine.translation(-Math.rint(box.x()), -Math.rint(box.y()));
    return warp(shift, rounded(box.width(), box.height()));
  }

  private static Size rounded(double width, double height) {
    return new Size((int) Math.max(1, Math.rint(width)), (int) Math.max(1, Math.rint(height)));
  }

  /** With left and right swapped. */
  public Image mirrored() {
    return new Image(OpenCv.mirrored(raster()));
  }

  /** Turned clockwise by so many right angles. This copies no pixels. */
  public Image turned(int quarters) {
    return new Image(
        this, turning(quarters).inverse(), Orientation.ofTurns(quarters).upright(size));
  }

  /** From this picture to the {@link #turned} one. */
  public Affine turning(int quarters) {
    return Orientation.ofTurns(quarters).storedToUpright(size);
  }

  /** Resamples without aliasing. Parts beyond the picture are black. */
  public Image warp(Affine sourceToTarget, Size target) {
    return warp(sourceToTarget, target, Border.BLACK);
  }

  public Image warp(Affine sourceToTarget, Size target, Border border) {
    if (target.area() > MAX_PIXELS) {
      throw new IllegalArgumentException(
          "A picture may have up to " + MAX_PIXELS + " pixels, not " + target + ".");
    }
    return new Image(
        Warp.apply(pyramid, sourceToTarget.inverse().then(uprightToStored), target, border));
  }

  public byte[] toPng() {
    return Codecs.toPng(raster());
  }

  /** With a quality from 1 to 100. */
  public byte[] toJpeg(int quality) {
    Require.within("quality", quality, 1, 100);
    return Codecs.toJpeg(raster(), quality);
  }

  /** Writes PNG or JPEG, as the file's extension says, in place of any file of that name. */
  public void write(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    boolean jpeg = name.endsWith(".jpg") || name.endsWith(".jpeg");
    if (!jpeg && !name.endsWith(".png")) {
      throw new FacespaceException(file + " cannot be written: end its name with .png or .jpg.");
    }
    try {
      Files.write(file, jpeg ? toJpeg(Codecs.KEPT_QUALITY) : toPng());
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }

  /** A copy, of type {@code TYPE_BYTE_GRAY} or {@code TYPE_3BYTE_BGR}. */
  public BufferedImage toBufferedImage() {
    return Awt.toBufferedImage(raster());
  }

  /** Every pixel, upright. The array may be shared. */
  @Internal
  public Raster raster() {
    return Warp.apply(pyramid, uprightToStored, size, Border.REPLICATE);
  }

  @Override
  public String toString() {
    return size + (channels == 1 ? " grey" : " RGB") + " picture";
  }
}
