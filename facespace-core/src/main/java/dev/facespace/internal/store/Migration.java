package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Brings a gallery of an older format to the present one, in one transaction. If the file cannot be
 * written, a private copy is migrated instead, and serves for reading.
 */
final class Migration {
  /** Format 2 had no keys. In the undo log, {@code existed} must stay the last column. */
  private static final String FROM_FORMAT_TWO =
      """
      ALTER TABLE people ADD COLUMN key TEXT;
      CREATE UNIQUE INDEX people_by_key ON people (key);
      ALTER TABLE undo_people RENAME TO old_undo_people;
      CREATE TABLE undo_people (id INT, name TEXT, key TEXT, existed);
      INSERT INTO undo_people SELECT id, name, NULL, existed FROM old_undo_people;
      DROP TABLE old_undo_people;
      CREATE UNIQUE INDEX undo_people_key ON undo_people (id);
      """;

  private Migration() {}

  /** The gallery in the present format. */
  static Database open(Path file) {
    Database database = new Database(file);
    if (Schema.check(database) == Schema.VERSION) {
      return database;
    }
    try {
      migrate(database);
    } catch (FacespaceException cause) {
      return migratedCopy(database, cause);
    }
    try {
      database.connected(sql -> sql.run("VACUUM"));
    } catch (FacespaceException e) {
      // The old tables' pages then stay in the file, blank, until new rows fill them.
    }
    return database;
  }

  private static Database migratedCopy(Database database, FacespaceException cause) {
    try {
      Path copy = Files.createTempFile("facespace", ".faces");
      copy.toFile().deleteOnExit();
      database.connected(sql -> sql.run("VACUUM INTO ?", Sqlite.address(copy)));
      migrate(database.standingIn(copy));
      return new Database(database.file(), copy, Optional.of(cause));
    } catch (IOException e) {
      throw FacespaceException.writing(Path.of(System.getProperty("java.io.tmpdir")), e);
    }
  }

  private static void migrate(Database database) {
    database.write(
        sql -> sql.script("PRAGMA foreign_keys = OFF"),
        sql -> {
          // Another program may have done it while this one waited for its turn.
          long version = sql.number("PRAGMA user_version");
          if (version == 1) {
            FormatOne.migrate(sql);
          } else if (version < Schema.VERSION) {
            sql.script((version == 2 ? FROM_FORMAT_TWO : "") + Schema.SUMMARIES);
            sql.run("PRAGMA user_version = " + Schema.VERSION);
          }
          return version;
        });
  }
}
