package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The albums' folders, and the files in which their photos were seen. A file is found by a digest
 * of its path. The path itself, which may hold somebody's name, is kept only while a face needs it.
 */
public final class AlbumFiles {
  /** A file as it lies on the disk now, in the album {@code folder}. Both paths are absolute. */
  public record DiskFile(Path file, Path folder, long size, long stamp) {
    /** Photos that were copied together may share size and time, and then swap names. */
    public static long stamp(BasicFileAttributes file) {
      return file.lastModifiedTime().to(TimeUnit.NANOSECONDS) + Objects.hashCode(file.fileKey());
    }
  }

  /**
   * A file as it was when last seen.
   *
   * @param place {@link StoredPaths#place} of its path
   * @param folder the same of its album
   * @param isStale whether it has to be read even if it is unchanged: format 1 kept no path where a
   *     name was struck out, and no hash to know a forgotten face by
   * @param sidecars their stamp when its metadata was read; empty if that is still due
   */
  public record IndexedFile(
      long id,
      long photo,
      String place,
      String folder,
      Optional<Path> file,
      boolean isStale,
      long size,
      long stamp,
      String digest,
      int minFace,
      Optional<Long> sidecars) {}

  /** What reading a file gave. */
  public record ReadFile(DiskFile stat, String digest, int minFace, Photos.FoundFaces picture) {}

  /**
   * A file of a photo, or one frame of a video, with some of its faces by their numbers, in its
   * pixels.
   */
  public record PhotoFile(
      long photo,
      Path file,
      OptionalDouble seconds,
      long size,
      String digest,
      Map<Long, Face> faces) {
    /** A quick guess at whether {@link #read} will give the picture. */
    public boolean seemsUnchanged() {
      try {
        return Files.size(file) == size;
      } catch (IOException e) {
        return false;
      }
    }

    /** Works on the first of a photo's files that is still as the scan saw it. */
    public static <T> Optional<T> firstRead(
        List<PhotoFile> copies, BiFunction<PhotoFile, Image, T> work) {
      return copies.stream()
          .flatMap(file -> file.read().map(picture -> work.apply(file, picture)).stream())
          .findFirst();
    }

    /** The picture, unless the file has changed or gone since the scan saw it. */
    public Optional<Image> read() {
      try {
        // A video may have gigabytes, and is asked for one frame after another.
        boolean same = seconds.isPresent() ? seemsUnchanged() : digestOf(file).equals(digest);
        return same ? Optional.of(VideoDecoder.picture(file, seconds)) : Optional.empty();
      } catch (FacespaceException e) {
        return Optional.empty();
      }
    }

    /** The faces, described in their order. */
    public List<Specimen> specimens(Recipe recipe, Image picture) {
      return faces.values().stream().map(face -> recipe.specimen(picture, face)).toList();
    }
  }

  /** A condition on a row of {@code files}. */
  static final String SHOWS_FACES =
      "EXISTS (SELECT 1 FROM faces WHERE photo = files.photo AND NOT " + Statements.FORGOTTEN + ")";

  /** A condition on a row of {@code faces}: it is more than the box of a tag. */
  private static final String WAS_FOUND = "length(outline) > " + Blobs.BOX_BYTES;

  private final Tables tables;
  private final Sql sql;

  AlbumFiles(Tables tables) {
    this.tables = tables;
    this.sql = tables.sql;
  }

  /** SHA-256 of a file's bytes. */
  public static String digestOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(in);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  /** The albums by their places, in the order of their paths. */
  public Map<String, Path> folders() {
    StoredPaths paths = new StoredPaths();
    Map<String, Path> folders = new LinkedHashMap<>();
    sql.each(
        "SELECT place, path FROM folders ORDER BY path",
        row -> Map.entry(row.getString(1), paths.read(row.getString(2))),
        folder -> folders.put(folder.getKey(), folder.getValue()));
    return folders;
  }

  public void addFolder(Path folder) {
    sql.run(
        "INSERT OR IGNORE INTO folders VALUES (?, ?)",
        StoredPaths.place(folder),
        StoredPaths.write(folder));
  }

  /** Takes an album off the list, and leaves its files. */
  public void removeFolder(String place) {
    sql.run("DELETE FROM folders WHERE place = ?", place);
  }

  /** Drops an album, and what was said about faces that are neither enrolled nor in another. */
  public void dropFolder(String place) {
    removeFolder(place);
    for (String table : List.of("statements", "tags")) {
      sql.run(
          """
          DELETE FROM %s WHERE face NOT IN (SELECT face FROM enrolments) AND face IN (
            SELECT faces.id FROM files JOIN faces USING (photo) WHERE folder = ?1 AND NOT EXISTS (
              SELECT 1 FROM files other WHERE other.photo = files.photo AND other.folder <> ?1))
          """
              .formatted(table),
          place);
    }
    sql.run("DELETE FROM files WHERE folder = ?", place);
  }

  /** Every file that has not been found to be gone. */
  public List<IndexedFile> known() {
    StoredPaths paths = new StoredPaths();
    return sql.list(
        "SELECT files.id, photo, place, folder, path, path IS NULL AND ("
            + SHOWS_FACES
            + " OR (hash IS NULL AND photo IN (SELECT photo FROM faces WHERE seconds IS NULL))),"
            + " size, stamp, digest, min_face, sidecars FROM files JOIN photos ON photos.id = photo"
            + " WHERE place IS NOT NULL ORDER BY files.id",
        row ->
            new IndexedFile(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getString(4),
                Optional.ofNullable(row.getString(5)).map(paths::read),
                row.getBoolean(6),
                row.getLong(7),
                row.getLong(8),
                row.getString(9),
                row.getInt(10),
                row.getObject(11) == null ? Optional.empty() : Optional.of(row.getLong(11))));
  }

  public boolean hasDigest(String digest) {
    return sql.exists("SELECT 1 FROM files WHERE digest = ?", digest);
  }

  /** Records a file that has the same bytes as a known one, in place of any that lay there. */
  public void addCopy(IndexedFile same, DiskFile stat) {
    vacate(stat);
    photoOf("id = ?", same.id()).ifPresent(match -> insert(stat, same.digest(), match));
  }

  /** Records a file that has been read, in place of any that lay there, and tells its photo. */
  public long add(ReadFile reading) {
    Photos photos = tables.photos();
    Photos.FoundFaces picture = reading.picture();
    Optional<Long> replaced = vacate(reading.stat());
    Optional<Photos.SamePhoto> known =
        photoOf("digest = ?", reading.digest()).or(() -> photos.match(picture));
    Photos.SamePhoto match = known.orElseGet(photos::add);
    long photo = match.photo();
    List<Long> faces = photos.merge(match, picture);
    photos.setHash(photo, picture.hash(), picture.size());
    if (known.isEmpty()) {
      replaced.ifPresent(
          old -> new EditedPhoto(tables, old, picture).handOn(photo, faces, isAt(old)));
    }
    sql.run("UPDATE photos SET min_face = ?1 WHERE id = ?2 AND ?1 <> 0", reading.minFace(), photo);
    insert(reading.stat(), reading.digest(), match);
    return photo;
  }

  /** The first photo of the files that meet a condition. */
  private Optional<Photos.SamePhoto> photoOf(String condition, Object value) {
    return sql.first(
        "SELECT photo, transform FROM files WHERE " + condition + " ORDER BY photo LIMIT 1",
        row -> new Photos.SamePhoto(row.getLong(1), Blobs.affine(row.getBytes(2)), 0),
        value);
  }

  private boolean isAt(long photo) {
    return sql.exists("SELECT 1 FROM files WHERE photo = ? AND place IS NOT NULL", photo);
  }

  /** Marks the file that lay in a place as gone, and tells its photo. */
  private Optional<Long> vacate(DiskFile stat) {
    Optional<Long> photo =
        sql.first(
            "UPDATE files SET place = NULL, path = NULL WHERE place = ? RETURNING photo",
            row -> row.getLong(1),
            StoredPaths.place(stat.file()));
    photo.ifPresent(new Summaries(sql)::touchPhoto);
    return photo;
  }

  private void insert(DiskFile stat, String digest, Photos.SamePhoto match) {
    sql.run(
        "INSERT INTO files SELECT NULL, photo, ?, ?, iif("
            + SHOWS_FACES
            + ", ?, NULL), ?, ?, ?, ?, NULL, NULL FROM (SELECT ? AS photo) files",
        StoredPaths.place(stat.file()),
        StoredPaths.place(stat.folder()),
        StoredPaths.write(stat.file()),
        stat.size(),
        stat.stamp(),
        digest,
        Blobs.transform(match.transform()),
        match.photo());
    new Summaries(sql).touchPhoto(match.photo());
    tables.groups().markStale();
  }

  /** Marks files as gone, and drops what no file that has gone still needs. */
  public void retire(Collection<IndexedFile> gone) {
    for (IndexedFile file : gone) {
      sql.run("UPDATE files SET place = NULL, path = NULL WHERE id = ?", file.id());
      new Summaries(sql).touchPhoto(file.photo());
    }
    sql.numbers("SELECT DISTINCT photo FROM files WHERE place IS NULL")
        .forEach(new OrphanRows(sql)::photo);
    tables.groups().markStale();
  }

  /** The files of each photo that lacks its hash or a signature, with the faces that lack one. */
  public List<PhotoFile> incomplete() {
    String unsigned = WAS_FOUND + " AND faces.id NOT IN (SELECT face FROM signatures)";
    return shown(unsigned, "(hash IS NULL AND seconds IS NULL) OR " + unsigned);
  }

  /** The files of every photo in which a face was found. */
  public List<PhotoFile> all() {
    return shown(WAS_FOUND, WAS_FOUND);
  }

  /** The files that show a face. */
  public List<PhotoFile> showing(long face) {
    return shown("1", "faces.id = ?", face);
  }

  /** The files that have a face which meets the condition, with those faces that are wanted. */
  private List<PhotoFile> shown(String wanted, String condition, Object... values) {
    StoredPaths paths = new StoredPaths();
    Map<Map.Entry<Long, OptionalDouble>, PhotoFile> files = new LinkedHashMap<>();
    sql.each(
        """
        SELECT files.id, photo, path, digest, faces.id, outline, transform, size, %s, seconds
        FROM faces JOIN files USING (photo) JOIN photos ON photos.id = photo
        WHERE path IS NOT NULL AND NOT %s AND (%s) ORDER BY photo, files.id
        """
            .formatted(wanted, Statements.FORGOTTEN, condition),
        row -> {
          PhotoFile empty =
              new PhotoFile(
                  row.getLong(2),
                  paths.read(row.getString(3)),
                  StoredFaces.seconds(row, 10),
                  row.getLong(8),
                  row.getString(4),
                  new LinkedHashMap<>());
          PhotoFile file =
              files.computeIfAbsent(Map.entry(row.getLong(1), empty.seconds()), key -> empty);
          if (row.getBoolean(9)) {
            file.faces().put(row.getLong(5), Blobs.face(row.getBytes(6), row.getBytes(7)));
          }
          return file;
        },
        file -> {},
        values);
    return List.copyOf(files.values());
  }
}
