package dev.facespace.internal.media;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;

import dev.facespace.FacespaceException;
import dev.facespace.internal.codec.NewerBindings;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.bytedeco.ffmpeg.avutil.AVDictionary;

/** What every use of FFmpeg needs. */
public final class Ffmpeg {
  static {
    NewerBindings.admit(org.bytedeco.ffmpeg.presets.avutil.class);
  }

  private Ffmpeg() {}

  /**
   * Loads FFmpeg, and keeps its log, which may quote a password, off the terminal.
   *
   * @throws FacespaceException if the system lacks what FFmpeg needs
   */
  public static void load() {
    try {
      av_log_set_level(AV_LOG_QUIET);
    } catch (LinkageError e) {
      throw new FacespaceException(
          "FFmpeg, which reads video, HEIC and AVIF, cannot be loaded. On Linux, install libudev,"
              + " and on ARM also libva and libdrm.",
          e);
    }
  }

  /** FFmpeg's few words for a negative status. */
  public static String explain(int status) {
    byte[] text = new byte[256];
    av_strerror(status, text, text.length);
    return new String(text, StandardCharsets.UTF_8).split("\0", 2)[0];
  }

  /** An address that means this file, even if its name begins like a protocol's. */
  public static String address(Path file) {
    return "file:" + file.toAbsolutePath();
  }

  /** Makes a call that takes options, and returns its status. */
  public static int with(Map<String, String> options, ToIntFunction<AVDictionary> call) {
    AVDictionary dictionary = new AVDictionary(null);
    try {
      options.forEach((key, value) -> av_dict_set(dictionary, key, value, 0));
      return call.applyAsInt(dictionary);
    } finally {
      av_dict_free(dictionary);
    }
  }
}
