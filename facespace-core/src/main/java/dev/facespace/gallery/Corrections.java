package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Stores what the user says about an album's groups. Each method is one transaction. Thread-safe.
 *
 * <p>A correction pins the faces of every group that it touches. Pinned faces stay together, and
 * two groups with pinned faces stay apart.
 */
public final class Corrections {
  private final Database database;

  Corrections(Database database) {
    this.database = database;
  }

  /**
   * Says that faces show a person, and tells the number of that person's group.
   *
   * @param group the group that they make up, which keeps its number unless the person has a group
   *     already; or 0
   */
  public int name(List<Long> faces, int group, String name) {
    return AlbumTables.changeAndGet(
        database,
        sql -> {
          int own = groupNamed(sql, name).orElseGet(() -> group == 0 ? newGroup(sql) : group);
          faces.forEach(face -> put(sql, face, own));
          if (group != 0) {
            join(sql, group, own);
          }
          sql.run("UPDATE persons SET name = ?, given = 1 WHERE id = ?", name, own);
          return own;
        });
  }

  /** Notes which faces were enrolled under a name, with their features' digests. */
  public void enrolled(String name, Map<Long, String> digests) {
    AlbumTables.change(
        database,
        sql ->
            digests.forEach(
                (face, digest) ->
                    sql.run(
                        "UPDATE sightings SET enrolled ="
                            + " (SELECT id FROM faces WHERE name = ? AND digest = ?) WHERE id = ?",
                        name,
                        digest,
                        face)));
  }

  /** The gallery's faces that came from sightings which no longer carry their name. */
  public List<Long> wronglyEnrolled() {
    return AlbumTables.read(
        database,
        List.of(),
        sql ->
            sql.list(
                "SELECT DISTINCT faces.id FROM sightings JOIN faces ON faces.id = enrolled"
                    + " LEFT JOIN persons ON persons.id = person WHERE persons.name IS NOT faces.name",
                row -> row.getLong(1)));
  }

  /** Makes groups one, with the first one's number and any name that one of them has. */
  public void merge(List<Integer> groups) {
    AlbumTables.change(
        database,
        sql -> {
          List<String> names =
              groups.stream()
                  .map(group -> nameOf(sql, group))
                  .filter(name -> !name.isEmpty())
                  .distinct()
                  .toList();
          if (names.size() > 1) {
            throw new FacespaceException(
                "These groups are %s. If they are one person, give them one name."
                    .formatted(String.join(" and ", names)));
          }
          int into = groups.get(0);
          groups.forEach(group -> join(sql, group, into));
          for (String name : names) {
            sql.run("UPDATE persons SET name = ?, given = 1 WHERE id = ?", name, into);
          }
        });
  }

  /** Moves faces into a group. */
  public void move(List<Long> faces, int group) {
    AlbumTables.change(
        database,
        sql -> {
          confirm(sql, group);
          faces.forEach(face -> put(sql, face, group));
        });
  }

  /** Moves faces into a new group, and tells its number. */
  public int split(List<Long> faces) {
    return AlbumTables.changeAndGet(
        database,
        sql -> {
          faces.forEach(face -> pin(sql, groupOf(sql, face)));
          int group = newGroup(sql);
          faces.forEach(face -> put(sql, face, group));
          return group;
        });
  }

  /** Takes faces out of their groups, and bars them from those groups and their names. */
  public void reject(List<Long> faces) {
    AlbumTables.change(
        database,
        sql -> {
          for (long face : faces.stream().distinct().toList()) {
            int group = groupOf(sql, face);
            if (group == 0) {
              throw new FacespaceException(
                  "Face %d is alone and has no name already. Check its number.".formatted(face));
            }
            confirm(sql, group);
            sql.run("UPDATE sightings SET person = NULL, pinned = 0, fit = 0 WHERE id = ?", face);
            sql.run("INSERT OR IGNORE INTO refusals VALUES (?, ?)", face, group);
          }
        });
  }

  /** Follows a person's change of name, which may join two groups. */
  static void relabel(Sql sql, String name, String newName) {
    Optional<Integer> kept = groupNamed(sql, newName);
    Optional<Integer> renamed = groupNamed(sql, name);
    sql.run("UPDATE persons SET name = ? WHERE name = ?", newName, name);
    if (kept.isPresent() && renamed.isPresent() && !kept.equals(renamed)) {
      join(sql, renamed.orElseThrow(), kept.orElseThrow());
      confirm(sql, kept.orElseThrow());
    }
  }

  static int newGroup(Sql sql) {
    return (int) sql.number("INSERT INTO persons VALUES (NULL, '', 0) RETURNING id");
  }

  static Optional<Integer> groupNamed(Sql sql, String name) {
    return sql.first("SELECT id FROM persons WHERE name = ?", row -> row.getInt(1), name);
  }

  private static void join(Sql sql, int group, int into) {
    if (group != into) {
      sql.run("UPDATE sightings SET person = ? WHERE person = ?", into, group);
      sql.run("UPDATE OR IGNORE refusals SET person = ? WHERE person = ?", into, group);
      sql.run("DELETE FROM persons WHERE id = ?", group);
    }
    pin(sql, into);
    sql.run(
        "DELETE FROM refusals WHERE person = ?1"
            + " AND face IN (SELECT id FROM sightings WHERE person = ?1)",
        into);
  }

  private void put(Sql sql, long face, int group) {
    if (sql.run("UPDATE sightings SET person = ?, pinned = 1 WHERE id = ? AND live", group, face)
        == 0) {
      throw Sightings.noFace(database, face);
    }
    sql.run("DELETE FROM refusals WHERE face = ? AND person = ?", face, group);
  }

  /** Pins a group, and makes a name that it was recognised by the user's word. */
  private static void confirm(Sql sql, int group) {
    pin(sql, group);
    sql.run("UPDATE persons SET given = name <> '' WHERE id = ?", group);
  }

  private static void pin(Sql sql, int group) {
    sql.run("UPDATE sightings SET pinned = 1 WHERE person = ? AND NOT pinned", group);
  }

  private int groupOf(Sql sql, long face) {
    return sql.first("SELECT person FROM sightings WHERE id = ? AND live", r -> r.getInt(1), face)
        .orElseThrow(() -> Sightings.noFace(database, face));
  }

  private static String nameOf(Sql sql, int group) {
    return sql.first("SELECT name FROM persons WHERE id = ?", r -> r.getString(1), group)
        .orElse("");
  }
}
