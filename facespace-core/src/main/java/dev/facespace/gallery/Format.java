package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;

/** The gallery file's format: its tables, its version, and how a new file comes to be. */
final class Format {
  /** {@code PRAGMA user_version}. */
  static final int VERSION = 1;

  /** {@code PRAGMA application_id}: "FSPC". */
  private static final int APPLICATION = 0x46535043;

  private static final String TABLES =
      """
      CREATE TABLE gallery (         -- one row
        revision INTEGER NOT NULL,   -- random; changes with every change to the faces
        epoch INTEGER NOT NULL,      -- random; changes unless faces were only added
        fixed INTEGER NOT NULL       -- 1 if the base model is the user's, and is never refitted
      );
      CREATE TABLE parts (
        role TEXT PRIMARY KEY,       -- recipe; base: the model that templates come from; fit: a cache
        faces INTEGER NOT NULL,      -- how many faces there were when it was made
        stored BLOB NOT NULL
      );
      CREATE TABLE faces (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,          -- empty for a stranger, who only helps to set thresholds
        digest TEXT NOT NULL,        -- SHA-256 of the features
        source TEXT NOT NULL,
        view TEXT NOT NULL,
        UNIQUE (name, digest)
      );
      CREATE TABLE appearances (
        face INTEGER PRIMARY KEY REFERENCES faces ON DELETE CASCADE,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        thumbnail BLOB NOT NULL,
        features BLOB NOT NULL,
        crop BLOB NOT NULL           -- the aligned face, as JPEG
      );
      CREATE TABLE templates (       -- a row for every face while there is a base model
        face INTEGER PRIMARY KEY REFERENCES faces ON DELETE CASCADE,
        weights BLOB NOT NULL        -- little-endian float32
      );
      """;

  private Format() {}

  /** Makes an empty gallery that only its owner can read, unless the file holds something. */
  static void createIfAbsent(Path file, Recipe recipe) {
    try {
      if (Files.exists(file)) {
        if (Files.isRegularFile(file) && Files.size(file) == 0) {
          keepPrivate(file);
          initialise(file, recipe);
        }
        return;
      }
      // Built under another name, so that a kill never leaves half a gallery.
      Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".facespace", ".tmp");
      try {
        initialise(draft, recipe);
        publish(draft, file);
      } catch (FacespaceException e) {
        String message = String.valueOf(e.getMessage());
        throw new FacespaceException(message.replace(draft.toString(), file.toString()), e);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }

  private static void keepPrivate(Path file) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }
  }

  /** A link never replaces what another program has just made; not every disk has links. */
  private static void publish(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (IOException | UnsupportedOperationException e) {
      if (!Files.exists(file)) {
        Files.move(draft, file);
      }
    }
  }

  private static void initialise(Path file, Recipe recipe) {
    new Database(file)
        .write(
            sql -> {
              if (sql.number("PRAGMA user_version") == 0) {
                Arrays.stream(TABLES.split("(?<=\\));\n")).forEach(sql::run);
                sql.run("INSERT INTO gallery VALUES (random(), random(), 0)");
                sql.run("INSERT INTO parts VALUES ('recipe', 0, ?)", recipe.toBytes());
                sql.run("PRAGMA application_id = " + APPLICATION);
                sql.run("PRAGMA user_version = " + VERSION);
              }
              return file;
            });
  }

  /** Tells a missing, foreign, newer and cut-off file apart from a sound gallery. */
  static void check(Database database) {
    Path file = database.file();
    if (!Files.exists(file)) {
      throw new FacespaceException(file + " does not exist. Check the path; 'enroll' makes one.");
    }
    if (Files.isDirectory(file)) {
      throw new FacespaceException(
          file + " is a folder, but a gallery is a file: people.faces, say.");
    }
    database.read(
        sql -> {
          if (sql.number("PRAGMA application_id") != APPLICATION) {
            throw database.foreign();
          }
          long version = sql.number("PRAGMA user_version");
          if (version > VERSION) {
            throw new FacespaceException(
                "%s has gallery format %d, which is newer than this Facespace reads (%d). Upgrade Facespace."
                    .formatted(file, version, VERSION));
          }
          long bytes = sql.number("PRAGMA page_count") * sql.number("PRAGMA page_size");
          if (version < 1 || file.toFile().length() < bytes) {
            throw database.damaged();
          }
          return file;
        });
  }
}
