package dev.facespace.internal.store;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The rows that the last action changed, as they were before it. Triggers copy each row into the
 * table {@code undo_NAME} when it is first touched, so no action needs an inverse of its own.
 *
 * <p>Faces and their pixels are not logged. An action only ever stops referring to them, and {@link
 * OrphanRows} deletes them once the log does not refer to them either.
 */
final class UndoLog {
  /** How far a change reaches into the model. */
  enum Effect {
    NOTHING,
    /** No enrolled face is touched. */
    ALBUM,
    /** Faces were enrolled, and the others are as they were. */
    ADDED,
    /** An enrolled face has another name. */
    RELABELLED,
    /** A face is no longer enrolled. */
    REMOVED
  }

  private record Table(String name, String key) {
    String keyOf(String row) {
      return Stream.of(key.split(", ", -1))
          .map(column -> row + "." + column)
          .collect(Collectors.joining(", "));
    }
  }

  private static final Table GROUPS = new Table("groups", "number");
  private static final Table PLACEMENTS = new Table("placements", "face");

  private static final List<Table> ALL =
      List.of(
          GROUPS,
          PLACEMENTS,
          new Table("people", "id"),
          new Table("statements", "face, kind, person"),
          new Table("tags", "face, sidecar, name"),
          new Table("aliases", "name"),
          new Table("enrolments", "id"),
          new Table("folders", "place"),
          new Table("files", "id"));

  private static final String TRIGGER =
      """
      CREATE TEMP TRIGGER "%1$s %3$s" %3$s ON %1$s BEGIN
        INSERT INTO undo_%1$s SELECT *, %5$s FROM %1$s WHERE (%2$s) = (%4$s)
          AND NOT EXISTS (SELECT 1 FROM undo_%1$s WHERE (%2$s) = (%4$s));
      END;
      """;

  /** The faces whose grouping the logged rows bear on. */
  private static final String REACHED =
      """
      SELECT face FROM undo_statements UNION SELECT face FROM undo_enrolments
      UNION SELECT face FROM undo_placements
      UNION SELECT id FROM faces WHERE photo IN (SELECT photo FROM undo_files)
      UNION SELECT face FROM placements WHERE number IN (
        SELECT number FROM undo_groups
        UNION SELECT number FROM groups WHERE recognised IN (SELECT person FROM undo_statements))
      """;

  private final Sql sql;

  UndoLog(Sql sql) {
    this.sql = sql;
  }

  /** Each has its table's columns, and tells whether the row existed. */
  static void createTables(Sql sql) {
    for (Table table : ALL) {
      sql.script(
          """
          CREATE TABLE undo_%1$s AS SELECT *, 0 AS existed FROM %1$s WHERE 0;
          CREATE UNIQUE INDEX undo_%1$s_key ON undo_%1$s (%2$s);
          """
              .formatted(table.name(), table.key()));
    }
  }

  /** The last action in words, if it can be undone. */
  Optional<String> action() {
    return sql.first("SELECT action FROM gallery WHERE action IS NOT NULL", r -> r.getString(1));
  }

  /** A digest of the last action's words and of the statements and enrolments that it changed. */
  Optional<String> key() {
    return sql.first(
        """
        SELECT action || (SELECT count(*) || ' ' || total(face + person) FROM undo_statements)
          || (SELECT ' ' || total(id) FROM undo_enrolments) FROM gallery WHERE action IS NOT NULL
        """,
        row -> DigestUtils.sha256Hex(row.getString(1)).substring(0, 16));
  }

  /** Starts to log an action in place of the last one. */
  void begin(String action) {
    clear();
    sql.run(
        "UPDATE gallery SET action = ?, last_face = (SELECT coalesce(max(id), 0) FROM faces)",
        action);
    resume();
  }

  /** Logs further changes as part of the last action. */
  void resume() {
    ALL.forEach(this::watch);
  }

  /**
   * Ends the action. One that has changed nothing is rolled back, so the one before it stays the
   * last.
   */
  Effect end() {
    new People(sql).dropUnused();
    Effect effect = effect(false);
    if (effect == Effect.NOTHING) {
      sql.script("ROLLBACK; BEGIN");
    } else {
      new Summaries(sql).touch(REACHED);
    }
    sql.list("SELECT name FROM temp.sqlite_schema WHERE type = 'trigger'", row -> row.getString(1))
        .forEach(trigger -> sql.script("DROP TRIGGER \"" + trigger + "\""));
    return effect;
  }

  /** Logs a later grouping as part of the last action, whose consequences it draws. */
  void watchGrouping() {
    if (action().isPresent()) {
      watch(GROUPS);
      watch(PLACEMENTS);
    }
  }

  private void watch(Table table) {
    for (String event : List.of("BEFORE DELETE", "BEFORE UPDATE", "AFTER UPDATE", "AFTER INSERT")) {
      boolean existed = event.startsWith("BEFORE");
      String row = table.keyOf(existed ? "old" : "new");
      sql.script(TRIGGER.formatted(table.name(), table.key(), event, row, existed));
    }
  }

  /** Makes an undo treat a face's statements like those of the face that they were copied from. */
  void mirror(long face, long copy) {
    sql.run(
        "INSERT INTO undo_statements SELECT ?, kind, person, existed FROM undo_statements"
            + " WHERE face = ?",
        copy,
        face);
  }

  /** Puts the logged rows back, and empties the log. */
  Effect undo() {
    Effect effect = effect(true);
    // Faces that a scan has found since keep their groups, and those that it dropped need none.
    sql.run(
        "DELETE FROM undo_placements WHERE face > (SELECT last_face FROM gallery)"
            + " OR face NOT IN (SELECT id FROM faces)");
    for (Table table : ALL) {
      List<String> columns =
          sql.list("SELECT name FROM pragma_table_info(?)", r -> r.getString(1), table.name());
      // A file that a scan has seen since then keeps its newer row.
      sql.script(
          """
          DELETE FROM %1$s WHERE (%2$s) IN (SELECT %2$s FROM undo_%1$s);
          INSERT OR IGNORE INTO %1$s SELECT %3$s FROM undo_%1$s WHERE existed;
          """
              .formatted(table.name(), table.key(), String.join(", ", columns)));
    }
    // A scan may have described a face while it was not forgotten.
    sql.numbers("SELECT face FROM undo_statements WHERE existed AND kind = 'forgotten'")
        .forEach(new Erasure(sql)::strip);
    new Summaries(sql).touch(REACHED);
    clear();
    return effect;
  }

  /** The effect of the logged action, or of undoing it. */
  private Effect effect(boolean ofUndoing) {
    String removed = "existed AND id NOT IN (SELECT id FROM enrolments)";
    if (sql.exists(
        "SELECT 1 FROM undo_enrolments WHERE " + (ofUndoing ? "NOT existed" : removed))) {
      return Effect.REMOVED;
    }
    if (sql.exists(
        """
        SELECT 1 FROM undo_enrolments WHERE existed
        UNION ALL SELECT 1 FROM undo_people WHERE existed AND name IS NOT NULL
        UNION ALL SELECT 1 FROM undo_statements CROSS JOIN enrolments USING (face)
          WHERE existed AND kind = 'is'
        """)) {
      return Effect.RELABELLED;
    }
    if (sql.exists("SELECT 1 FROM undo_enrolments")) {
      return Effect.ADDED;
    }
    boolean any = ALL.stream().anyMatch(table -> sql.exists("SELECT 1 FROM undo_" + table.name()));
    return any ? Effect.ALBUM : Effect.NOTHING;
  }

  /** Leaves nothing to undo, and deletes what only the log still needed. */
  void clear() {
    // Nothing can go from a face that has no features and lies in an album, as most do.
    List<Long> faces =
        sql.numbers(
            """
        SELECT face FROM (SELECT face FROM undo_statements UNION SELECT face FROM undo_enrolments) logged
        WHERE face IN (SELECT face FROM features) OR NOT EXISTS (
          SELECT 1 FROM faces JOIN files USING (photo) WHERE faces.id = logged.face AND place IS NOT NULL)
        """);
    List<Long> photos = sql.numbers("SELECT DISTINCT photo FROM undo_files");
    ALL.forEach(table -> sql.run("DELETE FROM undo_" + table.name()));
    sql.run("UPDATE gallery SET action = NULL");
    OrphanRows sweep = new OrphanRows(sql);
    faces.forEach(sweep::face);
    photos.forEach(sweep::photo);
    if (!photos.isEmpty()) {
      new Summaries(sql).clear(); // They may hold the templates of an album that was dropped.
    }
  }
}
