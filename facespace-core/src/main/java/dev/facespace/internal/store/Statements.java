package dev.facespace.internal.store;

import java.util.List;
import java.util.Optional;

/**
 * What the user has said about faces. Only a later statement overrules one. An enrolled face that
 * is left without a name is no longer enrolled.
 */
public record Statements(Sql sql) {
  /** A condition on a row of {@code faces}. */
  static final String FORGOTTEN =
      "EXISTS (SELECT 1 FROM statements WHERE face = faces.id AND kind = 'forgotten')";

  /** Another: it is ignored or forgotten. */
  static final String HIDDEN =
      "EXISTS (SELECT 1 FROM statements WHERE face = faces.id AND person = 0)";

  /** Who a face is said to be. */
  public Optional<Integer> personOf(long face) {
    return sql.first(
        "SELECT person FROM statements WHERE face = ? AND kind = 'is'", r -> r.getInt(1), face);
  }

  /** The faces that are said to be a person's. */
  public List<Long> facesOf(int person) {
    return sql.numbers("SELECT face FROM statements WHERE person = ? AND kind = 'is'", person);
  }

  public boolean mention(long face) {
    return sql.exists("SELECT 1 FROM statements WHERE face = ?", face);
  }

  public boolean denies(long face, int person) {
    return sql.exists(
        "SELECT 1 FROM statements WHERE face = ? AND kind = 'is not' AND person = ?", face, person);
  }

  /** This face is that person, and so not whoever it was said to be before. */
  public void is(long face, int person) {
    Optional<Integer> before = personOf(face);
    if (before.equals(Optional.of(person))) {
      return;
    }
    sql.run(
        "DELETE FROM statements WHERE face = ? AND (kind <> 'is not' OR person = ?)", face, person);
    before.ifPresent(other -> add(face, "is not", other));
    add(face, "is", person);
    sql.run(
        "DELETE FROM enrolments WHERE face = ?"
            + " AND (stranger OR (SELECT name FROM people WHERE id = ?) IS NULL)",
        face,
        person);
  }

  /** The same, where the name also holds for the faces that were only said to be one with it. */
  public void name(long face, int person) {
    People people = new People(sql);
    personOf(face)
        .filter(other -> people.nameOf(other).isEmpty() && !people.areApart(person, other))
        .ifPresent(nameless -> people.merge(nameless, person));
    is(face, person);
  }

  /** This face is not that person. */
  public void isNot(long face, int person) {
    if (personOf(face).equals(Optional.of(person))) {
      withdraw(face);
    }
    add(face, "is not", person);
  }

  /** Whatever face is not one person is not the other either, unless it is said to be. */
  public void extendDenials(int person, int other) {
    sql.run(
        """
        INSERT OR IGNORE INTO statements SELECT face, kind, ?2 FROM statements
        WHERE person = ?1 AND kind = 'is not'
          AND face NOT IN (SELECT face FROM statements WHERE person = ?2)
        """,
        person,
        other);
  }

  /** This face is of no interest. */
  public void ignore(long face) {
    if (personOf(face).isPresent()) {
      withdraw(face);
    }
    add(face, "ignored", 0);
  }

  /** Takes back who a face was said to be, with its enrolment and its place in their group. */
  public void withdraw(long face) {
    sql.run("DELETE FROM statements WHERE face = ? AND kind = 'is'", face);
    sql.run("DELETE FROM enrolments WHERE face = ?", face);
    sql.run("DELETE FROM placements WHERE face = ?", face);
  }

  void add(long face, String kind, int person) {
    sql.run("INSERT OR IGNORE INTO statements VALUES (?, ?, ?)", face, kind, person);
  }

  /** Says of a new face all that was said of another. */
  void copy(long face, long to) {
    sql.run(
        "INSERT INTO statements SELECT ?, kind, person FROM statements WHERE face = ?", to, face);
    sql.run("INSERT INTO tags SELECT ?, sidecar, name FROM tags WHERE face = ?", to, face);
  }
}
