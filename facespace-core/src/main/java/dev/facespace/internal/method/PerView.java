package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * View-based eigenspaces: picks the view whose PCA rebuilds the probe best, then matches among the
 * faces of that view alone. Faces with no view form one more view.
 */
public final class PerView implements MatcherTrainer {
  /** Enough to tell poses apart, and too few for a view's space to learn the other views. */
  private static final int COMPONENTS = 20;

  private final MatcherTrainer within;
  private final MatcherTrainer chooser = new LeastError(Pca.withComponents(COMPONENTS), false);

  private PerView(MatcherTrainer within) {
    this.within = within;
  }

  /** The matching itself, unless the faces show several views. */
  public static MatcherTrainer ifNeeded(MatcherTrainer matching, Labels faces) {
    return faces.views().size() > 1 ? new PerView(matching) : matching;
  }

  @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
  private record View(String name, int[] rows, Matcher matcher) {}

  @Override
  public Matcher fit(Labels faces, Samples features) {
    return new Fitted(
        chooser.fit(labelledByView(faces), features),
        views(faces, rows -> within.fit(faces.select(rows), features.select(rows))));
  }

  @Override
  public Matcher read(BinaryReader in, Labels faces) {
    return new Fitted(
        chooser.read(in, labelledByView(faces)),
        views(faces, rows -> within.read(in, faces.select(rows))));
  }

  private static List<View> views(Labels faces, Function<int[], Matcher> matcherOfRows) {
    List<View> views = new ArrayList<>();
    for (String name : faces.views()) {
      int[] rows = faces.rowsWhere(row -> faces.view(row).equals(name));
      views.add(new View(name, rows, matcherOfRows.apply(rows)));
    }
    return views;
  }

  private static Labels labelledByView(Labels faces) {
    List<String> views = faces.views();
    int[] labels = new int[faces.values().length];
    Arrays.setAll(labels, row -> views.indexOf(faces.view(row)));
    return new Labels(labels, Collections.nCopies(labels.length, ""));
  }

  @Override
  public List<String> describe() {
    List<String> stages = new ArrayList<>(List.of("the view whose PCA has the least error"));
    stages.addAll(within.describe());
    return stages;
  }

  private record Fitted(Matcher chooser, List<View> views) implements Matcher {
    @Override
    public List<Ranking> rank(Samples probes, int top) {
      int[] chosen = chooser.rank(probes, 1).stream().mapToInt(r -> r.best().label()).toArray();
      Ranking[] rankings = new Ranking[chosen.length];
      for (int label : Arrays.stream(chosen).distinct().toArray()) {
        View view = views.get(label);
        int[] own = IntStream.range(0, chosen.length).filter(i -> chosen[i] == label).toArray();
        List<Ranking> ranked = view.matcher().rank(probes.select(own), top);
        for (int i = 0; i < own.length; i++) {
          rankings[own[i]] =
              new Ranking(ranked.get(i).withRowsFrom(view.rows()).matches(), view.name());
        }
      }
      return List.of(rankings);
    }

    @Override
    public Map<String, Subspace> subspaces(List<String> names) {
      return chooser.subspaces(views.stream().map(View::name).toList());
    }

    @Override
    public void write(BinaryWriter out) {
      chooser.write(out);
      views.forEach(view -> view.matcher().write(out));
    }
  }
}
