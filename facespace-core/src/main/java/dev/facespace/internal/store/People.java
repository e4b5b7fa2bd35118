package dev.facespace.internal.store;

import dev.facespace.recipe.Identity;
import dev.facespace.recipe.Person;
import java.util.List;
import java.util.Optional;

/** The people, by their ids. A person lasts for as long as a statement mentions them. */
public record People(Sql sql) {

  /** Everybody who has a name and a face, with the number of their enrolled faces. */
  public List<Person> all() {
    return sql.list(
        """
        SELECT name, count(enrolments.id) FROM people
        CROSS JOIN statements ON person = people.id AND kind = 'is'
        LEFT JOIN enrolments USING (face)
        WHERE name IS NOT NULL GROUP BY name ORDER BY name
        """,
        row -> new Person(row.getString(1), row.getInt(2)));
  }

  /** Everybody who has a name and a face, by name. */
  public List<Identity> identities() {
    return identities("ORDER BY name");
  }

  public Optional<Identity> identity(long person) {
    return identities("AND id = ?", person).stream().findFirst();
  }

  public Optional<Identity> withKey(String key) {
    return identities("AND key = ?", key).stream().findFirst();
  }

  public boolean anyHasKey() {
    return sql.exists("SELECT 1 FROM people WHERE key > ''");
  }

  private List<Identity> identities(String condition, Object... values) {
    return sql.list(
        "SELECT id, name, key FROM people WHERE name IS NOT NULL"
            + " AND EXISTS (SELECT 1 FROM statements WHERE person = people.id AND kind = 'is') "
            + condition,
        row ->
            new Identity(row.getLong(1), row.getString(2), Optional.ofNullable(row.getString(3))),
        values);
  }

  /** Gives a person a key, which anybody else loses, or takes theirs away. */
  public void setKey(int person, Optional<String> key) {
    sql.run("UPDATE people SET key = NULL WHERE key = ? AND id <> ?", key, person);
    sql.run("UPDATE people SET key = ?1 WHERE id = ?2 AND key IS NOT ?1", key, person);
  }

  private Optional<String> keyOf(int person) {
    return sql.first(
        "SELECT key FROM people WHERE id = ? AND key IS NOT NULL", row -> row.getString(1), person);
  }

  public Optional<Integer> named(String name) {
    return sql.first("SELECT id FROM people WHERE name = ?", row -> row.getInt(1), name);
  }

  /** The same, if some face is theirs. */
  public Optional<Integer> withFaces(String name) {
    return named(name).filter(this::hasFaces);
  }

  public Optional<String> nameOf(int person) {
    return sql.first(
        "SELECT name FROM people WHERE id = ? AND name IS NOT NULL", r -> r.getString(1), person);
  }

  /** Whether some face is theirs. If none is, they are only somebody whom some faces are not. */
  private boolean hasFaces(int person) {
    return sql.exists("SELECT 1 FROM statements WHERE person = ? AND kind = 'is'", person);
  }

  /** Whether a face of one is said not to be the other. */
  public boolean areApart(int person, int other) {
    return sql.exists(
        "SELECT 1 FROM statements denied CROSS JOIN statements said USING (face)"
            + " WHERE denied.kind = 'is not' AND denied.person IN (?1, ?2)"
            + " AND said.kind = 'is' AND said.person IN (?1, ?2)",
        person,
        other);
  }

  /** The person of this name, who is made if there is none. */
  public int obtain(String name) {
    return named(name).orElseGet(() -> add(Optional.of(name)));
  }

  public int addNameless() {
    return add(Optional.empty());
  }

  private int add(Optional<String> name) {
    return (int) sql.number("INSERT INTO people (name) VALUES (?) RETURNING id", name);
  }

  /** Gives a person a name that nobody with faces has, with all that was said about that name. */
  public void rename(int person, String name) {
    named(name).ifPresent(other -> merge(other, person));
    if (!nameOf(person).equals(Optional.of(name))) {
      keepAlias(person, person);
    }
    sql.run("UPDATE people SET name = ?1 WHERE id = ?2 AND name IS NOT ?1", name, person);
  }

  /** Says that two people are one, which overrules any statement that told them apart. */
  public void merge(int person, int into) {
    if (person == into) {
      return;
    }
    sql.run("UPDATE OR IGNORE statements SET person = ? WHERE person = ?", into, person);
    sql.run(
        """
        DELETE FROM statements WHERE person = ?1 OR (person = ?2 AND kind = 'is not'
          AND face IN (SELECT face FROM statements WHERE person = ?2 AND kind = 'is'))
        """,
        person,
        into);
    new Groups(sql).follow(person, into);
    sql.run("UPDATE aliases SET person = ? WHERE person = ?", into, person);
    keepAlias(person, into);
    setKey(into, keyOf(into).or(() -> keyOf(person)));
    sql.run("DELETE FROM people WHERE id = ?", person);
  }

  /** Lets the tags that bear a person's present name go on meaning somebody. */
  private void keepAlias(int person, int meant) {
    sql.run("DELETE FROM aliases WHERE name = (SELECT name FROM people WHERE id = ?)", person);
    sql.run(
        "INSERT INTO aliases SELECT name, ? FROM people WHERE id = ? AND name IN (SELECT name FROM tags)",
        meant,
        person);
  }

  /** At the end of an action, looks at those whom it has mentioned. */
  void dropUnused() {
    String mentioned =
        "SELECT person FROM undo_statements UNION SELECT id FROM undo_people EXCEPT SELECT 0";
    for (int person : sql.list(mentioned, row -> row.getInt(1))) {
      if (!hasFaces(person)) {
        new Groups(sql).release(person);
        setKey(person, Optional.empty());
        sql.run("DELETE FROM aliases WHERE person = ?", person);
        sql.run(
            "DELETE FROM people WHERE id = ?1"
                + " AND NOT EXISTS (SELECT 1 FROM statements WHERE person = ?1)",
            person);
      }
    }
  }
}
