package dev.facespace.internal.media;

import static org.bytedeco.ffmpeg.avutil.AVFrame.AV_FRAME_FLAG_INTERLACED;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_PRI_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_TRC_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;
import static org.bytedeco.ffmpeg.global.swscale.sws_alloc_context;
import static org.bytedeco.ffmpeg.global.swscale.sws_free_context;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale_frame;
import static org.bytedeco.ffmpeg.global.swscale.sws_test_colorspace;
import static org.bytedeco.ffmpeg.global.swscale.sws_test_primaries;
import static org.bytedeco.ffmpeg.global.swscale.sws_test_transfer;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;

/** Converts between FFmpeg's frames and pictures. Not thread-safe. */
public final class Converter implements AutoCloseable {
  private static final int AS_INPUT = 0;
  private static final int AS_OUTPUT = 1;

  private final SwsContext scaler = sws_alloc_context();
  private final AVFrame rgb = av_frame_alloc();
  private byte[] pixels = {};

  /** The frame at this size, or empty if FFmpeg cannot convert its colours. */
  public Optional<Image> toImage(AVFrame frame, Size size) {
    frame.flags(frame.flags() & ~AV_FRAME_FLAG_INTERLACED);
    ByteBuffer rows = rows(size);
    dropUnknownTags(frame);
    rgb.color_primaries(frame.color_primaries()).color_trc(frame.color_trc());
    if (sws_scale_frame(scaler, rgb, frame) < 0) {
      return Optional.empty();
    }
    int length = 3 * size.width();
    if (pixels.length != length * size.height()) {
      pixels = new byte[length * size.height()];
    }
    for (int y = 0, stride = rgb.linesize(0); y < size.height(); y++) {
      rows.get(y * stride, pixels, y * length, length);
    }
    return Optional.of(Image.rgb(size.width(), size.height(), pixels));
  }

  /** FFmpeg refuses a frame with a tag that it cannot apply, though the picture is sound. */
  private static void dropUnknownTags(AVFrame frame) {
    if (sws_test_primaries(frame.color_primaries(), AS_OUTPUT) == 0) {
      frame.color_primaries(AVCOL_PRI_UNSPECIFIED);
    }
    if (sws_test_transfer(frame.color_trc(), AS_OUTPUT) == 0) {
      frame.color_trc(AVCOL_TRC_UNSPECIFIED);
    }
    if (sws_test_colorspace(frame.colorspace(), AS_INPUT) == 0) {
      frame.colorspace(AVCOL_SPC_UNSPECIFIED);
    }
  }

  /** Fills a frame whose size and format are set, and returns FFmpeg's status. */
  public int toFrame(Image picture, AVFrame frame) {
    byte[] source = picture.toRgb().pixels();
    ByteBuffer rows = rows(picture.size());
    int length = 3 * picture.width();
    for (int y = 0, stride = rgb.linesize(0); y < picture.height(); y++) {
      rows.put(y * stride, source, y * length, length);
    }
    return sws_scale_frame(scaler, frame, rgb);
  }

  private ByteBuffer rows(Size size) {
    if (rgb.width() != size.width() || rgb.height() != size.height()) {
      av_frame_unref(rgb);
      rgb.format(AV_PIX_FMT_RGB24).width(size.width()).height(size.height());
      if (av_frame_get_buffer(rgb, 0) < 0) {
        throw new OutOfMemoryError("A frame of " + size);
      }
    }
    return rgb.data(0).capacity((long) rgb.linesize(0) * size.height()).asByteBuffer();
  }

  @Override
  public void close() {
    av_frame_free(rgb);
    sws_free_context(scaler);
  }
}
