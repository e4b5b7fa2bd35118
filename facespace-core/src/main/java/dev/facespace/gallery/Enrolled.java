package dev.facespace.gallery;

import dev.facespace.internal.Internal;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Identity;
import dev.facespace.recipe.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * What an enrolment did.
 *
 * @param added faces that are new to their person
 * @param repeated faces that the gallery had already, which changed nothing
 * @param moved those of the added faces that had been under another name
 * @param faces the added and the repeated faces, each once, without strangers and any that a
 *     correction overruled
 */
public record Enrolled(int added, int repeated, int moved, List<Entry> faces) {
  /**
   * An enrolled face, and whose it is.
   *
   * @param face the number that {@link Gallery#remove} and {@link Gallery#crop} take
   * @param source the file that it came from, or ""
   */
  public record Entry(long face, Identity person, String source) {}

  public Enrolled {
    faces = List.copyOf(faces);
  }

  @Internal
  public Enrolled(int added, int repeated) {
    this(added, repeated, 0, List.of());
  }

  /** The entries of those rows of the table of faces that are enrolled under a name. */
  @Internal
  public static List<Entry> entries(Tables tables, Collection<Long> rows) {
    List<Entry> entries = new ArrayList<>();
    for (long row : rows) {
      Optional<Member> face = tables.enrolments().ofFace(row).map(Enrolments.Entry::member);
      Optional<Identity> person =
          tables.statements().personOf(row).flatMap(tables.people()::identity);
      if (face.isPresent() && person.isPresent()) {
        entries.add(new Entry(face.get().id(), person.get(), face.get().source()));
      }
    }
    return entries;
  }
}
