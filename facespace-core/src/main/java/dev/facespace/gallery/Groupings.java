package dev.facespace.gallery;

import dev.facespace.detect.Face;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Person;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives out what grouping an album needs, and stores its result. Thread-safe. */
public final class Groupings {
  /**
   * A face to be grouped.
   *
   * @param group the number of its present group, or 0
   * @param pinned whether it has to stay there
   * @param refused the groups that it must not join
   */
  public record Entry(
      long id, long photo, Face face, int group, boolean pinned, Set<Integer> refused) {}

  /**
   * The faces of an index at one moment.
   *
   * @param stamp identifies that moment
   * @param signatures a row for each of the faces
   * @param givenNames the names that the user has given to groups, of people who are enrolled
   */
  public record Census(
      String stamp, List<Entry> faces, Matrix signatures, Map<Integer, String> givenNames) {}

  /** A face, and its mean similarity to its group. */
  public record Placed(long face, double fit) {}

  /**
   * A group to be stored.
   *
   * @param number 0 for a new one
   * @param name may be empty
   */
  public record Proposal(int number, String name, List<Placed> faces) {}

  private static final String STAMP =
      "SELECT grouping.revision || ' ' || gallery.revision FROM grouping, gallery";

  private final Database database;

  Groupings(Database database) {
    this.database = database;
  }

  /** Whether no face, correction or enrolled person has changed since the groups were stored. */
  public boolean areCurrent() {
    return AlbumTables.read(
        database, true, sql -> sql.number("SELECT grouped = (" + STAMP + ") FROM grouping") == 1);
  }

  public Census census() {
    Census none = new Census("", List.of(), AlbumTables.matrix(List.of()), Map.of());
    return AlbumTables.read(database, none, Groupings::census);
  }

  static Census census(Sql sql) {
    Map<Long, Set<Integer>> refusals = new HashMap<>();
    sql.each(
        "SELECT face, person FROM refusals",
        row -> Map.entry(row.getLong(1), row.getInt(2)),
        pair -> refusals.computeIfAbsent(pair.getKey(), f -> new HashSet<>()).add(pair.getValue()));
    List<byte[]> vectors = new ArrayList<>();
    List<Entry> faces =
        sql.list(
            "SELECT id, photo, person, pinned, vector, outline FROM signatures JOIN sightings ON id = face"
                + " ORDER BY face",
            row -> {
              vectors.add(row.getBytes(5));
              long id = row.getLong(1);
              Set<Integer> refused = refusals.getOrDefault(id, Set.of());
              Face face = AlbumTables.face(row.getBytes(6));
              return new Entry(id, row.getLong(2), face, row.getInt(3), row.getBoolean(4), refused);
            });
    Map<Integer, String> names = new HashMap<>();
    sql.each(
        "SELECT id, name FROM persons WHERE given AND name IN (SELECT name FROM faces)",
        row -> Map.entry(row.getInt(1), row.getString(2)),
        pair -> names.put(pair.getKey(), pair.getValue()));
    return new Census(stamp(sql), faces, AlbumTables.matrix(vectors), names);
  }

  private static String stamp(Sql sql) {
    return sql.first(STAMP, row -> row.getString(1)).orElse("");
  }

  /** The signatures of each enrolled person's faces. */
  public Map<String, Matrix> enrolled(Likeness likeness) {
    return database.read(
        sql -> {
          Rows rows = new Rows(database, sql);
          Map<String, Matrix> people = new LinkedHashMap<>();
          for (Person person : rows.people()) {
            String name = person.name();
            people.put(name, likeness.signatures(rows.appearances(rows.entriesOf(name))));
          }
          return people;
        });
  }

  /**
   * Replaces the groups, unless the file has changed since the census. A face in none of them is
   * alone.
   */
  public boolean store(Census census, List<Proposal> groups) {
    return database.write(
        sql -> {
          if (!stamp(sql).equals(census.stamp())) {
            return false;
          }
          sql.run("UPDATE sightings SET person = NULL, fit = 0 WHERE NOT pinned");
          sql.run(
              "UPDATE persons SET name = '', given = 0"
                  + " WHERE NOT given OR name NOT IN (SELECT name FROM faces)");
          groups.forEach(group -> store(sql, group));
          sql.run(
              "DELETE FROM persons WHERE NOT EXISTS (SELECT 1 FROM sightings WHERE person ="
                  + " persons.id) AND id NOT IN (SELECT person FROM refusals)");
          sql.run(
              "DELETE FROM photos WHERE place IS NULL AND id NOT IN (SELECT photo FROM sightings)");
          sql.run("UPDATE grouping SET grouped = ?", census.stamp());
          return true;
        });
  }

  private static void store(Sql sql, Proposal group) {
    int number = group.number() == 0 ? Corrections.newGroup(sql) : group.number();
    sql.run("UPDATE persons SET name = ? WHERE id = ?", group.name(), number);
    for (Placed face : group.faces()) {
      sql.run(
          "UPDATE sightings SET person = ?, fit = ? WHERE id = ?", number, face.fit(), face.face());
    }
  }
}
