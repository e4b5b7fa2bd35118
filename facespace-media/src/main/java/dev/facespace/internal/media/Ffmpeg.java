package dev.facespace.internal.media;

import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_log_get_level;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;
import static org.bytedeco.ffmpeg.global.avutil.av_version_info;

import dev.facespace.FacespaceException;
import dev.facespace.internal.platform.Host;
import dev.facespace.internal.platform.NativeCode;
import dev.facespace.internal.platform.NewerBindings;
import dev.facespace.internal.platform.SharedSetting;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.global.avformat;
import org.bytedeco.ffmpeg.global.swscale;
import org.bytedeco.javacpp.Loader;

/** What every use of FFmpeg needs. */
public final class Ffmpeg {
  public static final NativeCode CODE = new NativeCode("FFmpeg", packages(), Ffmpeg::start);

  /** FFmpeg's log quotes a stream's address with its password, and has one level for a process. */
  public static final SharedSetting QUIET = new SharedSetting(Ffmpeg::silence);

  private Ffmpeg() {}

  private static String packages() {
    return switch (Loader.getPlatform()) {
      case "linux-x86_64" -> "libudev";
      case "linux-arm64" -> "libudev, libva, libva-drm and libdrm";
      default -> "";
    };
  }

  private static String start() {
    NewerBindings.admit(org.bytedeco.ffmpeg.presets.avutil.class);
    Loader.load(avformat.class);
    Loader.load(swscale.class);
    if (Host.isDedicated()) {
      av_log_set_level(AV_LOG_QUIET);
    }
    return av_version_info().getString();
  }

  private static Hold silence() {
    int level = av_log_get_level();
    av_log_set_level(AV_LOG_QUIET);
    return () -> av_log_set_level(level);
  }

  /**
   * Comes before any call of FFmpeg's.
   *
   * @throws FacespaceException if the system lacks what FFmpeg needs. That fails one file, and a
   *     batch goes on with the others
   */
  public static void load() {
    try {
      CODE.load();
    } catch (UnsatisfiedLinkError e) {
      throw new FacespaceException(String.valueOf(e.getMessage()), e);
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
