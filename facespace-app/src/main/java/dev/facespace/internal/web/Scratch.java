package dev.facespace.internal.web;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * A server's private temporary folder, which holds uploads while they are in work. The server locks
 * a file in it, so a later one knows the folder of a server that was killed, and deletes it.
 */
final class Scratch implements AutoCloseable {
  private static final String PREFIX = "facespace-serve";
  private static final String LOCK = "lock";

  /** This process's own. Closing any channel to a file would drop the process's lock on it. */
  private static final Set<Path> OPEN = new HashSet<>();

  private final Path folder;
  private final FileChannel lock;

  private Scratch(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  static synchronized Scratch open() {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (DirectoryStream<Path> others = Files.newDirectoryStream(temporary, PREFIX + "*")) {
      others.forEach(Scratch::deleteIfAbandoned);
      Path folder = Files.createTempDirectory(temporary, PREFIX);
      // It gets its name once it is locked, or a server that starts now could take it for
      // abandoned.
      Path draft = Files.createFile(folder.resolve(LOCK + ".new"));
      FileChannel lock = FileChannel.open(draft, StandardOpenOption.WRITE);
      var unused = lock.lock();
      Files.move(draft, folder.resolve(LOCK));
      OPEN.add(folder);
      return new Scratch(folder, lock);
    } catch (IOException e) {
      throw FacespaceException.writing(temporary, e);
    }
  }

  private static void deleteIfAbandoned(Path folder) {
    if (OPEN.contains(folder) || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try {
      try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
        if (lock.tryLock() == null) {
          return;
        }
      }
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      // It is another user's, or another server is deleting it.
    }
  }

  Path folder() {
    return folder;
  }

  @Override
  public void close() {
    synchronized (Scratch.class) {
      Uncheck.run(lock::close);
      OPEN.remove(folder);
      deleteIfAbandoned(folder);
    }
  }
}
