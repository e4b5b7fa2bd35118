package dev.facespace.album;

import dev.facespace.gallery.Sighting;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Tables;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Likeness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the groups and faces that grouping came closest to joining, and that the user has not
 * parted.
 */
final class Suggestions {
  /** A question is worth asking if no more strangers than this are as alike. */
  private static final double PLAUSIBLE = 0.25;

  private static final int NEIGHBORS = 4;

  /** A person's faces, a group's, or a face alone. */
  private record Unit(Cluster cluster, List<Sighting> faces) {
    boolean isNamed() {
      return faces.get(0).name().isPresent();
    }
  }

  private Suggestions() {}

  /** One for each group or face at most, the best first. */
  static List<Suggestion> of(Tables tables, List<Sighting> faces) {
    AlbumSnapshot snapshot = AlbumSnapshot.of(tables);
    if (snapshot.faces().isEmpty()) {
      return List.of();
    }
    Likeness likeness = snapshot.likeness(tables);
    List<Unit> units = units(tables, snapshot, likeness, Group.distinct(faces));
    List<Unit> open = units.stream().filter(unit -> !unit.isNamed()).toList();
    int[] targets =
        IntStream.range(0, units.size())
            .filter(i -> units.get(i).isNamed() || units.get(i).faces().size() > 1)
            .toArray();
    if (open.isEmpty() || targets.length == 0) {
      return List.of();
    }
    List<List<Neighbor>> nearest =
        Index.of(
                means(IntStream.of(targets).mapToObj(units::get).toList()),
                targets,
                Distance.NEGATED_INNER_PRODUCT)
            .nearest(Impostors.asProbes(means(open)), NEIGHBORS);
    JoinThresholds thresholds = new JoinThresholds(likeness);
    List<Suggestion> found = new ArrayList<>();
    for (int i = 0; i < open.size(); i++) {
      Unit unit = open.get(i);
      nearest.get(i).stream()
          .map(neighbor -> units.get(neighbor.label()))
          .filter(other -> other.isNamed() || (unit.faces().size() > 1 && precedes(other, unit)))
          .filter(other -> unit.cluster().mayJoin(other.cluster(), thresholds))
          .findFirst()
          .map(
              other ->
                  new Suggestion(
                      unit.faces(),
                      other.faces(),
                      likeness.strangerChance(unit.cluster().similarity(other.cluster()), 1)))
          .filter(one -> one.strangerChance() <= PLAUSIBLE)
          .ifPresent(found::add);
    }
    Map<Path, Double> largest = new HashMap<>();
    faces.forEach(face -> largest.merge(face.file(), face.face().box().area(), Math::max));
    found.sort(Comparator.comparingDouble(one -> one.strangerChance() / worth(one, largest)));
    return List.copyOf(found);
  }

  /**
   * A photo's main face is likelier to be somebody's, and matters more, than one in the background.
   */
  private static double worth(Suggestion question, Map<Path, Double> largest) {
    return question.faces().stream()
        .mapToDouble(face -> face.face().box().area() / largest.getOrDefault(face.file(), 1.0))
        .average()
        .orElseThrow();
  }

  /** Of two groups, the smaller is the one that is asked about. */
  private static boolean precedes(Unit one, Unit other) {
    int lead = one.faces().size() - other.faces().size();
    return lead > 0 || (lead == 0 && one.faces().get(0).id() < other.faces().get(0).id());
  }

  /** Without junk, and without the faces alone that may be no faces. */
  private static List<Unit> units(
      Tables tables, AlbumSnapshot snapshot, Likeness likeness, List<Sighting> faces) {
    Matrix templates = likeness.impostors().templates(snapshot.signatures());
    Map<Long, Integer> rows = new HashMap<>();
    snapshot.faces().forEach(face -> rows.put(face.id(), rows.size()));
    List<Sighting> signed = faces.stream().filter(face -> rows.containsKey(face.id())).toList();
    return Stream.concat(
            Group.of(signed).stream().filter(group -> !group.isJunk()).map(Group::faces),
            signed.stream()
                .filter(face -> face.group().isEmpty() && !face.face().isFaint())
                .map(List::of))
        .map(
            own -> {
              List<Integer> at = own.stream().map(face -> rows.get(face.id())).toList();
              int said =
                  at.stream().map(snapshot.faces()::get).mapToInt(Entry::person).max().orElse(0);
              Cluster cluster =
                  new Cluster(own.get(0).name().flatMap(tables.people()::named).orElse(said));
              at.forEach(row -> cluster.add(row, snapshot.faces().get(row), templates));
              return new Unit(cluster, own);
            })
        .toList();
  }

  private static Matrix means(List<Unit> units) {
    return Matrix.of(units.stream().map(unit -> unit.cluster().mean()).toArray(float[][]::new));
  }
}
