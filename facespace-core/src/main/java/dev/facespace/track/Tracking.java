package dev.facespace.track;

import dev.facespace.detect.FaceFinder;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import java.util.Optional;

/**
 * The settings of a {@link Tracker}. Immutable and thread-safe.
 *
 * @param query its false-accept rate holds for a whole visit
 * @param gap for how many seconds a face may be missed before its visit is over
 * @param finder what searches whole frames, in place of the built-in finder
 * @param expressions a model of expressions, to fill {@link Visit#expressions}
 * @param keepsRoutes whether to fill {@link Visit#route}, which grows with the visit's length
 */
public record Tracking(
    Query query,
    double gap,
    Optional<FaceFinder> finder,
    Optional<Model> expressions,
    boolean keepsRoutes) {
  public static final Tracking DEFAULT =
      new Tracking(Query.DEFAULT, 2, Optional.empty(), Optional.empty(), false);

  /** Ten minutes. Every lost track is still sought, so the work grows with the gap. */
  private static final int LONGEST_GAP = 600;

  public Tracking {
    if (!(gap >= 0 && gap <= LONGEST_GAP)) {
      throw new IllegalArgumentException(
          "The gap is %s, but must be from 0 to %d seconds.".formatted(gap, LONGEST_GAP));
    }
  }

  public Tracking withQuery(Query other) {
    return new Tracking(other, gap, finder, expressions, keepsRoutes);
  }

  public Tracking withGap(double seconds) {
    return new Tracking(query, seconds, finder, expressions, keepsRoutes);
  }

  public Tracking withFinder(FaceFinder other) {
    return new Tracking(query, gap, Optional.of(other), expressions, keepsRoutes);
  }

  public Tracking withExpressions(Model model) {
    return new Tracking(query, gap, finder, Optional.of(model), keepsRoutes);
  }

  public Tracking withRoutes() {
    return new Tracking(query, gap, finder, expressions, true);
  }
}
