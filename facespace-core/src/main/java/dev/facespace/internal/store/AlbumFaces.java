package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The albums' faces as the user sees them, once for each file that shows them, the most typical of
 * their groups first. Statements are applied as the faces are read, so a grouping that is out of
 * date cannot contradict one.
 */
public final class AlbumFaces {
  /**
   * A face in one file.
   *
   * @param group its group's number, even if it is the only face there; or 0
   * @param confirmed whether the user has said who it is
   */
  public record Row(
      long id,
      Path file,
      Face face,
      int group,
      Optional<String> name,
      boolean confirmed,
      Optional<LocalDateTime> taken,
      OptionalDouble seconds) {}

  private static final String ROWS =
      """
      WITH seen AS (
        SELECT faces.id AS face, photo, outline, seconds, said.person AS said, %1$s AS hidden, fit,
          CASE
            WHEN said.person IS NOT NULL THEN (SELECT number FROM groups WHERE person = said.person)
            WHEN NOT EXISTS (
              SELECT 1 FROM statements denied LEFT JOIN groups ON groups.number = placements.number
              WHERE denied.face = faces.id AND denied.person IN (0, groups.person, recognised))
            THEN placements.number
          END AS number
        FROM faces LEFT JOIN placements ON placements.face = faces.id
        LEFT JOIN statements said ON said.face = faces.id AND said.kind = 'is'
        WHERE NOT %2$s AND %3$s)
      SELECT %4$s FROM seen CROSS JOIN files USING (photo)
      LEFT JOIN groups ON groups.number = seen.number
      LEFT JOIN people own ON own.id = said
      LEFT JOIN people owner ON owner.id = coalesce(recognised, groups.person)
      WHERE %5$s
      """;

  private static final String COLUMNS =
      "face, path, outline, transform, seen.number, coalesce(own.name, owner.name),"
          + " said IS NOT NULL, taken, seconds";

  /** The faces that may be in the groups that a condition picks. */
  private static final String NEAR =
      """
      faces.id IN (
        WITH chosen (number) AS (%s)
        SELECT face FROM placements WHERE number IN chosen
        UNION SELECT face FROM statements WHERE kind = 'is' AND person IN (
          SELECT person FROM groups WHERE number IN chosen UNION SELECT %s))
      """;

  /** Candidates and conditions, for the group or the person that the first value gives. */
  static final String NEAR_GROUP = NEAR.formatted("SELECT ?1", "NULL");

  static final String NEAR_PERSON =
      NEAR.formatted("SELECT number FROM groups WHERE ?1 IN (person, recognised)", "?1");
  static final String OF_PERSON = "iif(own.name IS NULL, owner.id, own.id) = ?1";

  private final Sql sql;

  AlbumFaces(Sql sql) {
    this.sql = sql;
  }

  /** Every face that is not ignored. */
  public List<Row> all() {
    return select("1", "NOT hidden");
  }

  public List<Row> ignored() {
    return select("1", "hidden");
  }

  /** One face, even if it is ignored. */
  public List<Row> numbered(long face) {
    return select("faces.id = ?", "1", face);
  }

  public List<Row> inGroup(int number) {
    return select(NEAR_GROUP, "seen.number = ?1", number);
  }

  /** The faces that bear a person's name. */
  public List<Row> of(int person) {
    return select(NEAR_PERSON, OF_PERSON, person);
  }

  /** A row for each file of each face among the candidates that meets the condition. */
  static String query(String columns, String candidates, String condition) {
    return ROWS.formatted(Statements.HIDDEN, Statements.FORGOTTEN, candidates, columns, condition);
  }

  static Optional<LocalDateTime> taken(ResultSet row, int column) throws SQLException {
    return row.getObject(column) == null
        ? Optional.empty()
        : Optional.of(LocalDateTime.ofEpochSecond(row.getLong(column), 0, ZoneOffset.UTC));
  }

  private List<Row> select(String candidates, String condition, Object... values) {
    StoredPaths paths = new StoredPaths();
    return sql.list(
        query(COLUMNS, candidates, "path IS NOT NULL AND " + condition)
            + "ORDER BY coalesce(fit, 0) DESC, face, files.id",
        row ->
            new Row(
                row.getLong(1),
                paths.read(row.getString(2)),
                Blobs.face(row.getBytes(3), row.getBytes(4)),
                row.getInt(5),
                Optional.ofNullable(row.getString(6)),
                row.getBoolean(7),
                taken(row, 8),
                StoredFaces.seconds(row, 9)),
        values);
  }
}
