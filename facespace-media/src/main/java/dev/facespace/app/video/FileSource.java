package dev.facespace.app.video;

import dev.facespace.FacespaceException;
import dev.facespace.internal.media.Ffmpeg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;

/** A video file. */
final class FileSource extends VideoSource {
  private final Path file;
  private final String name;

  FileSource(Path file, String name) {
    this.file = file;
    this.name = name;
  }

  @Override
  void open(Demuxer demuxer) {
    try {
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        throw new FacespaceException(name + " is a folder or a device. Give one video file.");
      }
      boolean cut = Truncation.isCutOff(file);
      // The file is opened first, so that its container can be allowed no protocol at all.
      Map<String, String> options =
          Map.of("format_whitelist", CONTAINERS, "protocol_whitelist", "none");
      int status = demuxer.attach(file);
      if (status < 0) {
        throw new IOException(Ffmpeg.explain(status));
      }
      if (demuxer.open(Ffmpeg.address(file), "", options) < 0) {
        throw new FacespaceException(
            cut
                ? name + " is cut off before its index, so no frame can be read. Copy it again."
                : name
                    + " holds no video, or is damaged. Give an MP4, MKV, AVI, WebM or GIF file.");
      }
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  @Override
  boolean isLive(Demuxer demuxer) {
    return false;
  }

  @Override
  boolean isCutOff() {
    try {
      return Truncation.isCutOff(file);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
