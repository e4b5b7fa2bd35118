package dev.facespace.internal.store;

import dev.facespace.internal.metadata.Tag;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Turns tags into statements. It remembers what each face's tags said, since only a tag that has
 * changed is news: an unchanged one must not undo a correction.
 */
public final class Tags {
  private final Sql sql;
  private final People people;
  private final Statements statements;

  Tags(Sql sql) {
    this.sql = sql;
    this.people = new People(sql);
    this.statements = new Statements(sql);
  }

  /** What a face's tags said last. A name that has been forgotten is empty. */
  private List<Tag> of(long face) {
    return sql.list(
        "SELECT name, sidecar FROM tags WHERE face = ?",
        row -> new Tag(row.getString(1), row.getBoolean(2)),
        face);
  }

  /** The names in {@link #of}. */
  Set<String> names(long face) {
    return of(face).stream().map(Tag::name).collect(Collectors.toSet());
  }

  /**
   * Says that a face is whom its first new tag names. A face's first tag may be older than what the
   * user has said, and so does not overrule that. A forgotten face stays forgotten.
   *
   * @param overruled hears of a name that a correction has kept from the face
   * @return the person whom the face was given, if a tag was new
   */
  public Optional<Integer> apply(long face, Collection<Tag> tags, Consumer<String> overruled) {
    List<Tag> before = of(face);
    if (isClosed(face, before)) {
      return Optional.empty();
    }
    Optional<Tag> news = tags.stream().filter(tag -> isNews(tag, before)).findFirst();
    if (news.isEmpty()) {
      return Optional.empty();
    }
    String name = news.get().name();
    Optional<Integer> known = person(name);
    Optional<Integer> said = statements.personOf(face);
    if (before.isEmpty() && contradicts(face, known, said)) {
      overruled.accept(name);
      return Optional.empty();
    }
    int person = known.orElseGet(() -> people.obtain(name));
    statements.name(face, person);
    return Optional.of(person);
  }

  /** A program that starts a sidecar copies the photo's tags into it, which is no news. */
  private static boolean isNews(Tag tag, List<Tag> before) {
    return (tag.inSidecar() && before.stream().anyMatch(Tag::inSidecar))
        ? !before.contains(tag)
        : before.stream().noneMatch(old -> old.name().equals(tag.name()));
  }

  /** With the name erased, nothing tells whether a tag still holds it. */
  private boolean isClosed(long face, List<Tag> before) {
    return before.stream().anyMatch(tag -> tag.name().isEmpty())
        || sql.exists("SELECT 1 FROM faces WHERE id = ? AND " + Statements.FORGOTTEN, face);
  }

  private boolean contradicts(long face, Optional<Integer> person, Optional<Integer> said) {
    return sql.exists("SELECT 1 FROM faces WHERE id = ? AND " + Statements.HIDDEN, face)
        || person.filter(one -> statements.denies(face, one)).isPresent()
        || (!said.equals(person) && said.flatMap(people::nameOf).isPresent());
  }

  /** Whom a tag means. Tags keep the old name of somebody who has been renamed or merged. */
  private Optional<Integer> person(String name) {
    String alias = "SELECT person FROM aliases WHERE name = ?";
    return people.named(name).or(() -> sql.first(alias, row -> row.getInt(1), name));
  }

  /**
   * Remembers a face's tags.
   *
   * @param areAll whether it has no others. Those of a kind that it lacks stay even so, since a
   *     sidecar may return.
   */
  public void remember(long face, Collection<Tag> tags, boolean areAll) {
    List<Tag> before = of(face);
    if (isClosed(face, before)) {
      return;
    }
    for (Tag old : before) {
      if (areAll
          && !tags.contains(old)
          && tags.stream().anyMatch(tag -> tag.inSidecar() == old.inSidecar())) {
        sql.run(
            "DELETE FROM tags WHERE face = ? AND sidecar = ? AND name = ?",
            face,
            old.inSidecar(),
            old.name());
      }
    }
    for (Tag tag : tags) {
      sql.run("INSERT OR IGNORE INTO tags VALUES (?, ?, ?)", face, tag.inSidecar(), tag.name());
    }
  }

  /**
   * Keeps the tags of photos that an album gets later from bringing back a person who is about to
   * be erased. Their names are stored as short digests, which are aliases of nobody.
   */
  void bar(int person) {
    String names =
        "SELECT name FROM people WHERE id = ?1 UNION SELECT name FROM aliases WHERE person = ?1";
    for (String name : sql.list(names, row -> row.getString(1), person)) {
      sql.run("INSERT OR IGNORE INTO aliases SELECT ?, 0 FROM folders LIMIT 1", digest(name));
    }
  }

  /** Whether a name has been forgotten, and the user has not given it to anybody since. */
  public boolean isBarred(String name) {
    return person(name).isEmpty()
        && sql.exists("SELECT 1 FROM aliases WHERE name = ?", digest(name));
  }

  /**
   * 32 bits hardly ever confuse two names. A name has no control character, so none is a digest.
   */
  private static String digest(String name) {
    return "\t" + DigestUtils.sha256Hex(name).substring(0, 8);
  }

  /** The names of those whom a face is said not to be. */
  public Set<String> denied(long face) {
    return Set.copyOf(
        sql.list(
            "SELECT name FROM statements JOIN people ON people.id = person WHERE face = ? AND kind = 'is not' AND name IS NOT NULL",
            row -> row.getString(1),
            face));
  }
}
