package dev.facespace.feature;

import dev.facespace.internal.Require;
import dev.facespace.internal.Text;

/**
 * The cells over which an extractor sums what it sees. A finer grid tells more of where things are,
 * and a coarser one withstands larger shifts. Neighbouring cells share the pixels between their
 * centres, so features change smoothly as a picture moves. Immutable.
 *
 * <p>Each cell's sums are square-rooted, scaled to a length of at most 255 times the weight, and
 * rounded. The vector therefore holds whole numbers from 0 to 255, equally many for any picture.
 *
 * @param columns cells across, 1 to 256
 * @param rows cells down, 1 to 256
 * @param symmetric whether the picture is averaged with its mirror image, which halves the vector
 *     and makes a turn to the left look like a turn to the right
 * @param weight how much these features count in a join, 0.01 to 1
 */
public record Grid(int columns, int rows, boolean symmetric, double weight) {
  /** One cell: features that ignore where in the picture things are. */
  public static final Grid WHOLE = of(1, 1);

  /** Refuses settings outside their ranges. */
  public Grid {
    Require.within("columns", columns, 1, 256);
    Require.within("rows", rows, 1, 256);
    Require.within("weight", weight, 0.01, 1);
  }

  public static Grid of(int columns, int rows) {
    return new Grid(columns, rows, false, 1);
  }

  /** The grid that gives a picture and its mirror image the same features. */
  public Grid folded() {
    return new Grid(columns, rows, true, weight);
  }

  public Grid weighted(double newWeight) {
    return new Grid(columns, rows, symmetric, newWeight);
  }

  @Override
  public String toString() {
    return columns
        + "x"
        + rows
        + (symmetric ? " folded" : "")
        + (weight == 1 ? "" : " at weight " + Text.plain(weight));
  }
}
