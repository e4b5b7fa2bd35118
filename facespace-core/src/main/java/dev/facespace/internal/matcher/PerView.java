package dev.facespace.internal.matcher;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * View-based eigenspaces: picks the view whose PCA rebuilds the probe best, then matches among the
 * faces of that view alone. Faces with no view form one more view.
 *
 * @param viewOfRow each training row's view, or ""
 */
public record PerView(MatcherTrainer within, List<String> viewOfRow) implements MatcherTrainer {
  /**
   * Enough components to tell poses apart, and too few for a view's space to learn the other views.
   */
  private static final MatcherTrainer CHOOSER = new LeastError(Pca.withComponents(20), false);

  /** The trainer itself, unless the faces show several views. */
  public static MatcherTrainer ifNeeded(MatcherTrainer trainer, List<String> viewOfRow) {
    return viewOfRow.stream().allMatch(view -> view.equals(viewOfRow.get(0)))
        ? trainer
        : new PerView(trainer, viewOfRow);
  }

  @Override
  public MatcherTrainer forRows(int[] rows) {
    return new PerView(within, Arrays.stream(rows).mapToObj(viewOfRow::get).toList());
  }

  @Override
  public Matcher fit(Labels labels, Samples features) {
    Labels views = Labels.sorted(viewOfRow);
    return new Fitted(
        CHOOSER.fit(views, features),
        views.names(),
        views.rows(),
        views.rows().stream()
            .map(rows -> within.fit(labels.select(rows), features.select(rows)))
            .toList());
  }

  @Override
  public Matcher read(BinaryReader in, Labels labels) {
    Labels views = Labels.sorted(viewOfRow);
    return new Fitted(
        CHOOSER.read(in, views),
        views.names(),
        views.rows(),
        views.rows().stream().map(rows -> within.read(in, labels.select(rows))).toList());
  }

  @Override
  public List<String> describe() {
    return Stream.concat(
            Stream.of("the view whose PCA has the least error"), within.describe().stream())
        .toList();
  }

  /** The three lists have an entry for each view. */
  private record Fitted(
      Matcher chooser, List<String> names, List<int[]> rows, List<Matcher> matchers)
      implements Matcher {
    @Override
    public List<Ranking> rank(Samples probes, int top) {
      int[] chosen = chooser.rank(probes, 1).stream().mapToInt(r -> r.best().label()).toArray();
      Ranking[] rankings = new Ranking[chosen.length];
      for (int view : Arrays.stream(chosen).distinct().toArray()) {
        int[] own = IntStream.range(0, chosen.length).filter(i -> chosen[i] == view).toArray();
        List<Ranking> ranked =
            Ranking.withRowsFrom(rows.get(view), matchers.get(view).rank(probes.select(own), top));
        for (int i = 0; i < own.length; i++) {
          rankings[own[i]] = new Ranking(ranked.get(i).matches(), names.get(view), 0);
        }
      }
      return List.of(rankings);
    }

    @Override
    public Map<String, Subspace> subspaces() {
      return chooser.subspaces();
    }

    @Override
    public void write(BinaryWriter out) {
      chooser.write(out);
      matchers.forEach(matcher -> matcher.write(out));
    }
  }
}
