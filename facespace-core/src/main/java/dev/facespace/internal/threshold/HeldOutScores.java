package dev.facespace.internal.threshold;

import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.names.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Impostor scores from the enrolled people themselves: how well each face matches the other people.
 * Not thread-safe.
 */
public final class HeldOutScores {
  /**
   * Two names are one person if they match each other better than this share of other faces match
   * anybody.
   */
  private static final double UNUSUAL = 90;

  private record Probe(int label, List<Ranking.Match> matches) {
    Ranking.Match best() {
      return matches.get(0);
    }
  }

  private final List<Probe> probes = new ArrayList<>();

  /** Takes some faces' best people. A face's own is passed over. */
  public HeldOutScores add(Labels faces, List<Ranking> rankings) {
    for (int i = 0; i < faces.size(); i++) {
      int own = faces.numberOf(i);
      probes.add(
          new Probe(
              own,
              rankings.get(i).matches().stream().filter(match -> match.label() != own).toList()));
    }
    return this;
  }

  /** The tail of those scores, but for the scores between two names of one person. */
  public ImpostorTail tail() {
    Map<Integer, Integer> doubles = doubles();
    List<double[]> closeness =
        probes.stream()
            .map(
                probe ->
                    probe.matches.stream()
                        .filter(match -> match.label() != doubles.getOrDefault(probe.label, -1))
                        .limit(ImpostorTail.BEST_PEOPLE)
                        .mapToDouble(Ranking.Match::closeness)
                        .toArray())
            .filter(values -> values.length > 0)
            .toList();
    return ImpostorTail.fit(closeness, (int) probes.stream().map(Probe::label).distinct().count());
  }

  /** The pairs of labels of which most faces are unusually close to the other, both ways. */
  private Map<Integer, Integer> doubles() {
    Map<Integer, List<Probe>> byLabel =
        probes.stream()
            .filter(probe -> !probe.matches.isEmpty())
            .collect(Collectors.groupingBy(Probe::label));
    Map<Integer, Integer> doubles = new HashMap<>();
    double[] all =
        byLabel.values().stream()
            .flatMap(List::stream)
            .mapToDouble(probe -> probe.best().closeness())
            .toArray();
    // Two doubles among the fewest people that are learnt from are a fifth of the faces.
    double high = StatUtils.percentile(all, Math.min(UNUSUAL, 100 - 300.0 / byLabel.size()));
    byLabel.forEach(
        (label, own) ->
            own.stream()
                .filter(probe -> probe.best().closeness() > high)
                .collect(
                    Collectors.groupingBy(probe -> probe.best().label(), Collectors.counting()))
                .forEach(
                    (other, count) -> {
                      if (2 * count > own.size()) {
                        doubles.put(label, other);
                      }
                    }));
    Map<Integer, Integer> claimed = Map.copyOf(doubles);
    doubles.entrySet().removeIf(pair -> !pair.getKey().equals(claimed.get(pair.getValue())));
    return doubles;
  }
}
