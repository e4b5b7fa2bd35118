package dev.facespace.internal.store;

import java.util.Optional;

/**
 * "This is right": the user has looked at an enrolled face that was in doubt, and kept its name.
 * That is stored as the statement that the face is not a stranger: somebody with no name and no
 * face.
 */
public record Confirmations(Sql sql) {
  private static final String VOUCHED =
      """
      SELECT 1 FROM statements vouched CROSS JOIN people ON people.id = vouched.person
      WHERE vouched.face = %s AND vouched.kind = 'is not' AND name IS NULL
        AND NOT EXISTS (SELECT 1 FROM statements WHERE person = people.id AND kind = 'is')
      """;

  /** With another person, it also says that the face's person and that one are two. */
  public void vouch(long face, Optional<Integer> other) {
    Statements statements = new Statements(sql);
    if (!sql.exists(VOUCHED.formatted("?"), face)) {
      statements.isNot(face, new People(sql).addNameless());
    }
    other.ifPresent(person -> statements.isNot(face, person));
  }

  /** Whether the user has vouched for the face of this enrolment. */
  public boolean isVouched(long enrolment) {
    return sql.exists(VOUCHED.formatted("(SELECT face FROM enrolments WHERE id = ?)"), enrolment);
  }

  /** Whether they have done so for a face of either name, and said that it is not the other. */
  public boolean areTwo(String name, String other) {
    return sql.exists(
        """
        WITH both AS (SELECT id FROM people WHERE name IN (?, ?))
        SELECT 1 FROM statements denied CROSS JOIN statements said USING (face)
        WHERE denied.kind = 'is not' AND denied.person IN both
          AND said.kind = 'is' AND said.person IN both AND EXISTS (%s)
        """
            .formatted(VOUCHED.formatted("denied.face")),
        name,
        other);
  }
}
