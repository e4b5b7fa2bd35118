package dev.facespace.internal.store;

import dev.facespace.internal.names.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Takes a person out of the file, within {@link Store#erase}. */
public record Erasure(Sql sql) {

  /**
   * Erases a person with these faces, and their name wherever a path spells it. A tagged face, or
   * one of an album, leaves its box, which keeps a later reading of that photo from storing it
   * again.
   */
  public void erase(int person, Collection<Long> faces) {
    String name = new People(sql).nameOf(person).orElseThrow();
    new Tags(sql).bar(person);
    Statements statements = new Statements(sql);
    for (long face : faces) {
      statements.withdraw(face);
      sql.run("DELETE FROM statements WHERE face = ?", face);
      boolean tagged = sql.run("DELETE FROM tags WHERE face = ?", face) > 0;
      if (tagged || new StoredFaces(sql).isFromAlbum(face)) {
        statements.add(face, "forgotten", 0);
        strip(face);
      }
    }
    sql.run("DELETE FROM statements WHERE person = ?", person);
    sql.run("DELETE FROM people WHERE id = ?", person);
    sql.run(
        "UPDATE OR REPLACE tags SET name = '' WHERE name = ?1 OR name IN ("
            + " SELECT name FROM aliases WHERE person = ?2 EXCEPT SELECT name FROM people)",
        name,
        person);
    sql.run("DELETE FROM aliases WHERE person = ? OR name = ?", person, name);
    sql.run("UPDATE files SET path = NULL WHERE NOT " + AlbumFiles.SHOWS_FACES);
    List<String> others = sql.list("SELECT name FROM people WHERE name > ''", r -> r.getString(1));
    Spelling spelling = Spelling.of(name).sparing(others);
    if (spelling.isTelling()) {
      rewrite("enrolments", "source", spelling::strike);
      rewrite("files", "path", path -> StoredPaths.masked(path, spelling::occursIn));
      rewrite("folders", "path", path -> StoredPaths.masked(path, spelling::occursIn));
    }
  }

  /** Leaves nothing of what a face looks like but its box. */
  void strip(long face) {
    sql.run("DELETE FROM signatures WHERE face = ?", face);
    sql.run("UPDATE faces SET outline = substr(outline, 1, ?) WHERE id = ?", Blobs.BOX_BYTES, face);
  }

  private void rewrite(String table, String column, UnaryOperator<String> change) {
    String query = "SELECT rowid, %2$s FROM %1$s WHERE %2$s > ''".formatted(table, column);
    String update = "UPDATE %s SET %s = ? WHERE rowid = ?".formatted(table, column);
    for (var row : sql.list(query, one -> Map.entry(one.getLong(1), one.getString(2)))) {
      String changed = change.apply(row.getValue());
      if (!changed.equals(row.getValue())) {
        sql.run(update, changed, row.getKey());
      }
    }
  }

  /**
   * Writes every table afresh. Deleting overwrites a row, but not the copies that SQLite left in
   * pages' free space when it once moved it. {@code VACUUM} would reach those, but cannot be part
   * of a transaction.
   */
  void rewriteTables() {
    String tables =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    for (String table : sql.list(tables, row -> row.getString(1))) {
      sql.script(
          """
          CREATE TEMP TABLE kept AS SELECT * FROM %1$s;
          DELETE FROM %1$s;
          INSERT INTO %1$s SELECT * FROM kept;
          DROP TABLE kept;
          """
              .formatted(table));
    }
  }
}
