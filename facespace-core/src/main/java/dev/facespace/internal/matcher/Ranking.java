package dev.facespace.internal.matcher;

import dev.facespace.match.Distance;
import dev.facespace.match.Neighbor;
import java.util.List;

/**
 * The best labels for one probe.
 *
 * @param view the view that the probe was taken for, or ""
 * @param corroboration the best match's {@link Space#corroboration}
 */
public record Ranking(List<Match> matches, String view, double corroboration) {

  /**
   * One label's fit.
   *
   * @param row the label's nearest training row
   * @param score what users see: higher is more alike
   * @param closeness the score on a scale where strangers' best values thin out exponentially
   */
  public record Match(int label, int row, double distance, double score, double closeness) {
    /** Below this, distances are rounding error. */
    private static final double SAME = 1e-7;

    /** The chance of lying within a small distance d of a point goes as a power of d. */
    static Match of(Neighbor nearest, Distance measure) {
      double distance = nearest.distance();
      boolean signed = measure.equals(Distance.NEGATED_INNER_PRODUCT);
      double score = measure.equals(Distance.COSINE) ? 1 - distance : 0 - distance;
      double closeness = signed ? score : -Math.log(Math.max(distance, SAME));
      return new Match(nearest.label(), nearest.row(), distance, score, closeness);
    }
  }

  public Match best() {
    return matches.get(0);
  }

  public double[] closeness() {
    return matches.stream().mapToDouble(Match::closeness).toArray();
  }

  /** Translates rows that count within a selection into rows of the whole. */
  public static List<Ranking> withRowsFrom(int[] selection, List<Ranking> rankings) {
    return rankings.stream()
        .map(
            one ->
                new Ranking(
                    one.matches.stream()
                        .map(
                            m ->
                                new Match(
                                    m.label, selection[m.row], m.distance, m.score, m.closeness))
                        .toList(),
                    one.view,
                    one.corroboration))
        .toList();
  }
}
