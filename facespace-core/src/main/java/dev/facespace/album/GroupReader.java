package dev.facespace.album;

import dev.facespace.internal.store.AlbumChange;
import dev.facespace.internal.store.AlbumChange.Untouched;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Groups.Label;
import dev.facespace.internal.threshold.TemplateIndex;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Neighbor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the faces of the stored groups for which a summary will not do. A group that is left unread
 * keeps its number, its label and the order of its faces.
 */
final class GroupReader {
  private final AlbumChange change;
  private final AlbumSnapshot snapshot;
  private final Function<List<Untouched>, List<Entry>> source;

  GroupReader(AlbumChange change, Function<List<Untouched>, List<Entry>> source) {
    this.change = change;
    this.snapshot = change.snapshot();
    this.source = source;
  }

  /** Every face of the album, in the order of their ids. */
  List<Entry> all() {
    return Stream.concat(snapshot.faces().stream(), facesOf(change.untouched()).stream())
        .sorted(Comparator.comparingLong(Entry::id))
        .toList();
  }

  /** Reads the clusters that may be named after somebody who has gained an enrolled face. */
  void readNearNewlyEnrolled(List<Cluster> clusters, JoinThresholds thresholds) {
    Matrix enrolled =
        Matrix.stack(
            change.newlyEnrolled().stream()
                .flatMap(person -> Stream.ofNullable(snapshot.enrolled().get(person)))
                .toList());
    if (enrolled.rows() == 0) {
      return;
    }
    List<Cluster> open =
        clusters.stream()
            .filter(one -> !one.unread.isEmpty() && !snapshot.named().contains(one.person()))
            .toList();
    if (open.isEmpty()) {
      return;
    }
    List<List<Neighbor>> nearest =
        TemplateIndex.of(enrolled, new int[enrolled.rows()]).nearest(Cluster.means(open), 1);
    List<Cluster> near = new ArrayList<>();
    for (int i = 0; i < open.size(); i++) {
      if (1 - nearest.get(i).get(0).distance()
          >= thresholds.neededToCompare(open.get(i), clusters.size())) {
        near.add(open.get(i));
      }
    }
    read(near, (cluster, part) -> true);
  }

  /** Leaves each cluster one unread group at most, and only if it is still much the same group. */
  void readChanged(Collection<Cluster> clusters) {
    Set<Integer> people = clusters.stream().map(Cluster::person).collect(Collectors.toSet());
    people.remove(0);
    read(
        clusters,
        (cluster, part) -> {
          Label label = snapshot.label(part.group());
          return label.person() != cluster.person()
              || cluster.refuses(label.recognised())
              || people.contains(label.recognised())
              || (!cluster.isUntouched()
                  && (Regrouping.hasGrown(part.size(), cluster.size())
                      || sharesAPhoto(cluster, part)));
        });
  }

  /** Then only one of two faces may stay, which takes both to decide. */
  private static boolean sharesAPhoto(Cluster cluster, Untouched part) {
    Set<Long> others =
        cluster.faces.stream().map(Entry::photo).collect(Collectors.toCollection(HashSet::new));
    cluster.unread.stream()
        .filter(other -> !other.equals(part))
        .forEach(other -> Arrays.stream(other.summary().photos()).forEach(others::add));
    return Arrays.stream(part.summary().photos()).anyMatch(others::contains);
  }

  private void read(Collection<Cluster> clusters, BiPredicate<Cluster, Untouched> isNeeded) {
    List<Untouched> wanted = new ArrayList<>();
    Map<Long, Cluster> owners = new HashMap<>();
    for (Cluster cluster : clusters) {
      for (Untouched part :
          cluster.unread.stream().filter(one -> isNeeded.test(cluster, one)).toList()) {
        cluster.unread.remove(part);
        wanted.add(part);
        Arrays.stream(part.summary().faces()).forEach(face -> owners.put(face, cluster));
      }
    }
    facesOf(wanted).forEach(face -> Objects.requireNonNull(owners.get(face.id())).faces.add(face));
  }

  private List<Entry> facesOf(List<Untouched> groups) {
    return groups.isEmpty() ? List.of() : source.apply(groups);
  }
}
