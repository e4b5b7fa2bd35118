package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.detect.Face;
import dev.facespace.internal.store.AlbumChange;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Groups.Proposal;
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

  /**
   * The groups of faces that are numbered from 0, with a signature and a photo's number for each.
   */
  static List<Proposal> groups(List<Face> faces, Matrix signatures, IntUnaryOperator photo) {
    Likeness likeness = Recipe.auto().likeness();
    Matrix templates = likeness.impostors().templates(signatures);
    List<Entry> entries =
        IntStream.range(0, faces.size())
            .mapToObj(
                i ->
                    new Entry(
                        i, photo.applyAsInt(i), faces.get(i), templates.row(i), 0, 0, Set.of()))
            .toList();
    var snapshot = new AlbumSnapshot(0, 0, entries, likeness, Map.of(), Map.of(), Set.of());
    var change = new AlbumChange(snapshot, List.of(), List.of(), List.of(), true);
    return Regrouping.of(
            change, new GroupReader(change, none -> List.of()), faces.size(), Progress.NONE)
        .groups();
  }
}
