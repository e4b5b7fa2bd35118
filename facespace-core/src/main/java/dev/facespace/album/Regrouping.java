package dev.facespace.album;

import dev.facespace.Progress;
import dev.facespace.internal.store.AlbumChange;
import dev.facespace.internal.store.AlbumChange.Untouched;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Groups.GroupMember;
import dev.facespace.internal.store.Groups.Grouping;
import dev.facespace.internal.store.Groups.Label;
import dev.facespace.internal.store.Groups.Proposal;
import dev.facespace.internal.store.Summaries.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns an album's faces and statements into numbered and named groups. */
final class Regrouping {
  /**
   * A large album is grouped afresh whenever its size passes a power of this, so that early joins
   * do not last for ever. Over its growth, that costs about eleven full groupings. A group's faces
   * are read again by the same rule.
   */
  private static final double GROWTH = 1.1;

  /** So many of a cluster's faces were in a group before. */
  private record Claim(Cluster cluster, int number, int faces) {}

  private final AlbumChange change;
  private final AlbumSnapshot snapshot;
  private final GroupReader reader;
  private final JoinThresholds thresholds;

  /** The number of each person's group, by the person's id. */
  private final Map<Integer, Integer> ownNumbers = new HashMap<>();

  private Regrouping(AlbumChange change, GroupReader reader) {
    this.change = change;
    this.snapshot = change.snapshot();
    this.reader = reader;
    thresholds = new JoinThresholds(snapshot.likeness());
    snapshot.labels().forEach((number, label) -> ownNumbers.put(label.person(), number));
    ownNumbers.remove(0);
  }

  /**
   * The groups that a change reaches, the largest first.
   *
   * @param small an album of up to so many faces is grouped afresh, and gets no summaries
   */
  static Grouping of(AlbumChange change, GroupReader reader, int small, Progress progress) {
    AlbumSnapshot snapshot = change.snapshot();
    int untouched = change.untouched().stream().mapToInt(Untouched::size).sum();
    int all = untouched + snapshot.faces().size();
    if (all == 0) {
      return new Grouping(List.of(), List.of(), Optional.empty());
    }
    Regrouping job = new Regrouping(change, reader);
    long old = all - snapshot.faces().stream().filter(job::isNew).count();
    List<Cluster> clusters =
        old <= small || hasGrown(old, all) ? job.linkAfresh(progress) : job.linkChanged(progress);
    Map<Cluster, Integer> changed = job.name(clusters);
    Map<Cluster, Proposal> groups = job.propose(changed, clusters);
    return new Grouping(
        changed.keySet().stream().flatMap(one -> one.faces.stream()).map(Entry::id).toList(),
        groups.values().stream()
            .sorted(Comparator.comparingInt(group -> -group.faces().size()))
            .toList(),
        all > small && change.templatesLast()
            ? Optional.of(
                changed.keySet().stream().flatMap(one -> summaries(one, groups.get(one))).toList())
            : Optional.empty());
  }

  private boolean isNew(Entry face) {
    return face.id() > snapshot.lastGrouped();
  }

  /** Whether a power of {@link #GROWTH} lies between two sizes. */
  static boolean hasGrown(long before, long now) {
    return growthSteps(before) != growthSteps(now);
  }

  private static int growthSteps(long faces) {
    return (int) (Math.log((double) faces) / Math.log(GROWTH));
  }

  private List<Cluster> linkAfresh(Progress progress) {
    return Linkage.join(
        Cluster.gather(reader.all().stream().map(Cluster::new)), all -> true, thresholds, progress);
  }

  /** Goes on from the present groups. Only new and corrected faces look for neighbours. */
  private List<Cluster> linkChanged(Progress progress) {
    Stream<Cluster> parts =
        Stream.concat(
            change.untouched().stream()
                .map(stored -> new Cluster(stored, snapshot.label(stored.group()).person())),
            snapshot.faces().stream().map(this::inItsGroup));
    return Linkage.join(
        Cluster.gather(parts),
        one ->
            !one.faces.isEmpty()
                && (one.person() != 0 || one.refusals() > 0 || isNew(one.faces.get(0))),
        thresholds,
        progress);
  }

  private Cluster inItsGroup(Entry face) {
    int group = face.refused().contains(snapshot.owner(face.group())) ? 0 : face.group();
    return new Cluster(
        face, group, face.person() != 0 ? face.person() : snapshot.label(group).person());
  }

  /** The clusters that are no longer as they were stored, each with its named person or 0. */
  private Map<Cluster, Integer> name(List<Cluster> clusters) {
    reader.readNearNewlyEnrolled(clusters, thresholds);
    reader.readChanged(clusters);
    Map<Cluster, Integer> named = new GroupNaming(snapshot, thresholds).name(clusters);
    named.keySet().removeIf(Cluster::isUntouched);
    reader.readChanged(named.keySet()); // Naming may have joined some.
    return named;
  }

  /** A group for each changed cluster but the faces alone that are nobody's. */
  private Map<Cluster, Proposal> propose(Map<Cluster, Integer> named, List<Cluster> all) {
    Map<Cluster, Label> labels = new LinkedHashMap<>();
    named.forEach((cluster, person) -> labels.put(cluster, label(cluster, person)));
    labels.entrySet().removeIf(e -> e.getKey().size() == 1 && e.getValue().owner() == 0);
    Map<Cluster, Integer> numbers = numbers(labels, all);
    Map<Cluster, Proposal> groups = new LinkedHashMap<>();
    labels.forEach(
        (one, label) ->
            groups.put(one, new Proposal(numbers.getOrDefault(one, 0), label, place(one))));
    return groups;
  }

  /** One for the cluster, and one for each face that its group has turned away. */
  private static Stream<Summary> summaries(Cluster cluster, @Nullable Proposal group) {
    if (group == null || group.faces().size() == cluster.faces.size()) {
      return Stream.of(cluster.summary());
    }
    Set<Long> placed = group.faces().stream().map(GroupMember::face).collect(Collectors.toSet());
    List<Cluster> kept = new ArrayList<>();
    List<Cluster> alone = new ArrayList<>();
    cluster.unread.forEach(stored -> kept.add(new Cluster(stored, 0)));
    cluster.faces.forEach(
        face -> (placed.contains(face.id()) ? kept : alone).add(new Cluster(face)));
    return Stream.concat(kept.stream().reduce(Cluster::absorb).stream(), alone.stream())
        .map(Cluster::summary);
  }

  /** A person keeps their group even while none of the photos that were confirmed is there. */
  private Label label(Cluster cluster, int named) {
    int person = cluster.person() == 0 && ownNumbers.containsKey(named) ? named : cluster.person();
    return new Label(person, named == person ? 0 : named);
  }

  /** A person's number stays theirs. Any other goes to the cluster that holds most of its faces. */
  private Map<Cluster, Integer> numbers(Map<Cluster, Label> labels, List<Cluster> all) {
    Map<Cluster, Integer> numbers = new HashMap<>();
    List<Claim> claims = new ArrayList<>();
    labels.forEach(
        (cluster, label) -> {
          Optional.ofNullable(ownNumbers.get(label.person()))
              .ifPresent(number -> numbers.put(cluster, number));
          cluster.unread.forEach(stored -> numbers.put(cluster, stored.group()));
          Map<Integer, Integer> before = new TreeMap<>();
          cluster.faces.forEach(face -> before.merge(face.group(), 1, Integer::sum));
          before.remove(0);
          before.forEach((number, faces) -> claims.add(new Claim(cluster, number, faces)));
        });
    claims.sort(Comparator.comparingInt(claim -> -claim.faces()));
    Set<Integer> taken = new HashSet<>(ownNumbers.values());
    all.forEach(cluster -> cluster.unread.forEach(stored -> taken.add(stored.group())));
    for (Claim claim : claims) {
      if (!numbers.containsKey(claim.cluster()) && taken.add(claim.number())) {
        numbers.put(claim.cluster(), claim.number());
      }
    }
    return numbers;
  }

  /**
   * A cluster's faces. Of several in one photo, the confirmed or the most typical one stays, and
   * with it those that could have formed a group with it, as the faces of a photo strip can.
   */
  private List<GroupMember> place(Cluster cluster) {
    record ScoredFace(Entry face, double similarity) {}
    Map<Long, List<Entry>> kept = new HashMap<>();
    return cluster.faces.stream()
        .map(face -> new ScoredFace(face, cluster.similarity(face.template())))
        .sorted(
            Comparator.comparing((ScoredFace fit) -> fit.face().person() == 0)
                .thenComparingDouble(fit -> -fit.similarity())
                .thenComparingLong(fit -> fit.face().id()))
        .filter(fit -> stays(fit.face(), kept))
        .map(fit -> new GroupMember(fit.face().id(), fit.similarity()))
        .toList();
  }

  private boolean stays(Entry face, Map<Long, List<Entry>> keptByPhoto) {
    List<Entry> kept = keptByPhoto.computeIfAbsent(face.photo(), photo -> new ArrayList<>());
    boolean stays =
        kept.isEmpty()
            || face.person() != 0
            || kept.stream()
                .anyMatch(
                    other -> new Cluster(other, 0, 0).mayJoin(new Cluster(face, 0, 0), thresholds));
    return stays && kept.add(face);
  }
}
