package dev.facespace.track;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.recipe.Identification;
import java.util.List;
import java.util.Optional;

/**
 * One person's stay in view. Times are in seconds on the video's own clock. Immutable.
 *
 * @param track counts from 1, in the order in which people were noticed
 * @param identification the answer for the whole visit
 * @param snapshot the head, from the frame that showed it best
 * @param expressions in order of time; empty unless {@link Tracking#expressions} is set
 * @param route in order of time; empty unless {@link Tracking#keepsRoutes} is set
 */
public record Visit(
    int track,
    double start,
    double end,
    Identification identification,
    Image snapshot,
    List<Expression> expressions,
    List<Position> route) {
  /** A stretch of time with one expression. */
  public record Expression(String label, double start, double end) {}

  /** Where the face was in one frame. */
  public record Position(double seconds, Box box) {}

  public Visit {
    expressions = List.copyOf(expressions);
    route = List.copyOf(route);
  }

  /** Empty for a stranger. */
  public Optional<String> name() {
    return identification.name();
  }
}
