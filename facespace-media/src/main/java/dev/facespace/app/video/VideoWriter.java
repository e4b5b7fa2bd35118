package dev.facespace.app.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_GLOBAL_HEADER;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_guess_format;
import static org.bytedeco.ffmpeg.global.avformat.av_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_closep;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_BT709;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.media.Codec;
import dev.facespace.internal.media.Ffmpeg;
import dev.facespace.internal.platform.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/**
 * Writes timed pictures as H.264 to a new file that only its owner can read. The first picture sets
 * the size, and with no picture no file is left. Not thread-safe.
 */
public final class VideoWriter implements AutoCloseable {
  private static final Map<String, String> CONTAINERS =
      Map.of("mp4", "mp4", "m4v", "mp4", "mov", "mov", "mkv", "matroska");

  private static final int TICKS = 1000;
  private static final int USUAL_RATE = 30;
  private static final double BITS_PER_PIXEL = 0.2;
  private static final double LONGEST_SIDE = 1920;

  /** The encoder refuses a side below this. */
  private static final int SHORTEST_SIDE = 16;

  private final Path file;
  private final AVFormatContext container = avformat_alloc_context();
  private final AVIOContext output = new AVIOContext(null);
  private final Codec codec = new Codec(avcodec_find_encoder_by_name("libopenh264"));
  private final AVCodecContext encoder = codec.context();
  private boolean begun;
  private long lastTick = -1;
  private long lastLength = TICKS / USUAL_RATE;

  private VideoWriter(Path file, String format) {
    this.file = file;
    container.oformat(av_guess_format(format, null, null));
  }

  /**
   * Makes the file, which ends in {@code .mp4}, {@code .mov} or {@code .mkv}.
   *
   * @throws FacespaceException if it exists, or cannot be made
   */
  public static VideoWriter create(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    String format = CONTAINERS.get(name.substring(name.lastIndexOf('.') + 1));
    if (format == null) {
      throw new FacespaceException(
          file + " cannot be written: end its name with .mp4, .mov or .mkv.");
    }
    Ffmpeg.load();
    try {
      PrivateFiles.create(file, new byte[0]);
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
    return new VideoWriter(file, format);
  }

  /** Adds a picture that is shown from this time on. */
  public void write(double seconds, Image picture) {
    if (!begun) {
      begin(picture.size());
    }
    long tick = Math.max(lastTick + 1, Math.round(seconds * TICKS));
    lastLength = lastTick < 0 ? lastLength : tick - lastTick;
    lastTick = tick;
    AVFrame frame = codec.frame();
    av_frame_unref(frame);
    frame.format(encoder.pix_fmt()).width(encoder.width()).height(encoder.height());
    frame.colorspace(encoder.colorspace()).color_range(encoder.color_range());
    check(codec.converter().toFrame(picture, frame));
    encode(frame.pts(tick));
  }

  private void begin(Size size) {
    double scale = Math.min(1, LONGEST_SIDE / Math.max(size.width(), size.height()));
    encoder.width(even(scale * size.width())).height(even(scale * size.height()));
    encoder.pix_fmt(AV_PIX_FMT_YUV420P).colorspace(AVCOL_SPC_BT709).color_range(AVCOL_RANGE_MPEG);
    encoder.time_base().num(1).den(TICKS);
    encoder.framerate().num(USUAL_RATE).den(1);
    encoder.bit_rate((long) (BITS_PER_PIXEL * USUAL_RATE * encoder.width() * encoder.height()));
    encoder.gop_size(USUAL_RATE).flags(encoder.flags() | AV_CODEC_FLAG_GLOBAL_HEADER);
    check(avcodec_open2(encoder, null, (AVDictionary) null));
    check(
        avcodec_parameters_from_context(avformat_new_stream(container, null).codecpar(), encoder));
    check(avio_open(output, Ffmpeg.address(file), AVIO_FLAG_WRITE));
    container.pb(output);
    // Such an MP4 file can be played even if its writer is killed.
    Map<String, String> options = Map.of("movflags", "+hybrid_fragmented+frag_keyframe");
    check(Ffmpeg.with(options, all -> avformat_write_header(container, all)));
    begun = true;
  }

  private static int even(double side) {
    return Math.max(SHORTEST_SIDE, 2 * (int) (side / 2));
  }

  /** No frame means that there are no more. */
  private void encode(@Nullable AVFrame next) {
    check(avcodec_send_frame(encoder, next));
    AVPacket packet = codec.packet();
    while (avcodec_receive_packet(encoder, packet) >= 0) {
      packet.duration(lastLength);
      av_packet_rescale_ts(packet, encoder.time_base(), container.streams(0).time_base());
      check(av_write_frame(container, packet));
    }
  }

  private void check(int status) {
    if (status < 0) {
      throw FacespaceException.writing(file, new IOException(Ffmpeg.explain(status)));
    }
  }

  @Override
  public void close() {
    try {
      if (begun) {
        encode(null);
        check(av_write_trailer(container));
      } else {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    } finally {
      codec.close();
      avio_closep(output);
      avformat_free_context(container);
    }
  }
}
