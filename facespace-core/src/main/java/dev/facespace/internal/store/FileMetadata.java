package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Size;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** What the albums' files say of themselves, and whether that has to be read again. */
public final class FileMetadata {
  /**
   * The faces of a file, also the forgotten ones.
   *
   * @param size of the upright picture, if it is known
   */
  public record Layout(Optional<Size> size, List<Shown> faces) {}

  /** A face by its number, in a file's pixels, with the names that its tags gave last. */
  public record Shown(long id, Box box, Set<String> tagged) {}

  /**
   * Two files' tags are one if their boxes differ by no more than rounding and resizing explain.
   */
  private static final double SAME_TAG = 0.8;

  private final Sql sql;

  FileMetadata(Sql sql) {
    this.sql = sql;
  }

  public Layout layout(AlbumFiles.IndexedFile file) {
    Affine transform = transform(file);
    Tags tags = new Tags(sql);
    List<Shown> faces =
        new StoredFaces(sql)
            .in(file.photo()).stream()
                .map(
                    face ->
                        new Shown(
                            face.id(), transform.bounds(face.face().box()), tags.names(face.id())))
                .toList();
    return new Layout(
        sql.first(
            "SELECT width, height FROM photos WHERE id = ? AND width > 0",
            row -> {
              Box whole = transform.bounds(new Box(0, 0, row.getInt(1), row.getInt(2)));
              return new Size((int) Math.round(whole.width()), (int) Math.round(whole.height()));
            },
            file.photo()),
        faces);
  }

  private Affine transform(AlbumFiles.IndexedFile file) {
    return sql.first(
            "SELECT transform FROM files WHERE id = ?",
            row -> Blobs.affine(row.getBytes(1)),
            file.id())
        .orElse(Affine.IDENTITY);
  }

  /**
   * The face in a tag's box, which is added unless another file of the photo has brought it. It has
   * no signature, and so is compared with no other.
   */
  public long faceAt(AlbumFiles.IndexedFile file, Path path, Box box) {
    for (Shown known : layout(file).faces()) {
      if (known.box().overlap(box) >= SAME_TAG) {
        return known.id();
      }
    }
    sql.run(
        "UPDATE files SET path = ? WHERE id = ? AND path IS NULL",
        StoredPaths.write(path),
        file.id());
    Face face = new Face(transform(file).inverse().bounds(box), 0, List.of());
    long id = new StoredFaces(sql).add(file.photo(), face, OptionalDouble.empty());
    new Erasure(sql).strip(id);
    return id;
  }

  /**
   * Records a file's date.
   *
   * @param sidecars their stamp; empty to have the file read again next time
   */
  public void set(
      AlbumFiles.IndexedFile file, Optional<LocalDateTime> taken, Optional<Long> sidecars) {
    sql.run(
        "UPDATE files SET taken = ?, sidecars = ? WHERE id = ?",
        taken.map(time -> time.toEpochSecond(ZoneOffset.UTC)),
        sidecars,
        file.id());
  }

  /** The stamps of the videos that were found to be as short as a Live Photo's. */
  public Set<Long> shortClips() {
    return new HashSet<>(sql.numbers("SELECT stamp FROM short_clips"));
  }

  public void addShortClip(long stamp) {
    sql.run("INSERT OR IGNORE INTO short_clips VALUES (?)", stamp);
  }
}
