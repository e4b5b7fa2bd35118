package dev.facespace.app.video;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.bytedeco.ffmpeg.avutil.AVDictionary;

/** What every use of FFmpeg needs. */
final class Ffmpeg {
  private Ffmpeg() {}

  /** Loads FFmpeg, and keeps its log, which may quote a password, off the terminal. */
  static void load() {
    av_log_set_level(AV_LOG_QUIET);
  }

  /** FFmpeg's few words for a negative status. */
  static String explain(int status) {
    byte[] text = new byte[256];
    av_strerror(status, text, text.length);
    return new String(text, StandardCharsets.UTF_8).split("\0", 2)[0];
  }

  /** An address that means this file, even if its name begins like a protocol's. */
  static String address(Path file) {
    return "file:" + file.toAbsolutePath();
  }

  /** Makes a call that takes options, and returns its status. */
  static int with(Map<String, String> options, ToIntFunction<AVDictionary> call) {
    AVDictionary dictionary = new AVDictionary(null);
    try {
      options.forEach((key, value) -> av_dict_set(dictionary, key, value, 0));
      return call.applyAsInt(dictionary);
    } finally {
      av_dict_free(dictionary);
    }
  }
}
