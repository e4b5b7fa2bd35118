package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/**
 * A gallery's SQLite file: transactions, and its failures in plain words. Thread-safe, since each
 * piece of work has a connection of its own.
 *
 * <p>It uses a rollback journal, not a write-ahead log, so that a gallery at rest is one file that
 * can be copied or kept in a read-only folder, and nothing forgotten lingers beside it. Readers
 * wait only while a writer commits.
 *
 * @param file is named in messages
 * @param opened the file itself, or a draft or copy that stands in for it
 * @param unwritable if that is a copy for reading, why the file itself cannot be written
 */
record Database(Path file, Path opened, Optional<FacespaceException> unwritable) {
  /** How long a writer waits for its turn. */
  private static final int PATIENCE_MILLIS = 10 * 60 * 1000;

  /** A writer keeps this much in memory before it has to lock readers out. */
  private static final int CACHE_KIB = 256 * 1024;

  Database(Path file) {
    this(file, file, Optional.empty());
  }

  /** Works on another file, and speaks of this one in its messages. */
  Database standingIn(Path other) {
    return new Database(file, other, Optional.empty());
  }

  /** Runs work that sees one consistent state. */
  <T> T read(Function<Sql, T> work) {
    return connected(
        sql -> {
          sql.run("BEGIN");
          return work.apply(sql);
        });
  }

  /** Runs work that takes effect whole or not at all, after preparing its connection. */
  <T> T write(Consumer<Sql> preparation, Function<Sql, T> work) {
    if (unwritable.isPresent()) {
      throw unwritable.get();
    }
    return connected(
        sql -> {
          preparation.accept(sql);
          sql.run("BEGIN IMMEDIATE");
          T result = work.apply(sql);
          sql.run("COMMIT");
          return result;
        });
  }

  /** Runs work that begins and ends its own transactions. */
  <T> T connected(Function<Sql, T> work) {
    Sqlite.CODE.load();
    Properties newer = new Properties();
    // Saves a query after each insert. Older drivers have no setter for it, and ignore the key.
    newer.setProperty("jdbc.get_generated_keys", "false");
    SQLiteConfig config = new SQLiteConfig(newer);
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout(PATIENCE_MILLIS);
    config.setCacheSize(-CACHE_KIB);
    config.enforceForeignKeys(true);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    String address = "jdbc:sqlite:" + Sqlite.address(opened);
    try (Sql sql = new Sql(config.createConnection(address))) {
      return work.apply(sql);
    } catch (SQLException e) {
      throw explain(e);
    } catch (Sql.Failure e) {
      throw explain(e.reason);
    }
  }

  FacespaceException foreign() {
    return new FacespaceException(
        file + " is not a Facespace gallery. Check the path.", Hint.MAKE_GALLERY);
  }

  FacespaceException damaged() {
    return new FacespaceException(
        file + " is damaged or cut off. Restore it from a copy, or enrol into a new gallery.");
  }

  /** Deletes a copy for reading. */
  void close() {
    unwritable.ifPresent(cause -> opened.toFile().delete());
  }

  private FacespaceException explain(SQLException e) {
    Function<String, FacespaceException> failure =
        cause -> new FacespaceException(file + " " + cause + ". Nothing was changed.", e);
    return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff)) {
      case SQLITE_NOTADB -> foreign();
      case SQLITE_CORRUPT -> damaged();
      case SQLITE_FULL -> failure.apply("cannot be written: the disk is full. Free some space");
      case SQLITE_IOERR ->
          failure.apply("cannot be read or written. Check that the disk is sound and not full");
      case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM ->
          failure.apply(
              "or its folder is read-only or out of reach. Check the permissions of both");
      case SQLITE_BUSY ->
          failure.apply("is being written by another program. Wait for it to finish");
      default -> failure.apply("cannot be used (" + e.getMessage() + "). Restore it from a copy");
    };
  }
}
