package dev.facespace.album;

import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the faces of whoever one face shows, as if that face were added to the album. */
final class ExampleSearch {
  private ExampleSearch() {}

  /** The group that the example would join, and whatever else is surely the same person. */
  static Set<Long> like(Matrix example, AlbumSnapshot snapshot, Likeness likeness) {
    List<Entry> faces = snapshot.faces();
    float[] wanted = likeness.impostors().templates(example).row(0);
    Matrix templates = likeness.impostors().templates(snapshot.signatures());
    Map<Integer, Cluster> groups = new HashMap<>();
    List<Cluster> people = new ArrayList<>();
    Map<Integer, Integer> owners = new HashMap<>();
    snapshot.numbers().forEach((person, group) -> owners.put(group, person));
    for (int row = 0; row < faces.size(); row++) {
      Entry face = faces.get(row);
      Cluster cluster = groups.get(face.group());
      if (cluster == null || face.group() == 0) {
        cluster = new Cluster(owners.getOrDefault(face.group(), face.person()));
        groups.put(face.group(), cluster);
        people.add(cluster);
      }
      cluster.add(row, face, templates);
    }
    JoinThresholds thresholds = new JoinThresholds(likeness);
    List<Cluster> alike =
        people.stream()
            .filter(
                one -> one.similarity(wanted) >= thresholds.neededToMatch(one, true, people.size()))
            .sorted(
                Comparator.comparing((Cluster one) -> one.size() == 1)
                    .thenComparingDouble(one -> -one.similarity(wanted)))
            .toList();

    Set<Long> found = new HashSet<>();
    List<Cluster> taken = new ArrayList<>();
    for (Cluster one : alike) {

      if ((taken.isEmpty()
              || one.similarity(wanted) >= thresholds.neededToMatch(one, false, people.size()))
          && taken.stream().allMatch(other -> one.mayJoin(other, thresholds))) {
        taken.add(one);
        one.rows.forEach(row -> found.add(faces.get(row).id()));
      }
    }
    return found;
  }
}
