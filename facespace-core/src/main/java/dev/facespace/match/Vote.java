package dev.facespace.match;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The vote of the nearest neighbours. */
public final class Vote {
  private Vote() {}

  /**
   * The commonest label among neighbours that are listed nearest first. Of labels with equally many
   * votes, the one with the nearest neighbour wins.
   */
  public static int winner(List<Neighbor> neighbors) {
    if (neighbors.isEmpty()) {
      throw new IllegalArgumentException("There are 0 neighbours; a vote needs 1 or more.");
    }
    Map<Integer, Integer> votes = new HashMap<>();
    neighbors.forEach(neighbor -> votes.merge(neighbor.label(), 1, Integer::sum));
    int winner = 0;
    int most = 0;
    for (Neighbor neighbor : neighbors) {
      int count = votes.getOrDefault(neighbor.label(), 0);
      if (count > most) {
        most = count;
        winner = neighbor.label();
      }
    }
    return winner;
  }
}
