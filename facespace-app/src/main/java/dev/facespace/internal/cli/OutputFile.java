package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;

/**
 * A file that a command makes. It replaces only an earlier one of its kind, which it knows by a
 * signature near the start, so that a slip in a name costs no photo, list, gallery or model.
 */
final class OutputFile {
  private static final int START_BYTES = 2048;

  private final Path file;

  /** Refuses at once, before any work, a place that cannot or must not be written. */
  OutputFile(Path file, String signature) {
    this.file = file;
    if (Files.isDirectory(file)) {
      throw new FacespaceException(file + " is a folder. Name a file in it.");
    }
    if (Files.isRegularFile(file) && !holds(file, signature)) {
      throw new FacespaceException(
          file
              + " exists, and this command did not write it. It was left as it is; choose another name.");
    }
    if (!Files.isDirectory(Objects.requireNonNull(file.toAbsolutePath().getParent()))) {
      throw FacespaceException.writing(file, new NoSuchFileException(file.toString()));
    }
  }

  private static boolean holds(Path file, String signature) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1);
      return start.isEmpty() || start.contains(signature);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith("." + extension);
  }

  /** Does some writing, and puts its failure into plain words. */
  static <T> T writing(Path place, IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw FacespaceException.writing(place, e);
    }
  }

  static Path folder(Path folder) {
    return writing(folder, () -> Files.createDirectories(folder));
  }

  Path write(byte[] contents) {
    return writing(file, () -> Files.write(file, contents));
  }

  Path write(String text) {
    return write(text.getBytes(StandardCharsets.UTF_8));
  }
}
