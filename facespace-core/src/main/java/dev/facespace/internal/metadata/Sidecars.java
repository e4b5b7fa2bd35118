package dev.facespace.internal.metadata;

import com.adobe.internal.xmp.XMPException;
import dev.facespace.FacespaceException;
import dev.facespace.internal.files.FileKinds;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds, reads and replaces the XMP files that lie beside photos. */
public final class Sidecars {
  /** Several times what Lightroom writes for a photo with many masks. */
  private static final int MOST_MEGABYTES = 16;

  private Sidecars() {}

  /** Whether a file is named like one. */
  public static boolean isOne(Path file) {
    return file.toString().endsWith(".xmp") || file.toString().endsWith(".XMP");
  }

  /** The sidecar that is written for a photo: {@code x.jpg.xmp}. */
  public static Path own(Path photo) {
    return Path.of(URI.create(photo.toUri() + ".xmp"));
  }

  /** Those of {@code x.jpg.xmp} and {@code x.xmp} that a test finds to be there, in that order. */
  public static List<Path> of(Path photo, Predicate<Path> exists) {
    return Stream.of(photo.toUri().toString(), FileKinds.stem(photo))
        .distinct()
        .flatMap(
            stem ->
                Stream.of(".xmp", ".XMP")
                    .map(end -> Path.of(URI.create(stem + end)))
                    .filter(exists)
                    .limit(1))
        .toList();
  }

  /** Throws a {@link FacespaceException} if the file is too large, or is not XMP. */
  static XmpPacket read(Path file) {
    try {
      if (!Files.isRegularFile(file)) {
        throw unusable(file, "it is not a plain file");
      }
      if (Files.size(file) > MOST_MEGABYTES << 20) {
        throw unusable(file, "it is over the limit of " + MOST_MEGABYTES + " MB");
      }
      byte[] bytes = Files.readAllBytes(file);
      XmpPacket packet = XmpPacket.parse(bytes);
      // The library reads any other XML as an empty packet, which would then be written over it.
      if (packet.isEmpty() && !new String(bytes, StandardCharsets.UTF_8).contains("rdf:RDF")) {
        throw unusable(file, "it holds no XMP");
      }
      return packet;
    } catch (XMPException | RuntimeException | StackOverflowError e) {
      throw e instanceof FacespaceException known
          ? known
          : unusable(file, "it is damaged, or declares a document type");
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  static FacespaceException unusable(Path file, String cause) {
    return new FacespaceException(
        "%s is not used, and is left as it is: %s. Write it again from the program that made it, or remove it."
            .formatted(file, cause));
  }

  /** After a kill, the file is the old one or the new one. Its permissions and links to it stay. */
  public static void replace(Path file, byte[] contents) {
    try {
      boolean exists = Files.exists(file);
      Path target = exists ? file.toRealPath() : file;
      if (exists && !Files.isWritable(target)) {
        throw new AccessDeniedException(file.toString());
      }
      Path folder = Objects.requireNonNull(target.getParent());
      Path draft =
          (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
              .resolve(".facespace-" + UUID.randomUUID());
      try {
        if (exists) {
          Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
          Files.write(
              draft, contents, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.DSYNC);
        } else {
          Files.write(draft, contents, StandardOpenOption.CREATE_NEW);
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }
}
