package dev.facespace.app.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_clone;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avformat.AV_STREAM_GROUP_PARAMS_TILE_GRID;
import static org.bytedeco.ffmpeg.global.avformat.av_find_input_format;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avformat.avio_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avio_context_free;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_free;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_mallocz;
import static org.bytedeco.ffmpeg.global.swscale.sws_alloc_context;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale_frame;

import dev.facespace.image.Format;
import dev.facespace.image.Image;
import dev.facespace.image.UnreadablePicture;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avformat.AVStreamGroup;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.BytePointer;

/**
 * An AVIF or HEIC file in memory, as FFmpeg sees it: a stream for each coded picture or tile, and a
 * group for each grid of tiles. Not thread-safe; what it hands out is valid until it is closed.
 */
final class HeifFile implements AutoCloseable {
  static {
    av_log_set_level(AV_LOG_QUIET);
  }

  private final Format format;
  private final AVIOContext input;
  private final AVFormatContext container = avformat_alloc_context();
  private final SwsContext converter = sws_alloc_context();
  private final Map<Integer, AVPacket> firstPackets = new HashMap<>();

  HeifFile(byte[] file) {
    format = Format.of(file).orElse(Format.HEIC);
    // With no function to read more, FFmpeg takes its buffer for the whole file.
    BytePointer buffer =
        new BytePointer(av_mallocz(file.length + (long) AV_INPUT_BUFFER_PADDING_SIZE));
    input = avio_alloc_context(buffer.put(file), file.length, 0, null, null, null, null);
    container.pb(input);
    if (avformat_open_input(container, "", av_find_input_format("mov"), (AVDictionary) null) < 0) {
      close();
      throw UnreadablePicture.damaged(format);
    }
    AVPacket packet = av_packet_alloc();
    while (firstPackets.size() < container.nb_streams() && av_read_frame(container, packet) >= 0) {
      firstPackets.computeIfAbsent(packet.stream_index(), stream -> av_packet_clone(packet));
      av_packet_unref(packet);
    }
    av_packet_free(packet);
  }

  /** The grid that the file marks as its main picture, if that is tiled. */
  Optional<AVStreamGroup> mainGrid() {
    return IntStream.range(0, container.nb_stream_groups())
        .mapToObj(container::stream_groups)
        .filter(group -> group.type() == AV_STREAM_GROUP_PARAMS_TILE_GRID)
        .filter(group -> (group.disposition() & AV_DISPOSITION_DEFAULT) != 0)
        .findFirst();
  }

  AVStream mainStream() {
    return IntStream.range(0, container.nb_streams())
        .mapToObj(container::streams)
        .filter(stream -> (stream.disposition() & AV_DISPOSITION_DEFAULT) != 0)
        .findFirst()
        .orElseThrow(() -> UnreadablePicture.damaged(format));
  }

  /** The stream's first picture, as it is stored. */
  Image decode(AVStream stream) {
    UnreadablePicture.checkSize(stream.codecpar().width(), stream.codecpar().height());
    AVPacket packet = firstPackets.get(stream.index());
    if (packet == null || firstPackets.values().stream().anyMatch(HeifFile::isShort)) {
      throw UnreadablePicture.cutOff();
    }
    AVCodec codec = avcodec_find_decoder(stream.codecpar().codec_id());
    AVCodecContext decoder = avcodec_alloc_context3(codec);
    AVFrame frame = av_frame_alloc();
    AVFrame rgb = av_frame_alloc();
    try {
      check(avcodec_parameters_to_context(decoder, stream.codecpar()));
      decoder.thread_count(1).max_pixels(Image.MAX_PIXELS);
      check(avcodec_open2(decoder, codec, (AVDictionary) null));
      check(avcodec_send_packet(decoder, packet));
      check(avcodec_send_packet(decoder, null));
      check(avcodec_receive_frame(decoder, frame));
      rgb.format(AV_PIX_FMT_RGB24).width(frame.width()).height(frame.height());
      check(sws_scale_frame(converter, rgb, frame));
      return toImage(rgb);
    } finally {
      av_frame_free(rgb);
      av_frame_free(frame);
      avcodec_free_context(decoder);
    }
  }

  private static boolean isShort(AVPacket packet) {
    return (packet.flags() & AV_PKT_FLAG_CORRUPT) != 0;
  }

  private static Image toImage(AVFrame rgb) {
    int stride = rgb.linesize(0);
    int length = 3 * rgb.width();
    ByteBuffer rows = rgb.data(0).capacity((long) stride * rgb.height()).asByteBuffer();
    byte[] pixels = new byte[length * rgb.height()];
    for (int y = 0; y < rgb.height(); y++) {
      rows.get(y * stride, pixels, y * length, length);
    }
    return Image.rgb(rgb.width(), rgb.height(), pixels);
  }

  private void check(int status) {
    if (status < 0) {
      throw UnreadablePicture.damaged(format);
    }
  }

  @Override
  public void close() {
    firstPackets.values().forEach(packet -> av_packet_free(packet));
    sws_freeContext(converter);
    avformat_close_input(container);
    av_free(input.buffer());
    avio_context_free(input);
  }
}
