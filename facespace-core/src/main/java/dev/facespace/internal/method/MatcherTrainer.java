package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.linalg.Samples;
import java.util.List;

/** A way to learn a {@link Matcher}. */
public interface MatcherTrainer {
  Matcher fit(Labels faces, Samples features);

  /**
   * Ranks some rows with a matcher that has seen only the training rows. Rows in the result count
   * among all the rows.
   */
  default List<Ranking> rankHeldOut(
      Labels faces, Samples features, int[] training, int[] probes, int top) {
    return fit(faces.select(training), features.select(training))
        .rank(features.select(probes), top)
        .stream()
        .map(ranking -> ranking.withRowsFrom(training))
        .toList();
  }

  /** Reads what {@link Matcher#write} wrote. */
  Matcher read(BinaryReader in, Labels faces);

  /** The stages, in a few words each for {@code info}. */
  List<String> describe();
}
