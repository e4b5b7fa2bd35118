package dev.facespace.internal.media;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Makes files that show people's faces. */
public final class PrivateFile {
  private PrivateFile() {}

  /**
   * Makes a file that only its owner can read.
   *
   * @throws java.nio.file.FileAlreadyExistsException rather than replace anything
   */
  public static void create(Path file, byte[] contents) throws IOException {
    // A temporary file is its owner's alone on every system.
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    Path draft = Files.createTempFile(folder, ".facespace", ".tmp");
    try {
      Files.move(Files.write(draft, contents), file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
