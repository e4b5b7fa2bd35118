package dev.facespace.gallery;

import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells which faces go when a person is forgotten: those that are said or recognised to be theirs,
 * and the unnamed groups and single faces that match them. Whatever the user has said is not theirs
 * stays.
 */
record Forgetting(Tables tables, int person, AlbumSnapshot snapshot) {
  /** A face alone matches if so few strangers would come as close to the person. */
  private static final double FACE_MATCH = 0.001;

  /**
   * The same for most of a group's faces. Groups are more to lose by mistake, so all of them share
   * this chance, and a tenth of it if the person has a group already.
   */
  private static final double ANY_GROUP_MATCH = 0.2;

  /** The same for one face that was grouped with somebody else. */
  private static final double SURE_MATCH = 1e-5;

  static Set<Long> facesOf(Tables tables, int person) {
    Set<Long> faces = new HashSet<>(tables.statements().facesOf(person));
    tables.albumFaces().of(person).forEach(face -> faces.add(face.id()));
    faces.addAll(new Forgetting(tables, person, AlbumSnapshot.ofAll(tables)).matching());
    return faces;
  }

  private Set<Long> matching() {
    List<Entry> faces = snapshot.faces();
    double[] chances = snapshot.strangerChances(faces, person);
    Set<Integer> groups = matchingGroups(chances);
    Set<Long> matching = new HashSet<>();
    for (int i = 0; i < chances.length; i++) {
      Entry face = faces.get(i);

      boolean alike =
          groups.contains(face.group())
              || chances[i] <= (face.group() == 0 ? FACE_MATCH : SURE_MATCH);
      if (alike && snapshot.mayBe(face, person)) {
        matching.add(face.id());
      }
    }
    return matching;
  }

  /** The unnamed groups that match. */
  private Set<Integer> matchingGroups(double[] chances) {
    Map<Integer, List<Double>> byGroup = new HashMap<>();
    for (int i = 0; i < chances.length; i++) {
      byGroup
          .computeIfAbsent(snapshot.faces().get(i).group(), g -> new ArrayList<>())
          .add(chances[i]);
    }
    byGroup.keySet().removeIf(g -> g == 0 || snapshot.hasName(g));
    double shared = tables.groups().of(person).isEmpty() ? ANY_GROUP_MATCH : ANY_GROUP_MATCH / 10;
    double limit = Math.min(FACE_MATCH, shared / byGroup.size());
    byGroup.values().removeIf(all -> all.stream().sorted().toList().get(all.size() / 2) > limit);
    return byGroup.keySet();
  }
}
