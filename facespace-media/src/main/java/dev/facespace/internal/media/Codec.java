package dev.facespace.internal.media;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;

import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** A silent decoder or encoder, with the packet and the frame that it works on. Not thread-safe. */
public record Codec(AVCodecContext context, AVPacket packet, AVFrame frame, Converter converter)
    implements AutoCloseable {
  /** Added to the level of a codec's messages, it puts them beyond any that is printed. */
  private static final int UNHEARD = 100;

  public Codec(AVCodec kind) {
    this(
        avcodec_alloc_context3(kind).log_level_offset(UNHEARD),
        av_packet_alloc(),
        av_frame_alloc(),
        new Converter());
  }

  @Override
  public void close() {
    converter.close();
    av_frame_free(frame);
    av_packet_free(packet);
    avcodec_free_context(context);
  }
}
