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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Takes one person out of the album index, within a write: the faces that carry their name, the
 * groups and single faces that match their enrolled faces, and paths that spell their name. Each
 * face leaves its box behind, which keeps a later reading of that photo from storing it again.
 */
final class Forgetting {
  /** A face alone matches if so few strangers would come as close to the person. */
  private static final double FACE_MATCH = 0.005;

  /**
   * The same for most of a group's faces. Groups are more to lose by mistake, so all of them share
   * this chance, and a tenth of it if the person has a group already.
   */
  private static final double ANY_GROUP_MATCH = 0.2;

  /** The same for one face that was grouped with somebody else. */
  private static final double SURE_MATCH = 1e-5;

  private static final int NO_GROUP = -1;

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
    int own = Corrections.groupNamed(sql, name).orElse(NO_GROUP);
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
    Set<Integer> groups = matchingGroups(faces, chances, own);
    Set<Long> matching = new HashSet<>();
    for (int i = 0; i < chances.length; i++) {
      Entry face = faces.get(i);
      boolean denied =
          face.refused().contains(own)
              || (face.pinned() && census.givenNames().containsKey(face.group()));
      boolean alike =
          groups.contains(face.group())
              || chances[i] <= (face.group() == 0 ? FACE_MATCH : SURE_MATCH);
      if (alike && !denied) {
        matching.add(face.id());
      }
    }
    return matching;
  }

  /** The unnamed groups that match. */
  private Set<Integer> matchingGroups(List<Entry> faces, double[] chances, int own) {
    Map<Integer, List<Double>> byGroup = new HashMap<>();
    for (int i = 0; i < chances.length; i++) {
      byGroup.computeIfAbsent(faces.get(i).group(), group -> new ArrayList<>()).add(chances[i]);
    }
    byGroup.remove(0);
    sql.each("SELECT id FROM persons WHERE name <> ''", row -> row.getInt(1), byGroup::remove);
    double shared = own == NO_GROUP ? ANY_GROUP_MATCH : ANY_GROUP_MATCH / 10;
    double limit = Math.min(FACE_MATCH, shared / byGroup.size());
    byGroup.values().removeIf(all -> all.stream().sorted().toList().get(all.size() / 2) > limit);
    return byGroup.keySet();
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
