package dev.facespace.album;

import dev.facespace.gallery.Sighting;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.threshold.TemplateIndex;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Likeness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the groups and faces that came closest to being joined, and that the user has not parted.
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
  static List<Suggestion> of(AlbumSnapshot snapshot, List<Sighting> faces) {
    List<Unit> units = units(snapshot, Group.distinct(faces));
    List<Unit> open = units.stream().filter(unit -> !unit.isNamed()).toList();
    List<Unit> targets =
        units.stream().filter(unit -> unit.isNamed() || unit.faces().size() > 1).toList();
    if (open.isEmpty() || targets.isEmpty()) {
      return List.of();
    }
    List<List<Neighbor>> nearest =
        TemplateIndex.of(means(targets), IntStream.range(0, targets.size()).toArray())
            .nearest(means(open), NEIGHBORS);
    Likeness likeness = snapshot.likeness();
    JoinThresholds thresholds = new JoinThresholds(likeness);
    List<Suggestion> found = new ArrayList<>();
    for (int i = 0; i < open.size(); i++) {
      Unit unit = open.get(i);
      nearest.get(i).stream()
          .map(neighbor -> targets.get(neighbor.label()))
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
  private static List<Unit> units(AlbumSnapshot snapshot, List<Sighting> faces) {
    Map<Long, Cluster> clusters = new HashMap<>();
    for (Cluster cluster : Cluster.ofGroups(snapshot)) {
      cluster.faces.forEach(face -> clusters.put(face.id(), cluster));
    }
    List<Sighting> signed = faces.stream().filter(face -> clusters.containsKey(face.id())).toList();
    return Stream.concat(
            Group.of(signed).stream().filter(group -> !group.isJunk()).map(Group::faces),
            signed.stream()
                .filter(face -> face.group().isEmpty() && !face.face().isFaint())
                .map(List::of))
        .map(own -> new Unit(Objects.requireNonNull(clusters.get(own.get(0).id())), own))
        .toList();
  }

  private static Matrix means(List<Unit> units) {
    return Cluster.means(units.stream().map(Unit::cluster).toList());
  }
}
