package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.app.video.LogLine;
import dev.facespace.internal.codec.Codecs;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.platform.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Locale;

/** Saves visits' best pictures, so that only their owner can read them. It replaces nothing. */
final class Snapshots {

  private Snapshots() {}

  /** Writes a file such as {@code 0007-Ada.jpg}, numbered further if that name is taken. */
  static Path write(Path folder, LogLine line) {
    String stem =
        String.format(Locale.ROOT, "%04d-%s", line.visit().track(), Names.toFileName(line.label()));
    byte[] jpeg = line.visit().snapshot().toJpeg(Codecs.KEPT_QUALITY);
    Path file = folder.resolve(stem + ".jpg");
    for (int copy = 2; ; copy++) {
      try {
        PrivateFiles.create(file, jpeg);
        return file;
      } catch (FileAlreadyExistsException taken) {
        file = folder.resolve(stem + "-" + copy + ".jpg");
      } catch (IOException e) {
        throw FacespaceException.writing(file, e);
      }
    }
  }
}
