package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Hands statements on when a file has been cropped or retouched into a new picture, to the faces
 * that are the same.
 */
final class EditedPhoto {
  /** One face, cropped or saved again, is closer to itself than this share of strangers. */
  private static final double SAME_FACE = 1e-5;

  /** A forgotten face has no signature, so it is known by a box that has hardly moved. */
  private static final double UNMOVED_BOX = 0.8;

  /** The pictures must then be related: their hashes differ in at most a quarter of their bits. */
  private static final int RELATED = 64;

  private final Tables tables;
  private final long before;
  private final Photos.FoundFaces picture;

  /** The picture has taken the place of the photo {@code before}. */
  EditedPhoto(Tables tables, long before, Photos.FoundFaces picture) {
    this.tables = tables;
    this.before = before;
    this.picture = picture;
  }

  /**
   * Unless a copy of the old photo remains, its faces' numbers and enrolments go along too.
   *
   * @param numbers those of the picture's faces, which have just been added to {@code photo}
   */
  void handOn(long photo, List<Long> numbers, boolean copyRemains) {
    StoredFaces faces = tables.faces();
    List<StoredFaces.Stored> free = new ArrayList<>(faces.in(before));
    for (int i = 0; i < numbers.size(); i++) {
      int row = i;
      Optional<StoredFaces.Stored> same =
          free.stream()
              .filter(old -> strangerChance(old, row) <= SAME_FACE)
              .min(Comparator.comparingDouble(old -> strangerChance(old, row)));
      if (same.isEmpty()) {
        continue;
      }
      StoredFaces.Stored old = same.get();
      free.remove(old);
      long twin = numbers.get(row);
      tables.statements().copy(old.id(), twin);
      new UndoLog(tables.sql).mirror(old.id(), twin);
      if (old.forgotten()) {
        tables.erasure().strip(twin);
      } else if (!copyRemains) {
        Face found = picture.faces().get(row);
        faces.signature(old.id()).ifPresent(signature -> faces.setSignature(twin, signature));
        faces.place(twin, before, old.face());
        faces.place(old.id(), photo, found);
        faces.setSeconds(twin, old.seconds());
        faces.setSeconds(old.id(), picture.seconds(row));
        faces.setSignature(old.id(), picture.signatures().rows(row, row + 1));
      }
    }
  }

  private double strangerChance(StoredFaces.Stored old, int row) {
    return tables
        .photos()
        .strangerChance(old.id(), picture, row)
        .orElseGet(() -> isUnmoved(old, row) ? 0.0 : 1.0);
  }

  private boolean isUnmoved(StoredFaces.Stored old, int row) {
    return old.seconds().equals(picture.seconds(row))
        && old.face().box().overlap(picture.faces().get(row).box()) >= UNMOVED_BOX
        && tables.photos().hash(before).map(picture.hash()::distanceTo).orElse(0) <= RELATED;
  }
}
