package dev.facespace.album;

import dev.facespace.detect.Face;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Albums that lie in no file. */
final class Snapshots {
  private Snapshots() {}

  /** Faces that are numbered from 0, with a signature and a photo's number for each. */
  static AlbumSnapshot of(List<Face> faces, Matrix signatures, IntUnaryOperator photo) {
    Likeness likeness = Recipe.auto().likeness();
    Matrix templates = likeness.impostors().templates(signatures);
    List<Entry> entries =
        IntStream.range(0, faces.size())
            .mapToObj(
                i ->
                    new Entry(
                        i, photo.applyAsInt(i), faces.get(i), templates.row(i), 0, 0, Set.of()))
            .toList();
    return new AlbumSnapshot(0, 0, entries, likeness, Map.of(), Map.of(), Set.of());
  }
}
