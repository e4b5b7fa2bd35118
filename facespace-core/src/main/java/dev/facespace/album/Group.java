package dev.facespace.album;

import dev.facespace.gallery.Sighting;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The faces of one person.
 *
 * @param number stays the same from run to run, and is never given to another group
 * @param faces the most typical first, once for each copy of their photos
 */
public record Group(int number, Optional<String> name, List<Sighting> faces) {
  public Group {
    faces = List.copyOf(faces);
  }

  /** The number of its faces. One whose photo has copies counts once. */
  public int size() {
    return distinct(faces).size();
  }

  /**
   * Whether it is likely to be blur, lettering or bystanders: it has no name, and about half of its
   * faces or more are unclear.
   */
  public boolean isJunk() {
    List<Sighting> own = distinct(faces);
    long unclear = own.stream().filter(face -> !face.face().isSure()).count();
    return name.isEmpty()
        && own.stream().noneMatch(Sighting::confirmed)
        && unclear > 0
        && 2 * unclear + 1 >= own.size();
  }

  /** How much it matters: each face counts by its size and by how clear it is. */
  private double weight() {
    return distinct(faces).stream().mapToDouble(face -> BestFaces.clarity(face.face())).sum();
  }

  /** Each face once, in the first of its photo's copies. */
  public static List<Sighting> distinct(List<Sighting> faces) {
    Set<Long> seen = new HashSet<>();
    return faces.stream().filter(face -> seen.add(face.id())).toList();
  }

  /**
   * The groups that these faces lie in, those that matter most first and junk last. Faces alone are
   * left out.
   */
  public static List<Group> of(List<Sighting> faces) {
    record Ranked(Group group, boolean isJunk, double weight) {}
    return faces.stream()
        .filter(face -> face.group().isPresent())
        .collect(Collectors.groupingBy(Sighting::group))
        .values()
        .stream()
        .map(own -> new Group(own.get(0).group().orElseThrow(), own.get(0).name(), own))
        .map(group -> new Ranked(group, group.isJunk(), group.weight()))
        .sorted(
            Comparator.comparing(Ranked::isJunk)
                .thenComparingDouble(one -> -one.weight())
                .thenComparingInt(one -> one.group().number()))
        .map(Ranked::group)
        .toList();
  }
}
