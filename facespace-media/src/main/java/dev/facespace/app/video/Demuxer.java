package dev.facespace.app.video;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_NOTIMESTAMPS;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_READ;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.av_find_best_stream;
import static org.bytedeco.ffmpeg.global.avformat.av_find_input_format;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_seek_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avformat.avio_closep;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avformat.avio_size;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_get;

import dev.facespace.FacespaceException;
import dev.facespace.internal.media.Ffmpeg;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;

/** An open container, and the packets of its main video. Not thread-safe. */
final class Demuxer implements AutoCloseable {
  /** Room for 8K. */
  static final long MAX_PIXELS = 8192L * 4608;

  /**
   * The decoders that a video may reach, of FFmpeg's hundreds: those for what cameras and phones
   * write, and for what the {@linkplain VideoSource#CONTAINERS containers} usually hold.
   */
  static final Map<String, String> DECODERS =
      Map.of(
          "codec_whitelist",
          "h264,hevc,libaom-av1,vp8,vp9,mjpeg,rawvideo,mpeg1video,mpeg2video,mpeg4,h263,dvvideo,"
              + "prores,dnxhd,ffv1,gif,theora,flv,vp6f,msmpeg4v2,msmpeg4,wmv1,wmv2,wmv3,vc1");

  static final Duration PATIENCE = Duration.ofSeconds(10);

  /** A live playlist is silent between its segments. */
  private static final Duration PLAYLIST_PATIENCE = Duration.ofSeconds(30);

  private final AVFormatContext container;
  private final AVIOContext file;
  private final Watchdog watchdog;
  private final BooleanSupplier stopped;
  private final AVStream video;
  private final Duration patience;
  private Optional<Connections> connections = Optional.empty();

  /** Opens a source. It gives up waiting for the source once {@code stopped} is true. */
  Demuxer(VideoSource source, BooleanSupplier stopped) {
    Ffmpeg.load();
    container = avformat_alloc_context();
    file = new AVIOContext(null);
    this.stopped = stopped;
    watchdog = new Watchdog(container, stopped);
    try {
      source.open(this);
      patience = isPlaylist() ? PLAYLIST_PATIENCE : PATIENCE;
      video = findVideo(source);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Has {@link #open} read from this file, and returns FFmpeg's status. */
  int attach(Path path) {
    int status = avio_open(file, Ffmpeg.address(path), AVIO_FLAG_READ);
    container.pb(file);
    return status;
  }

  /** Has {@link #open} use the network, with only these protocols and these certificates. */
  Connections connect(String protocols, Optional<Path> trusted) {
    connections = Optional.of(new Connections(container, protocols, trusted));
    return connections.get();
  }

  /** Returns FFmpeg's status. With no format's name, the content tells the format. */
  int open(String address, String format, Map<String, String> options) {
    watchdog.arm(PATIENCE);
    // The search for the video decodes frames too, of every track.
    Map<String, String> limited = new HashMap<>(options);
    limited.putAll(DECODERS);
    return Ffmpeg.with(
        limited, all -> avformat_open_input(container, address, av_find_input_format(format), all));
  }

  private AVStream findVideo(VideoSource source) {
    // The search decodes a frame, so the sizes that the header declares are checked before it.
    checkSizes(source);
    watchdog.arm(patience);
    avformat_find_stream_info(container, (AVDictionary) null);
    checkSizes(source);
    int best = av_find_best_stream(container, AVMEDIA_TYPE_VIDEO, -1, -1, (AVCodec) null, 0);
    if (best < 0 || (container.streams(best).disposition() & AV_DISPOSITION_ATTACHED_PIC) != 0) {
      throw new FacespaceException(source + " holds no video. Give one that has moving pictures.");
    }
    return container.streams(best);
  }

  private void checkSizes(VideoSource source) {
    for (int i = 0; i < container.nb_streams(); i++) {
      AVCodecParameters coded = container.streams(i).codecpar();
      if ((long) coded.width() * coded.height() > MAX_PIXELS) {
        throw new FacespaceException(
            "%s has frames of %dx%d, which is more than 8K. Scale it down."
                .formatted(source, coded.width(), coded.height()));
      }
    }
  }

  /** Reads the video's next packet, and returns FFmpeg's status. */
  int read(AVPacket packet) {
    watchdog.arm(patience);
    while (true) {
      av_packet_unref(packet);
      int status = av_read_frame(container, packet);
      if (status == AVERROR_EAGAIN() && !watchdog.hasExpired() && !stopped.getAsBoolean()) {
        LockSupport.parkNanos(2_000_000);
      } else if (status < 0 || packet.stream_index() == video.index()) {
        return status;
      }
    }
  }

  /** A few words for the status of the last call. */
  String explain(int status) {
    return watchdog.hasExpired()
        ? "it does not answer"
        : connections.flatMap(Connections::failure).orElseGet(() -> Ffmpeg.explain(status));
  }

  /** Goes back from a time on the container's clock to a key frame, or stays where it is. */
  void seek(double seconds) {
    watchdog.arm(patience);
    av_seek_frame(container, -1, (long) (seconds * AV_TIME_BASE), AVSEEK_FLAG_BACKWARD);
  }

  AVStream video() {
    return video;
  }

  boolean isPlaylist() {
    return format().equals("hls");
  }

  /** Bare pictures, one after another, have only the times that FFmpeg makes up. */
  boolean hasTimes() {
    return (container.iformat().flags() & AVFMT_NOTIMESTAMPS) == 0 && !format().equals("mpjpeg");
  }

  private String format() {
    return container.iformat().name().getString();
  }

  /** Not above 0 if it is not known. */
  long bytes() {
    return container.pb() == null ? 0 : avio_size(container.pb());
  }

  OptionalDouble duration() {
    return container.duration() > 0
        ? OptionalDouble.of(container.duration() / (double) AV_TIME_BASE)
        : OptionalDouble.empty();
  }

  /** The time, on the container's clock, at which a player shows zero. */
  OptionalDouble start() {
    return container.start_time() == AV_NOPTS_VALUE
        ? OptionalDouble.empty()
        : OptionalDouble.of(container.start_time() / (double) AV_TIME_BASE);
  }

  Optional<String> tag(String key) {
    return Optional.ofNullable(av_dict_get(container.metadata(), key, null, 0))
        .map(entry -> entry.value().getString());
  }

  @Override
  public void close() {
    avformat_close_input(container);
    avio_closep(file);
    connections.ifPresent(Connections::close);
    connections = Optional.empty();
    watchdog.disarm();
  }
}
