package dev.facespace.evaluate;

import dev.facespace.data.Labelled;
import dev.facespace.recipe.Candidate;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One test picture's result.
 *
 * @param candidates people, best first; none if the picture could not be read or showed no face
 * @param twin a training picture of the same fold that is identical to it
 */
public record Trial(Labelled photo, int fold, List<Candidate> candidates, Optional<Path> twin) {
  /** Whether the right name is among the first so many. */
  public boolean isRightWithin(int rank) {
    return candidates.stream().limit(rank).anyMatch(one -> one.name().equals(photo.name()));
  }
}
