package dev.facespace.album;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The files that exports have put into a folder. A hidden list there tells them from the user's:
 * only a listed file that is still as it was written is ever replaced or removed, and a copy only
 * while its original exists. Not thread-safe.
 */
final class ExportManifest implements AutoCloseable {
  /** Stands for the original of a file that can be made again without one. */
  private static final String NO_ORIGINAL = "-";

  @FunctionalInterface
  private interface Maker {
    void make(Path file) throws IOException;
  }

  /** A file's size and time or its link's target, what it was made from, and its original. */
  private record Entry(String state, String content, String original) {}

  private final Path folder;
  private final Path listFile;
  private final Map<Path, Entry> listed = new HashMap<>();
  private final Set<Path> wanted = new HashSet<>();
  private final Writer list;

  /** Each kind of export keeps a list of its own, so that they can share a folder. */
  ExportManifest(Path folder, String kind) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.listFile = folder.resolve(".facespace-" + kind);
    if (Files.exists(listFile)) {
      Files.readAllLines(listFile).forEach(this::parse);
    }
    this.list = Files.newBufferedWriter(listFile, CREATE, APPEND, NOFOLLOW_LINKS);
  }

  private void parse(String line) {
    String[] fields = line.split(" ", -1);
    if (fields.length == 4) {
      Path file = Path.of(URI.create(folder.toUri() + fields[0])).normalize();
      if (file.startsWith(folder)) {
        listed.put(file, new Entry(fields[1], fields[2], fields[3]));
      }
    }
  }

  void bytes(Path name, byte[] bytes) throws IOException {
    put(name, DigestUtils.sha256Hex(bytes), NO_ORIGINAL, f -> Files.write(f, bytes, CREATE_NEW));
  }

  void link(Path name, Path photo) throws IOException {
    put(name, "link:" + photo.toUri(), NO_ORIGINAL, file -> Files.createSymbolicLink(file, photo));
  }

  void copy(Path name, Path photo) throws IOException {
    Path real = photo.toRealPath();
    put(
        name,
        real.toUri() + ":" + state(real),
        real.toUri().toString(),
        file -> Files.setLastModifiedTime(Files.copy(real, file), Files.getLastModifiedTime(real)));
  }

  /** Makes a file, under a numbered name if another lies in the way. */
  private void put(Path name, String content, String original, Maker maker) throws IOException {
    Path file = folder.resolve(name);
    Path parent = Files.createDirectories(Objects.requireNonNull(file.getParent()));
    if (Files.isSymbolicLink(parent)) {
      throw new FacespaceException(
          parent + " is a link to another folder. Remove it, or choose another place.");
    }
    for (int copy = 2;
        wanted.contains(file) || (isKept(file) && !isCopyOf(file, original));
        copy++) {
      String own = String.valueOf(name.getFileName());
      file = parent.resolve(own.replaceFirst("(\\.[^.]*)?$", "-" + copy + "$1"));
    }
    wanted.add(file);
    if (untouched(file).filter(entry -> entry.content().equals(content)).isEmpty()) {
      Files.deleteIfExists(file);
      maker.make(file);
      listed.put(file, new Entry(state(file), content, original));
      list.append(line(file)).flush();
    }
  }

  /** A copy whose original has moved is still that photo's copy. */
  private boolean isCopyOf(Path file, String original) throws IOException {
    return !original.equals(NO_ORIGINAL)
        && untouched(file).isPresent()
        && Files.mismatch(file, Path.of(URI.create(original))) < 0;
  }

  private boolean isKept(Path file) throws IOException {
    return Files.exists(file, NOFOLLOW_LINKS) && !isDisposable(file);
  }

  private boolean isDisposable(Path file) throws IOException {
    return untouched(file)
        .map(Entry::original)
        .filter(uri -> uri.equals(NO_ORIGINAL) || Files.exists(Path.of(URI.create(uri))))
        .isPresent();
  }

  private Optional<Entry> untouched(Path file) throws IOException {
    Entry entry = listed.get(file);
    return entry != null && Files.exists(file, NOFOLLOW_LINKS) && entry.state().equals(state(file))
        ? Optional.of(entry)
        : Optional.empty();
  }

  private static String state(Path file) throws IOException {
    return Files.isSymbolicLink(file)
        ? DigestUtils.sha256Hex(Files.readSymbolicLink(file).toString())
        : Files.size(file) + "@" + Files.getLastModifiedTime(file);
  }

  private String line(Path file) {
    Entry entry = Objects.requireNonNull(listed.get(file));
    String name = folder.toUri().relativize(file.toUri()).getRawPath();
    return String.join(" ", name, entry.state(), entry.content(), entry.original()) + "\n";
  }

  /** Removes what earlier exports wrote and this one did not, and the folders that this empties. */
  void removeLeftovers() throws IOException {
    StringBuilder remaining = new StringBuilder();
    for (Path file : listed.keySet()) {
      if (!wanted.contains(file) && isDisposable(file)) {
        Files.delete(file);
        removeIfEmpty(Objects.requireNonNull(file.getParent()));
      } else if (untouched(file).isPresent()) {
        remaining.append(line(file));
      }
    }
    Files.writeString(listFile, remaining);
  }

  private static void removeIfEmpty(Path folder) throws IOException {
    try {
      Files.delete(folder);
    } catch (DirectoryNotEmptyException e) {
      // It is still in use.
    }
  }

  @Override
  public void close() throws IOException {
    list.close();
  }
}
