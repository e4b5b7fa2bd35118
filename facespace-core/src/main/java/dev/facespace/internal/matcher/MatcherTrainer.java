package dev.facespace.internal.matcher;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Samples;
import java.util.List;

/** A way to learn a {@link Matcher}. */
public interface MatcherTrainer {
  Matcher fit(Labels labels, Samples features);

  /**
   * Ranks some rows with a matcher that has seen only the training rows. Rows in the result count
   * among all the rows.
   */
  default List<Ranking> rankHeldOut(
      Labels labels, Samples features, int[] training, int[] probes, int top) {
    Matcher matcher = forRows(training).fit(labels.select(training), features.select(training));
    return Ranking.withRowsFrom(training, matcher.rank(features.select(probes), top));
  }

  /** The trainer for a selection of the rows that this one is for. */
  default MatcherTrainer forRows(int[] rows) {
    return this;
  }

  /** Reads what {@link Matcher#write} wrote. */
  Matcher read(BinaryReader in, Labels labels);

  /** The stages, in a few words each for {@code info}. */
  List<String> describe();
}
