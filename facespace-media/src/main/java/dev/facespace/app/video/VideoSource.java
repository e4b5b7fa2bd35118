package dev.facespace.app.video;

import dev.facespace.FacespaceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a video comes from: a file, a camera or a stream. Immutable. Its {@code toString} is its
 * name in messages, which never holds a password.
 */
public abstract sealed class VideoSource permits FileSource, CameraSource, StreamSource {
  /** The containers that hold their own pictures. A playlist, which names others, is not one. */
  static final String CONTAINERS =
      "mov,matroska,avi,gif,mpegts,mpeg,flv,live_flv,asf,ogg,mxf,nut,dhav,ivf,yuv4mpegpipe,h264,hevc,mjpeg,mpjpeg";

  VideoSource() {}

  /** A file, which can make FFmpeg open nothing else, whatever it holds. */
  public static VideoSource file(Path file) {
    return file(file, file.toString());
  }

  /** The same, under another name in messages, as for an upload. */
  public static VideoSource file(Path file, String name) {
    return new FileSource(file, name);
  }

  /**
   * Reads what a user typed: an address, {@code camera}, {@code camera:1}, {@code 1}, {@code
   * /dev/video1}, or else a file's path.
   *
   * @throws FacespaceException if it is an address of a kind that is not read
   */
  public static VideoSource parse(String text) {
    Matcher address = Pattern.compile("(?s)\\s*(\\p{Alpha}[\\w+]+)://(.*?)\\s*").matcher(text);
    if (address.matches()) {
      return new StreamSource(
          address.group(1).toLowerCase(Locale.ROOT),
          address.group(2),
          Optional.ofNullable(System.getenv("SSL_CERT_FILE")));
    }
    if (text.startsWith("camera:")) {
      return new CameraSource(text.substring("camera:".length()));
    }
    if (text.matches("camera|\\d{1,2}|/dev/(video\\d+|v4l/.+)")
        && !Files.isRegularFile(Path.of(text))) {
      return new CameraSource(text.equals("camera") ? "0" : text);
    }
    return file(Path.of(text));
  }

  /**
   * Opens the source in this demuxer.
   *
   * @throws FacespaceException if it cannot be opened
   */
  abstract void open(Demuxer demuxer);

  /** Whether the opened source goes on in real time, so that nothing can be read twice. */
  abstract boolean isLive(Demuxer demuxer);

  /** Whether the source, which has been read to its end, should have gone on. */
  boolean isCutOff() {
    return false;
  }
}
