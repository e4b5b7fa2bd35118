package dev.facespace.internal.store;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The groups' numbers, whose they are, and the faces that grouping has put in them. */
public final class Groups {
  /**
   * Whose a group is. Either id may be 0.
   *
   * @param person whom its confirmed faces are said to be
   * @param recognised the enrolled person whom it resembles
   */
  public record Label(int person, int recognised) {
    public static final Label NOBODY = new Label(0, 0);

    /** The person whose name it bears, if they have one; or 0. */
    public int owner() {
      return recognised != 0 ? recognised : person;
    }
  }

  /** A face, and its mean similarity to its group. */
  public record GroupMember(long face, double fit) {}

  /**
   * A group to be stored.
   *
   * @param number 0 for a new one
   */
  public record Proposal(int number, Label label, List<GroupMember> faces) {}

  /**
   * What a grouping has found. The groups that it did not reach are left out.
   *
   * @param faces the ids of those that it looked at. One that is in none of the groups is alone.
   * @param summaries of the groups and the faces alone; absent if the album is to have none
   */
  public record Grouping(
      List<Long> faces, List<Proposal> groups, Optional<List<Summaries.Summary>> summaries) {}

  private final Sql sql;

  Groups(Sql sql) {
    this.sql = sql;
  }

  /** Counts the changes to anything that grouping reads. */
  long stamp() {
    return sql.number("SELECT changes FROM gallery");
  }

  void markStale() {
    sql.run("UPDATE gallery SET changes = changes + 1");
  }

  /** The same after faces got other signatures, so that the present groups are no guide. */
  void markRedrawn() {
    sql.run("UPDATE gallery SET changes = changes + 1, grouped = -1");
    new Summaries(sql).clear();
  }

  /** The highest id of a face in a group, or 0 if the groups are no guide. */
  long lastGrouped() {
    return sql.number("SELECT (SELECT max(face) FROM placements) FROM gallery WHERE grouped >= 0");
  }

  /** Whether no face, statement or enrolment has changed since the groups were stored. */
  public boolean areCurrent() {
    return sql.exists("SELECT 1 FROM gallery WHERE grouped = changes")
        || !sql.exists("SELECT 1 FROM files UNION ALL SELECT 1 FROM summaries");
  }

  public Label label(int number) {
    return sql.first(
            "SELECT person, recognised FROM groups WHERE number = ?",
            row -> new Label(row.getInt(1), row.getInt(2)),
            number)
        .orElse(Label.NOBODY);
  }

  /** By the groups' numbers. A group that is nobody's has none. */
  Map<Integer, Label> labels() {
    Map<Integer, Label> labels = new HashMap<>();
    sql.each(
        "SELECT number, person, recognised FROM groups",
        row -> Map.entry(row.getInt(1), new Label(row.getInt(2), row.getInt(3))),
        label -> labels.put(label.getKey(), label.getValue()));
    return labels;
  }

  /** The group that holds a person's confirmed faces, or else one that is recognised as them. */
  public Optional<Integer> of(int person) {
    return first("person", person).or(() -> first("recognised", person));
  }

  private Optional<Integer> first(String column, int person) {
    return sql.first(
        "SELECT number FROM groups WHERE " + column + " = ?", row -> row.getInt(1), person);
  }

  /** A number that no group has had. */
  public int add() {
    return (int) sql.number("UPDATE gallery SET last_group = last_group + 1 RETURNING last_group");
  }

  /** Makes a group the person's one group. Any that they had joins it. */
  public void assign(int number, int person) {
    first("person", person).ifPresent(before -> join(before, number));
    setLabel(number, new Label(person, 0));
  }

  /** Moves a group's faces into another, which keeps its label. */
  public void join(int number, int into) {
    if (number != into) {
      sql.run("UPDATE placements SET number = ? WHERE number = ?", into, number);
      setLabel(number, Label.NOBODY);
    }
  }

  private void setLabel(int number, Label label) {
    if (!label(number).equals(label)) {
      sql.run("DELETE FROM groups WHERE number = ?", number);
      sql.run(
          "INSERT INTO groups SELECT ?1, nullif(?2, 0), nullif(?3, 0) WHERE ?2 OR ?3",
          number,
          label.person(),
          label.recognised());
    }
  }

  /** Follows the merge of one person into another, whose group keeps its number. */
  void follow(int person, int into) {
    Optional<Integer> kept = of(into);
    Optional<Integer> joining = of(person);
    sql.run("UPDATE groups SET recognised = ? WHERE recognised = ?", into, person);
    if (joining.isPresent()) {
      // A group that only resembles the person is still somebody's whom the user has told apart.
      int number = kept.filter(one -> isFree(one, into)).orElse(joining.get());
      if (isFree(joining.get(), person)) {
        join(joining.get(), number);
        assign(number, into);
      }
    }
  }

  /** Whether a group is this person's or nobody's, by what the user has said. */
  public boolean isFree(int number, int person) {
    int holder = label(number).person();
    return holder == 0 || holder == person;
  }

  /** Takes a person who has no face left off the groups. */
  void release(int person) {
    sql.run("DELETE FROM groups WHERE person = ?", person);
    sql.run("UPDATE groups SET recognised = NULL WHERE recognised = ?", person);
  }

  /**
   * Stores what followed from a change, unless the file has changed again. Faces that wait for a
   * signature stay where they are.
   */
  public void replace(AlbumChange change, Grouping outcome) {
    if (stamp() != change.snapshot().stamp()) {
      return;
    }
    new UndoLog(sql).watchGrouping();
    Set<Long> placed = new HashSet<>();
    Map<Integer, Label> labels = new HashMap<>();
    for (Proposal group : outcome.groups()) {
      int number = group.number() == 0 ? add() : group.number();
      labels.put(number, group.label());
      for (GroupMember face : group.faces()) {
        placed.add(face.face());
        sql.run(
            "INSERT INTO placements VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
                + " SET number = ?2, fit = ?3 WHERE number <> ?2 OR fit <> ?3",
            face.face(),
            number,
            face.fit());
      }
    }
    outcome.faces().stream()
        .filter(face -> !placed.contains(face))
        .forEach(face -> sql.run("DELETE FROM placements WHERE face = ?", face));
    labels.forEach(this::setLabel);
    sql.run(
        "DELETE FROM groups WHERE person IS NULL AND number NOT IN (SELECT number FROM placements)");
    Summaries summaries = new Summaries(sql);
    Stream<Long> outdated = Stream.concat(change.touched().stream(), outcome.faces().stream());
    outcome
        .summaries()
        .ifPresentOrElse(fresh -> summaries.replace(outdated.distinct(), fresh), summaries::clear);
    sql.run("UPDATE gallery SET grouped = changes");
  }
}
