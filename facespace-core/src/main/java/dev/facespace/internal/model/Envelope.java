package dev.facespace.internal.model;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.platform.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What surrounds a stored model of any kind. All numbers are little-endian.
 *
 * <pre>
 * 16 bytes  the kind's title
 * int32     format version
 * ...       the body
 * int32     CRC-32C of everything before it
 * </pre>
 */
public enum Envelope {
  PICTURES("Facespace model\n", ModelFile.VERSION),
  TABLE("Facespace table\n", 1);

  private static final int TITLE_BYTES = 16;

  private final String title;
  private final int version;

  Envelope(String title, int version) {
    this.title = title;
    this.version = version;
  }

  /** The kind of model that the file begins as. */
  public static Optional<Envelope> of(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(TITLE_BYTES), StandardCharsets.US_ASCII);
      return Arrays.stream(values()).filter(kind -> kind.title.equals(start)).findFirst();
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  private static Envelope required(Path file) {
    return of(file)
        .orElseThrow(
            () ->
                new FacespaceException(
                    file + " is not a Facespace model. Check the path.", Hint.TRAIN));
  }

  /** The bytes of a file that begins as this kind does. */
  public byte[] contents(Path file) {
    if (required(file) != this) {
      throw this == TABLE
          ? new FacespaceException(
              file + " was trained on pictures, not on a table. Give it pictures.")
          : new FacespaceException(
              file + " was trained on a table, not on pictures. Give it a table.",
              Hint.PROJECT_TABLE);
    }
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  public byte[] seal(Consumer<BinaryWriter> body) {
    BinaryWriter out =
        new BinaryWriter().raw(title.getBytes(StandardCharsets.US_ASCII)).integer(version);
    body.accept(out);
    return out.toCheckedBytes();
  }

  /** The body, if the version can be read and the checksum holds. */
  public BinaryReader open(byte[] stored, String file) {
    boolean whole = stored.length >= TITLE_BYTES + 2 * Integer.BYTES;
    BinaryReader in = new BinaryReader(ByteBuffer.wrap(stored).position(whole ? TITLE_BYTES : 0));
    int found = whole ? in.integer() : 0;
    if (found > version) {
      throw new FacespaceException(
          "%s has model format %d, which is newer than this Facespace reads (%d). Upgrade Facespace."
              .formatted(file, found, version));
    }
    if (!whole || !BinaryReader.checksumHolds(stored)) {
      throw new FacespaceException(
          file + " is damaged or cut off. Restore it from a copy, or train it again.");
    }
    return in;
  }

  static void checkWritable(Path file) {
    if (Files.exists(file)) {
      try {
        Envelope kind = required(file);
        kind.open(kind.contents(file), file.toString());
      } catch (FacespaceException e) {
        throw new FacespaceException(
            e.getMessage() + " It was left as it is; save under another name.", e);
      }
    } else if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
      throw FacespaceException.writing(file, new NoSuchFileException(file.toString()));
    }
  }

  public static void save(byte[] stored, Path file) {
    checkWritable(file);
    try {
      // Moving a draft leaves no half-written model.
      Path draft = PrivateFiles.draftOf(file);
      try {
        Files.write(draft, stored);
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          written.force(false);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }
}
