package dev.facespace.gallery;

import dev.facespace.detect.Face;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The photos that an album index has read. Each method that changes it is one transaction.
 * Thread-safe.
 *
 * <p>A photo is found by a digest of its path. The path itself, which may hold somebody's name, is
 * kept only while one of the photo's faces is.
 */
public final class Photos {
  /** A file as it lies on the disk now, in the album {@code folder}. Both paths are absolute. */
  public record Stat(Path file, Path folder, long size, long stamp) {}

  /**
   * A photo as it was when last seen.
   *
   * @param place {@link #place} of its path
   * @param folder the same of its album
   * @param lacksPath whether it shows faces, and yet its path has been erased
   */
  public record Known(
      long id,
      String place,
      String folder,
      Optional<Path> file,
      boolean lacksPath,
      long size,
      long stamp,
      String digest,
      int minFace) {}

  /** What reading a photo gave: its faces, and a row of signatures for each. */
  public record Reading(
      Stat stat, String digest, int minFace, List<Face> faces, Matrix signatures) {}

  private final Database database;

  Photos(Database database) {
    this.database = database;
  }

  /** What stands for an absolute path in the index. */
  public static String place(Path path) {
    return DigestUtils.sha256Hex(uri(path)).substring(0, 24);
  }

  /** A URI keeps a name's bytes in any locale. Its last slash would depend on what is there. */
  private static String uri(Path path) {
    String uri = path.toUri().toString();
    return path.getParent() != null && uri.endsWith("/") ? uri.substring(0, uri.length() - 1) : uri;
  }

  /** The albums that have been indexed. */
  public List<Path> folders() {
    return AlbumTables.read(
        database,
        List.of(),
        sql -> sql.list("SELECT path FROM folders ORDER BY path", row -> path(row.getString(1))));
  }

  public void addFolders(List<Path> folders) {
    AlbumTables.change(
        database,
        sql ->
            folders.forEach(
                folder -> sql.run("INSERT OR IGNORE INTO folders VALUES (?)", uri(folder))));
  }

  /** Drops an album, and {@linkplain #retire retires} the photos that were last seen in it. */
  public void retireFolder(Path folder) {
    AlbumTables.change(
        database,
        sql -> {
          sql.run("DELETE FROM folders WHERE path = ?", uri(folder));
          sql.list("SELECT id FROM photos WHERE folder = ?", row -> row.getLong(1), place(folder))
              .forEach(photo -> retire(sql, photo));
        });
  }

  /** Drops an album with all that was said about its photos. */
  public void eraseFolder(Path folder) {
    AlbumTables.change(
        database,
        sql -> {
          sql.run("DELETE FROM folders WHERE path = ?", uri(folder));
          sql.run("DELETE FROM photos WHERE folder = ?", place(folder));
        });
  }

  /** Every photo that has not been found to be gone. */
  public List<Known> known() {
    return AlbumTables.read(
        database,
        List.of(),
        sql ->
            sql.list(
                "SELECT id, place, folder, path, path IS NULL AND "
                    + AlbumTables.SHOWS_FACES
                    + ", size, stamp, digest, min_face FROM photos WHERE place IS NOT NULL",
                row ->
                    new Known(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        Optional.ofNullable(row.getString(4)).map(Photos::path),
                        row.getBoolean(5),
                        row.getLong(6),
                        row.getLong(7),
                        row.getString(8),
                        row.getInt(9))));
  }

  private static Path path(String uri) {
    return Path.of(URI.create(uri));
  }

  /** Records where photos lie now, by their numbers. Two of them may have changed places. */
  public void move(Map<Long, Stat> moves) {
    AlbumTables.change(
        database,
        sql -> {
          moves.keySet().forEach(id -> sql.run("UPDATE photos SET place = NULL WHERE id = ?", id));
          moves.forEach(
              (id, stat) -> {
                at(sql, stat).ifPresent(replaced -> retire(sql, replaced));
                locate(sql, id, stat);
              });
        });
  }

  /** Drops photos that have gone, but for the corrections that would apply if they came back. */
  public void retire(Collection<Long> photos) {
    AlbumTables.change(database, sql -> photos.forEach(photo -> retire(sql, photo)));
  }

  /** Adds photos. Each replaces any that lay in its place, and takes over its corrections. */
  public void add(List<Reading> readings, Likeness likeness) {
    AlbumTables.change(database, sql -> readings.forEach(reading -> add(sql, reading, likeness)));
  }

  private static void add(Sql sql, Reading reading, Likeness likeness) {
    Optional<Long> replaced = at(sql, reading.stat());
    Lineage lineage = new Lineage(sql, replaced.orElse(0L), reading.digest());
    long photo =
        sql.number(
            "INSERT INTO photos VALUES (NULL, NULL, '', NULL, 0, 0, ?, ?) RETURNING id",
            reading.digest(),
            reading.minFace());
    for (int i = 0; i < reading.faces().size(); i++) {
      Face face = reading.faces().get(i);
      Matrix signature = reading.signatures().rows(i, i + 1);
      long id =
          sql.number(
              "INSERT INTO sightings VALUES (NULL, ?, ?, 1, NULL, 0, 0, 0, NULL) RETURNING id",
              photo,
              AlbumTables.outline(face));
      if (!lineage.handDown(id, face.box(), signature, likeness)) {
        sql.run("INSERT INTO signatures VALUES (?, ?)", id, signature.toBytes());
      }
    }
    lineage.dropSuperseded();
    replaced.ifPresent(old -> retire(sql, old));
    locate(sql, photo, reading.stat());
  }

  private static Optional<Long> at(Sql sql, Stat stat) {
    return sql.first(
        "SELECT id FROM photos WHERE place = ?", row -> row.getLong(1), place(stat.file()));
  }

  private static void locate(Sql sql, long photo, Stat stat) {
    sql.run(
        "UPDATE photos SET place = ?, folder = ?, size = ?, stamp = ?, path = iif("
            + AlbumTables.SHOWS_FACES
            + ", ?, NULL) WHERE id = ?",
        place(stat.file()),
        place(stat.folder()),
        stat.size(),
        stat.stamp(),
        uri(stat.file()),
        photo);
  }

  private static void retire(Sql sql, long photo) {
    sql.run(
        "DELETE FROM sightings WHERE photo = ? AND NOT pinned AND NOT forgotten"
            + " AND NOT EXISTS (SELECT 1 FROM refusals WHERE face = sightings.id)",
        photo);
    List<Long> corrected =
        sql.list("SELECT id FROM sightings WHERE photo = ?", row -> row.getLong(1), photo);
    corrected.forEach(face -> AlbumTables.strip(sql, face));
    sql.run(
        corrected.isEmpty()
            ? "DELETE FROM photos WHERE id = ?"
            : "UPDATE photos SET place = NULL, path = NULL WHERE id = ?",
        photo);
  }
}
