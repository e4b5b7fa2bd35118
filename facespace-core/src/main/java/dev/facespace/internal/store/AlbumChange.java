package dev.facespace.internal.store;

import dev.facespace.internal.store.Summaries.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a grouping starts from: the faces that have changed since the last one with the rest of
 * their groups, and a summary of every other group. Without {@link Summaries}, it has all faces.
 *
 * @param snapshot has only the faces that no untouched summary covers
 * @param touched the ids that were looked up for it, with those of faces that have gone
 * @param newlyEnrolled the people who have gained an enrolled face
 * @param templatesLast whether a face keeps its template, as a summary needs. It does not where the
 *     model of strangers is fitted to the album.
 */
public record AlbumChange(
    AlbumSnapshot snapshot,
    List<Untouched> untouched,
    List<Long> touched,
    List<Integer> newlyEnrolled,
    boolean templatesLast) {
  /**
   * A group, or a face alone, that is as the last grouping left it.
   *
   * @param group its number, or 0
   * @param refused the ids of those whom it cannot be
   */
  public record Untouched(Summary summary, int group, Set<Integer> refused) {
    public int size() {
      return summary.faces().length;
    }
  }

  public static AlbumChange of(Tables tables) {
    Sql sql = tables.sql;
    Summaries summaries = new Summaries(sql);
    if (!summaries.exist()) {
      boolean builtIn = tables.recipe().likeness().knowsStrangers();
      return new AlbumChange(AlbumSnapshot.of(tables), List.of(), List.of(), List.of(), builtIn);
    }
    // By the group's number, or by the negated id of a face alone.
    Map<Long, Set<Integer>> refused =
        AlbumSnapshot.sets(
            sql,
            """
            SELECT coalesce(number, -face), person FROM statements LEFT JOIN placements USING (face)
              WHERE kind = 'is not'
            UNION ALL SELECT number, other FROM (%s) JOIN groups ON person = one
            """
                .formatted(AlbumSnapshot.APART));
    List<Long> touched = sql.numbers("SELECT face FROM touched_faces");
    BitSet isTouched = new BitSet();
    touched.forEach(face -> isTouched.set(Math.toIntExact(face)));
    List<Untouched> untouched = new ArrayList<>();
    summaries.each(
        (summary, group) -> {
          long[] faces = summary.faces();
          if (Arrays.stream(faces).anyMatch(face -> isTouched.get((int) face))) {
            Arrays.stream(faces).forEach(touched::add);
          } else {
            long key = group == 0 ? -faces[0] : group;
            untouched.add(new Untouched(summary, group, refused.getOrDefault(key, Set.of())));
          }
        });
    List<Integer> newlyEnrolled =
        sql.list(
            "SELECT DISTINCT person FROM touched_faces CROSS JOIN enrolments USING (face)"
                + " CROSS JOIN statements USING (face) WHERE kind = 'is'",
            row -> row.getInt(1));
    AlbumSnapshot snapshot = AlbumSnapshot.of(tables, touched);
    return new AlbumChange(snapshot, untouched, touched, newlyEnrolled, true);
  }

  /** Reads the faces of untouched groups later on. It gives none if the file has changed since. */
  public List<AlbumSnapshot.Entry> read(Tables tables, List<Untouched> groups) {
    List<Long> ids =
        groups.stream().flatMapToLong(one -> Arrays.stream(one.summary().faces())).boxed().toList();
    return tables.groups().stamp() == snapshot.stamp()
        ? AlbumSnapshot.faces(tables, ids)
        : List.of();
  }
}
