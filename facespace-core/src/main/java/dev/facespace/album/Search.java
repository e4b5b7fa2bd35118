package dev.facespace.album;

import dev.facespace.gallery.Groupings.Census;
import dev.facespace.gallery.Groupings.Entry;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the faces of whoever one face shows, as if that face were added to the album. */
final class Search {
  private Search() {}

  /** The group that the example would join, and the faces alone that would join the example. */
  static Set<Long> like(Matrix example, Census census, Likeness likeness) {
    List<Entry> faces = census.faces();
    Strictness strictness = new Strictness(likeness, faces.size());
    float[] wanted = example.row(0);
    Map<Integer, Cluster> groups = new HashMap<>();
    Set<Long> found = new HashSet<>();
    for (int row = 0; row < faces.size(); row++) {
      Entry face = faces.get(row);
      Cluster cluster =
          face.group() == 0
              ? new Cluster(0, wanted.length)
              : groups.computeIfAbsent(face.group(), group -> new Cluster(group, wanted.length));
      cluster.add(row, face, census.signatures().row(row));
      if (face.group() == 0 && cluster.similarity(wanted) >= strictness.needed(1, 1)) {
        found.add(face.id());
      }
    }
    groups.values().stream()
        .filter(group -> group.similarity(wanted) >= strictness.needed(1, group.size()))
        .max(Comparator.comparingDouble(group -> group.similarity(wanted)))
        .ifPresent(
            group -> {
              group.rows.forEach(row -> found.add(faces.get(row).id()));
              faces.stream()
                  .filter(face -> face.refused().contains(group.pinned()))
                  .forEach(face -> found.remove(face.id()));
            });
    return found;
  }
}
