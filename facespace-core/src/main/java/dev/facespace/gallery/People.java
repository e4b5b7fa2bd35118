package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.data.Names;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Recipe;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;

/** Changes to who is in a gallery, within a write. Names are as the user typed them. */
final class People {
  private final Rows rows;

  People(Rows rows) {
    this.rows = rows;
  }

  /** A person's faces; there is at least one. */
  List<Rows.Entry> facesOf(String name) {
    List<Rows.Entry> own = rows.entriesOf(Names.clean(name));
    if (own.isEmpty()) {
      throw new NotFoundException(
          "%s has nobody named %s. 'list' shows the names.".formatted(rows.file(), name));
    }
    return own;
  }

  byte[] crop(long face) {
    return rows.sql
        .first("SELECT crop FROM appearances WHERE face = ?", row -> row.getBytes(1), face)
        .orElseThrow(() -> noFace(face));
  }

  void rename(String name, String newName) {
    String clean = Names.clean(newName);
    if (!clean.equals(stored(name)) && !rows.entriesOf(clean).isEmpty()) {
      throw new FacespaceException(
          "%s already has a person named %s. Choose another name, or merge the two."
              .formatted(rows.file(), clean));
    }
    relabel(stored(name), clean);
  }

  void merge(String name, String into) {
    relabel(stored(name), stored(into));
  }

  /** A picture that both names have is kept once. */
  private void relabel(String name, String newName) {
    rows.sql.run("UPDATE OR IGNORE faces SET name = ? WHERE name = ?", newName, name);
    rows.sql.run("DELETE FROM faces WHERE name = ? AND name <> ?", name, newName);
    Sightings.relabel(rows, name, newName);
  }

  void remove(List<Long> faces) {
    for (long face : new LinkedHashSet<>(faces)) {
      if (rows.sql.run("DELETE FROM faces WHERE id = ?", face) == 0) {
        throw noFace(face);
      }
    }
  }

  void forget(String name, Recipe recipe) {
    String exact = stored(name);
    Sightings.forget(rows, recipe, exact);
    rows.sql.run("DELETE FROM faces WHERE name = ?", exact);
    strikeFromSources(exact);
  }

  /** Takes a name out of the file names of others' faces, as in "Ada and Grace.jpg". */
  private void strikeFromSources(String name) {
    if (name.codePoints().filter(Character::isLetter).count() < 3) {
      return; // "7" or "s1" in a file name is not about this person.
    }
    Pattern word =
        Pattern.compile("(?<![\\p{L}\\p{N}])" + Pattern.quote(name) + "(?![\\p{L}\\p{N}])");
    String query = "SELECT id, name, source, view FROM faces WHERE instr(source, ?)";
    for (Member face : rows.sql.list(query, Rows::member, name)) {
      String source = word.matcher(face.source()).replaceAll("…");
      rows.sql.run("UPDATE faces SET source = ? WHERE id = ?", source, face.id());
    }
  }

  private String stored(String name) {
    return facesOf(name).get(0).member().name();
  }

  private NotFoundException noFace(long face) {
    return new NotFoundException(
        "%s has no face %d. 'list' with a name shows their numbers.".formatted(rows.file(), face));
  }
}
