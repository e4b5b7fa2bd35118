package dev.facespace.recipe;

import dev.facespace.detect.Face;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The answer for one face.
 *
 * @param candidates distinct people, best first, whatever the verdict; none if nobody is enrolled
 * @param strangerChance the share of strangers who would score at least this high against somebody
 *     in the gallery; empty for a recipe whose labels are not people
 * @param view the view that the face was taken for, if the gallery has several
 * @param reason why no name was given, in a sentence
 */
public record Identification(
    Face face,
    Verdict verdict,
    List<Candidate> candidates,
    OptionalDouble strangerChance,
    Optional<String> view,
    Optional<String> reason) {
  public Identification {
    candidates = List.copyOf(candidates);
  }

  /** The best candidate's name, if the verdict is {@link Verdict#KNOWN}. */
  public Optional<String> name() {
    return verdict == Verdict.KNOWN ? Optional.of(candidates.get(0).name()) : Optional.empty();
  }
}
