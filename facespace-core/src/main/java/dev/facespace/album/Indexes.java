package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.data.Pictures;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.Hint;
import dev.facespace.internal.platform.Host;
import dev.facespace.internal.store.AlbumFiles;
import dev.facespace.internal.store.StoredPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A folder of galleries that each index one album, for users who name no gallery. Immutable. */
public final class Indexes {
  private static final String SUFFIX = ".faces";

  /**
   * The photos that are hashed to tell whether a folder is a known album. Odd, so that no vote
   * ties.
   */
  private static final int SAMPLE = 9;

  private final Path folder;

  private Indexes(Path folder) {
    this.folder = folder;
  }

  public static Indexes in(Path folder) {
    return new Indexes(folder);
  }

  /** {@code facespace/albums} in {@code XDG_DATA_HOME}, or in the system's folder for such data. */
  public static Indexes standard() {
    Path home = variable("HOME").orElse(Path.of(System.getProperty("user.home")));
    Path usual =
        Host.isMac() ? home.resolve("Library/Application Support") : home.resolve(".local/share");
    Path data = variable("XDG_DATA_HOME").or(() -> variable("LOCALAPPDATA")).orElse(usual);
    return in(data.resolve("facespace/albums"));
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).map(Path::of).filter(Path::isAbsolute);
  }

  /** The gallery that indexes one of these folders, or a folder around or within one. */
  public Optional<Path> find(List<Path> albums) {
    List<Path> real = albums.stream().map(Album::asFarAsItExists).toList();
    Predicate<Path> overlaps =
        known -> real.stream().anyMatch(one -> one.startsWith(known) || known.startsWith(one));
    return real.stream()
        .map(this::fileFor)
        .filter(Files::exists)
        .findFirst()
        .or(() -> first(photos -> photos.folders().values().stream().anyMatch(real::contains)))
        .or(() -> first(photos -> photos.folders().values().stream().anyMatch(overlaps)));
  }

  /**
   * The gallery for these folders: the one that indexes them, or most of their photos elsewhere, or
   * else a file that is yet to be made, in a folder that only its owner can open.
   */
  public Path choose(List<Path> albums) {
    return find(albums)
        .or(() -> withMostOf(sample(albums)))
        .orElseGet(() -> newFile(albums.get(0)));
  }

  private Path fileFor(Path album) {
    return folder.resolve(StoredPaths.place(album) + SUFFIX);
  }

  /** The digests of a few of the folders' files, from their start to their end. */
  private static List<String> sample(List<Path> albums) {
    List<Path> files = albums.stream().flatMap(album -> Pictures.find(album).stream()).toList();
    int count = Math.min(SAMPLE, files.size());
    return Stream.iterate(0L, i -> i < count, i -> i + 1)
        .map(i -> files.get((int) (i * files.size() / count)))
        .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
        .map(AlbumFiles::digestOf)
        .toList();
  }

  private Optional<Path> withMostOf(List<String> digests) {
    return first(photos -> 2 * digests.stream().filter(photos::hasDigest).count() > digests.size());
  }

  private Optional<Path> first(Predicate<AlbumFiles> test) {
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(SUFFIX))
          .sorted()
          .filter(file -> passes(file, test))
          .findFirst();
    } catch (IOException e) {
      throw FacespaceException.reading(folder, e);
    }
  }

  private static boolean passes(Path file, Predicate<AlbumFiles> test) {
    try (Gallery gallery = Gallery.openExisting(file)) {
      return gallery.store().read(tables -> test.test(tables.files()));
    } catch (FacespaceException e) {
      return false; // Another album's damaged index must not stop this one.
    }
  }

  private Path newFile(Path album) {
    try {
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        var ownerOnly = PosixFilePermissions.fromString("rwx------");
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
      } else {
        Files.createDirectories(folder);
      }
      return fileFor(Album.realPath(album));
    } catch (IOException e) {
      throw new FacespaceException(
          "The album's index cannot be kept in %s. Set XDG_DATA_HOME, or keep it in a gallery."
              .formatted(folder),
          e,
          Hint.NAME_ALBUM_INDEX);
    }
  }
}
