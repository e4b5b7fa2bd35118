package dev.facespace.internal.store;

import java.util.List;
import java.util.Map;

/**
 * The migration from format 1, which kept enrolled faces and an album's faces apart and joined them
 * by name. Features, signatures and models are taken over as they are, so it needs neither a
 * network nor a photo. Every face and group keeps its number.
 */
final class FormatOne {
  private static final List<String> TABLES =
      List.of(
          "gallery",
          "parts",
          "faces",
          "appearances",
          "templates",
          "grouping",
          "folders",
          "photos",
          "persons",
          "sightings",
          "signatures",
          "refusals");

  /** The album's part. {@code owners} tells who each group's corrections were about. */
  private static final String ALBUM =
      """
      INSERT INTO photos SELECT id, NULL, 0, 0, min_face FROM old_photos;
      INSERT INTO files SELECT id, id, place, folder, path, size, stamp, digest, NULL, NULL, NULL
        FROM old_photos;
      INSERT INTO faces SELECT id, photo, outline, NULL FROM old_sightings;
      INSERT INTO signatures SELECT face, vector FROM old_signatures;
      INSERT INTO placements SELECT id, person, fit FROM old_sightings WHERE person IS NOT NULL;

      INSERT OR IGNORE INTO people (name) SELECT name FROM old_persons WHERE given AND name <> '';
      CREATE TEMP TABLE owners (number INTEGER PRIMARY KEY, person INTEGER);
      INSERT INTO owners SELECT old.id,
          coalesce(people.id, old.id + (SELECT coalesce(max(id), 0) FROM people))
        FROM old_persons old LEFT JOIN people ON people.name = old.name AND given
        WHERE old.id IN (SELECT person FROM old_sightings WHERE pinned)
          OR old.id IN (SELECT person FROM old_refusals);
      INSERT OR IGNORE INTO people (id) SELECT person FROM owners;
      INSERT OR IGNORE INTO groups SELECT old.id, person, nullif(people.id, coalesce(person, 0))
        FROM old_persons old LEFT JOIN owners ON number = old.id LEFT JOIN people USING (name)
        WHERE person IS NOT NULL OR people.id IS NOT NULL;

      INSERT INTO statements SELECT id, 'is', owners.person
        FROM old_sightings JOIN owners ON number = old_sightings.person WHERE pinned;
      INSERT OR IGNORE INTO statements SELECT face, 'is not', owners.person
        FROM old_refusals JOIN owners ON number = old_refusals.person;
      INSERT INTO statements SELECT id, 'forgotten', 0 FROM old_sightings WHERE forgotten;

      INSERT OR IGNORE INTO links SELECT enrolled, old_sightings.id FROM old_sightings
        JOIN old_faces ON old_faces.id = enrolled
        JOIN statements ON face = old_sightings.id AND kind = 'is'
        JOIN people ON people.id = statements.person AND people.name = old_faces.name
        ORDER BY live DESC, old_sightings.id;
      UPDATE gallery SET
        last_group = coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'old_persons'), 0),
        changes = (SELECT grouped <> old_grouping.revision || ' ' || old_gallery.revision
                   FROM old_grouping, old_gallery);
      """;

  /** The enrolled faces. {@code links} tells which face each one is, if the album has it. */
  private static final String ENROLLED =
      """
      INSERT OR IGNORE INTO links SELECT id,
        id + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'old_sightings'), 0)
        FROM old_faces;
      INSERT OR IGNORE INTO faces (id) SELECT face FROM links;
      INSERT OR IGNORE INTO statements SELECT face, 'is', people.id
        FROM old_faces JOIN links ON enrolment = old_faces.id JOIN people USING (name);
      INSERT INTO enrolments SELECT id, face, name = '', source, NULL, view
        FROM old_faces JOIN links ON enrolment = id;
      INSERT INTO features SELECT links.face, digest, width, height, thumbnail, features, crop
        FROM old_faces JOIN links ON enrolment = id JOIN old_appearances old ON old.face = id;
      INSERT INTO templates SELECT face, weights FROM old_templates;
      INSERT INTO parts SELECT role, faces, stored FROM old_parts WHERE role <> 'fit';
      UPDATE gallery SET fixed = (SELECT fixed FROM old_gallery);
      """;

  private FormatOne() {}

  static void migrate(Sql sql) {
    String exists = "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?";
    List<String> present = TABLES.stream().filter(table -> sql.exists(exists, table)).toList();
    sql.list(
            "SELECT name FROM sqlite_schema WHERE type = 'index' AND sql > ''", r -> r.getString(1))
        .forEach(index -> sql.script("DROP INDEX \"" + index.replace("\"", "\"\"") + "\""));
    present.forEach(table -> sql.script("ALTER TABLE %1$s RENAME TO old_%1$s".formatted(table)));
    Schema.createTables(sql);
    sql.script(
        """
        CREATE TEMP TABLE links (enrolment INTEGER PRIMARY KEY, face INTEGER);
        INSERT INTO people (name) SELECT DISTINCT name FROM old_faces WHERE name <> '';
        """);
    if (present.contains("grouping")) {
      sql.script(ALBUM);
      for (String path : sql.list("SELECT path FROM old_folders", row -> row.getString(1))) {
        String place = StoredPaths.place(new StoredPaths().read(path));
        sql.run("INSERT OR IGNORE INTO folders VALUES (?, ?)", place, path);
      }
    }
    sql.script(ENROLLED);
    Map.of("old_sightings", "faces", "old_faces", "enrolments")
        .forEach((old, table) -> continueNumbers(sql, old, table));
    present.forEach(table -> sql.script("DROP TABLE old_" + table));
  }

  /** The number of a face that was removed is never given to another. */
  private static void continueNumbers(Sql sql, String old, String table) {
    long last = sql.number("SELECT max(seq) FROM sqlite_sequence WHERE name IN (?, ?)", old, table);
    sql.run("DELETE FROM sqlite_sequence WHERE name = ?", table);
    sql.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last);
  }
}
