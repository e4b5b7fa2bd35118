package dev.facespace.app.video;

import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_NONKEY;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import dev.facespace.FacespaceException;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.internal.media.Codec;
import dev.facespace.internal.media.Display;
import dev.facespace.internal.media.Ffmpeg;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVRational;

/**
 * Reads a video frame by frame. Every frame is decoded, but becomes a picture only on request. Not
 * thread-safe.
 */
public final class VideoReader implements VideoDecoder.Clip {
  /** FFmpeg's own limit for a decoder that chooses its threads. */
  private static final int MOST_THREADS = 16;

  private final VideoSource source;
  private final Demuxer demuxer;
  private final Affine turn;
  private final double tick;
  private final boolean live;
  private final Timeline timeline;
  private final Codec codec;
  private final Backlog backlog = new Backlog();
  private int readStatus;
  private boolean lastPacketShort;
  private long frames;
  private long damaged;

  /**
   * Opens a video.
   *
   * @throws FacespaceException if it cannot be opened, or holds no video
   */
  public static VideoReader open(VideoSource source) {
    return open(source, () -> false);
  }

  /** The same, but it gives up waiting for a silent source once {@code stopped} is true. */
  public static VideoReader open(VideoSource source, BooleanSupplier stopped) {
    return new VideoReader(source, new Demuxer(source, stopped));
  }

  private VideoReader(VideoSource source, Demuxer demuxer) {
    this.source = source;
    this.demuxer = demuxer;
    AVCodecParameters coded = demuxer.video().codecpar();
    turn = Display.turnOf(coded);
    tick = av_q2d(demuxer.video().time_base());
    live = source.isLive(demuxer);
    timeline = new Timeline(live ? OptionalDouble.empty() : demuxer.start());
    codec = new Codec(avcodec_find_decoder(coded.codec_id()));
    AVCodecContext decoder = codec.context();
    avcodec_parameters_to_context(decoder, coded);
    // Half of the cores are left to the tracker.
    int threads = Math.max(1, Math.min(MOST_THREADS, Parallel.THREADS / 2));
    decoder.thread_count(threads).max_pixels(Demuxer.MAX_PIXELS);
    decoder.pkt_timebase(demuxer.video().time_base());
    if (Ffmpeg.with(Demuxer.DECODERS, only -> avcodec_open2(decoder, null, only)) < 0) {
      String name = avcodec_get_name(coded.codec_id()).getString();
      close();
      throw new FacespaceException(
          "%s has video (%s) that cannot be decoded. Convert it to H.264.".formatted(source, name));
    }
  }

  /**
   * Moves on to the next frame, and tells whether there is one. Damaged frames are passed over.
   *
   * @throws FacespaceException after the last frame of a recording that is cut off or damaged
   */
  @Override
  public boolean next() {
    AVFrame frame = codec.frame();
    while (true) {
      int status = avcodec_receive_frame(codec.context(), frame);
      if (status >= 0) {
        long stamp = frame.best_effort_timestamp();
        timeline.advance(
            stamp == AV_NOPTS_VALUE ? OptionalDouble.empty() : OptionalDouble.of(stamp * tick),
            frame.duration() * tick);
        frames++;
        return true;
      }
      if (readStatus < 0) {
        checkEnding();
        return false;
      }
      damaged += status == AVERROR_EAGAIN() ? 0 : 1;
      feedDecoder();
    }
  }

  /** Before the first frame, goes to a key frame at or before a time, if the container can. */
  public void skipTo(double seconds) {
    demuxer.start().ifPresent(start -> demuxer.seek(start + seconds));
  }

  private void feedDecoder() {
    AVCodecContext decoder = codec.context();
    AVPacket packet = codec.packet();
    long before = System.nanoTime();
    readStatus = demuxer.read(packet);
    if (readStatus < 0) {
      avcodec_send_packet(decoder, null);
      return;
    }
    lastPacketShort = (packet.flags() & AV_PKT_FLAG_CORRUPT) != 0;
    if (live && !demuxer.isPlaylist() && (packet.flags() & AV_PKT_FLAG_KEY) != 0) {
      decoder.skip_frame(backlog.isLong(seconds()) ? AVDISCARD_NONKEY : AVDISCARD_DEFAULT);
    }
    backlog.noteWait(System.nanoTime() - before, seconds());
    damaged += avcodec_send_packet(decoder, packet) < 0 ? 1 : 0;
  }

  private void checkEnding() {
    if (live) {
      return;
    }
    String time = String.format(Locale.ROOT, "%.1f s", end());
    if (lastPacketShort || source.isCutOff()) {
      throw new FacespaceException(
          "%s is cut off after %s. Copy it again to see the rest.".formatted(source, time));
    }
    if (readStatus != AVERROR_EOF) {
      throw new FacespaceException(
          "%s cannot be read beyond %s: %s. Try another copy."
              .formatted(source, time, demuxer.explain(readStatus)));
    }
    if (frames == 0) {
      throw new FacespaceException(source + " has no frame that can be decoded. Try another copy.");
    }
    if (damaged > 0) {
      throw new FacespaceException(
          "%s is damaged: %d of its frames could not be decoded. Try another copy."
              .formatted(source, damaged));
    }
  }

  /** When this frame is shown, in seconds from the start. Each is later than the last. */
  @Override
  public double seconds() {
    return timeline.seconds();
  }

  /** When this frame ends. */
  public double end() {
    return timeline.end();
  }

  /** This frame, upright and with square pixels. */
  @Override
  public Image image() {
    AVFrame frame = codec.frame();
    AVRational declared = demuxer.video().sample_aspect_ratio();
    double aspect = av_q2d(declared.num() > 0 ? declared : frame.sample_aspect_ratio());
    boolean plausible = aspect >= 0.25 && aspect <= 4;
    int width = (int) Math.max(1, Math.round(frame.width() * (plausible ? aspect : 1)));
    Image stored =
        codec
            .converter()
            .toImage(frame, new Size(width, frame.height()))
            .orElseThrow(
                () ->
                    new FacespaceException(
                        source + " has colours that cannot be read. Convert it to H.264."));
    return Display.turned(stored, turn);
  }

  /** Whether the video goes on in real time. */
  public boolean isLive() {
    return live;
  }

  /** A recording's length in seconds, if it says. */
  @Override
  public OptionalDouble duration() {
    return live ? OptionalDouble.empty() : demuxer.duration();
  }

  /** When a recording was made, if it says. A camera whose clock was never set does not. */
  @Override
  public Optional<OffsetDateTime> recordedAt() {
    // Apple's tag keeps the place's offset, without a colon, and survives an export.
    return demuxer
        .tag("com.apple.quicktime.creationdate")
        .flatMap(text -> parseTime(text.replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2")))
        .or(
            () ->
                demuxer
                    .tag("creation_time")
                    .flatMap(VideoReader::parseTime)
                    .map(time -> time.atZoneSameInstant(ZoneId.systemDefault()).toOffsetDateTime()))
        .filter(time -> time.getYear() > 1970);
  }

  private static Optional<OffsetDateTime> parseTime(String text) {
    try {
      return Optional.of(OffsetDateTime.parse(text));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  Demuxer demuxer() {
    return demuxer;
  }

  @Override
  public void close() {
    codec.close();
    demuxer.close();
  }
}
