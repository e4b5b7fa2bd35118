package dev.facespace.recipe;

/**
 * A person whom a face may show.
 *
 * @param score higher is more alike: the cosine under that metric, otherwise the negated distance
 * @param distance the distance in the recipe's own metric
 * @param nearest that person's nearest enrolled face
 */
public record Candidate(double score, double distance, Member nearest) {
  public String name() {
    return nearest.name();
  }
}
