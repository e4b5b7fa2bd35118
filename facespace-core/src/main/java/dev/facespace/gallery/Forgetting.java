package dev.facespace.gallery;

import dev.facespace.gallery.Groupings.Census;
import dev.facespace.gallery.Groupings.Entry;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.recipe.Likeness;
import java.net.URI;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Takes one person out of the album index, within a write: the faces that carry their name, the
 * groups and single faces that match their enrolled faces, and paths that spell their name. Each
 * face leaves its box behind, which keeps a later reading of that photo from storing it again.
 */
final class Forgetting {
  /** A face matches if so few strangers would come as close to the person. */
  private static final double MATCH = 0.002;

  /** A face that was grouped with somebody else has to match far better. */
  private static final double SURE_MATCH = 1e-5;

  private final Rows rows;
  private final Sql sql;
  private final Likeness likeness;
  private final String name;

  Forgetting(Rows rows, Likeness likeness, String name) {
    this.rows = rows;
    this.sql = rows.sql;
    this.likeness = likeness;
    this.name = name;
  }

  void run() {
    int own = Corrections.groupNamed(sql, name).orElse(-1);
    Set<Long> faces = matching(own);
    sql.each("SELECT id FROM sightings WHERE person = ?", r -> r.getLong(1), faces::add, own);
    for (long face : faces) {
      AlbumTables.strip(sql, face);
      sql.run(
          "UPDATE sightings SET forgotten = 1, person = NULL, pinned = 0, enrolled = NULL"
              + " WHERE id = ?",
          face);
      sql.run("DELETE FROM refusals WHERE face = ?", face);
    }
    sql.run("DELETE FROM persons WHERE name = ?", name);
    sql.run("UPDATE photos SET path = NULL WHERE NOT " + AlbumTables.SHOWS_FACES);
    spellingName("photos").forEach(id -> sql.run("UPDATE photos SET path = NULL WHERE id = ?", id));
    spellingName("folders").forEach(id -> sql.run("DELETE FROM folders WHERE rowid = ?", id));
  }

  /** The faces that look like the person, but for those that the user has said are not theirs. */
  private Set<Long> matching(int own) {
    Census census = Groupings.census(sql);
    List<Entry> faces = census.faces();
    double[] chances = strangerChances(census.signatures());
    Set<Integer> others =
        new HashSet<>(sql.list("SELECT id FROM persons WHERE name <> ''", row -> row.getInt(1)));
    Map<Integer, Double> shareMatching =
        IntStream.range(0, faces.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> faces.get(i).group(),
                    Collectors.averagingInt(i -> chances[i] <= MATCH ? 1 : 0)));
    Set<Long> matching = new HashSet<>();
    for (int i = 0; i < chances.length; i++) {
      Entry face = faces.get(i);
      boolean denied =
          face.refused().contains(own)
              || (face.pinned() && census.givenNames().containsKey(face.group()));
      boolean alike =
          face.group() == 0
              ? chances[i] <= MATCH
              : chances[i] <= SURE_MATCH
                  || (!others.contains(face.group())
                      && shareMatching.getOrDefault(face.group(), 0.0) >= 0.5);
      if (alike && !denied) {
        matching.add(face.id());
      }
    }
    return matching;
  }

  private double[] strangerChances(Matrix signatures) {
    Matrix person = likeness.signatures(rows.appearances(rows.entriesOf(name)));
    List<List<Neighbor>> nearest =
        Index.of(person, new int[person.rows()], Distance.COSINE).nearest(signatures, 1);
    return nearest.stream()
        .mapToDouble(found -> likeness.strangerChance(1 - found.get(0).distance(), person.rows()))
        .toArray();
  }

  /** The rows of a table whose path holds the name, however its words are joined. */
  private List<Long> spellingName(String table) {
    String wanted = words(name);
    return sql
        .list(
            "SELECT rowid, path FROM " + table + " WHERE path IS NOT NULL",
            row -> Map.entry(row.getLong(1), words(URI.create(row.getString(2)).getPath())))
        .stream()
        .filter(row -> wanted.strip().length() >= 3 && row.getValue().contains(wanted))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The letters of a text in lower case, with one space around each word. */
  private static String words(String text) {
    String composed = Normalizer.normalize(" " + text + " ", Normalizer.Form.NFC);
    return composed.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{M}]+", " ");
  }
}
