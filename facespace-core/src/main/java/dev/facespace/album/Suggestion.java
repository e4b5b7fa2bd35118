package dev.facespace.album;

import dev.facespace.gallery.Sighting;
import java.util.List;
import java.util.Optional;

/**
 * A question for the user: do these faces show the same person as those? {@link Album#answer} takes
 * the numbers of the first of each. Both lists have each face once, the most typical first.
 *
 * @param faces a group without a name, or a face alone
 * @param others somebody's faces, or a larger group without a name
 * @param strangerChance the share of strangers who would be as alike
 */
public record Suggestion(List<Sighting> faces, List<Sighting> others, double strangerChance) {
  public Suggestion {
    faces = List.copyOf(faces);
    others = List.copyOf(others);
  }

  /** The name that a yes gives to the faces, if any. */
  public Optional<String> name() {
    return others.get(0).name();
  }
}
