package dev.facespace.app.report;

import dev.facespace.app.report.Drawing.Anchor;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The confusion matrix. With many labels it is drawn whole, and again for the most confused. */
final class Confusions {
  private static final int MOST_NAMED = 10;
  private static final int TOP = 42;

  private final Numbers numbers = new Numbers("name", "takenFor", "count");
  private final Map<String, Map<String, Long>> counts = new TreeMap<>();

  private Confusions(Outcome outcome) {
    for (Trial trial : outcome.trials()) {
      if (!trial.candidates().isEmpty()) {
        Map<String, Long> row = counts.computeIfAbsent(trial.photo().name(), n -> new TreeMap<>());
        row.merge(trial.candidates().get(0).name(), 1L, Long::sum);
      }
    }
    counts.forEach((name, row) -> row.forEach((other, count) -> numbers.add(name, other, count)));
  }

  static Figure of(String method, Outcome outcome, List<String> names, Wording words) {
    Confusions matrix = new Confusions(outcome);
    List<Outcome.Confusion> wrong = outcome.confusions();
    List<Drawing> charts = new ArrayList<>();
    if (names.size() <= MOST_NAMED) {
      charts.add(matrix.named("", names));
    } else {
      charts.add(matrix.whole(words.say("All %d {people}", names.size()), names));
      List<String> confused =
          wrong.stream()
              .flatMap(one -> Stream.of(one.name(), one.takenFor()))
              .distinct()
              .limit(MOST_NAMED)
              .toList();
      if (!confused.isEmpty()) {
        charts.add(matrix.named("The most confused", confused));
      }
    }
    return Figure.titled("confusion", "The confusion matrix", words)
        .finding("%s: %s.", method, commonest(wrong, words))
        .explained(
            "A row is the true {person}, and a column is the answer. Right answers lie on the"
                + " diagonal, in blue. Every other mark is a mistake, and a stronger colour is a"
                + " larger share of its row.")
        .withCharts(matrix.numbers, charts);
  }

  private static String commonest(List<Outcome.Confusion> wrong, Wording words) {
    if (wrong.isEmpty()) {
      return words.say("no {person} was taken for another");
    }
    Outcome.Confusion one = wrong.get(0);
    return one.count() == 1
        ? "no mistake was made twice"
        : one.name()
            + " was taken for "
            + one.takenFor()
            + " most often, "
            + one.count()
            + " times";
  }

  private Drawing named(String title, List<String> names) {
    double widest = names.stream().mapToDouble(Drawing::widthOf).max().orElseThrow();
    double left = Math.min(120, widest + 34);
    double cell = Math.min(56, (Chart.WIDTH - left - 2) / names.size());
    double start = left + (Chart.WIDTH - left - cell * names.size()) / 2;
    int top = TOP + 16;
    Drawing drawing = new Drawing(Chart.WIDTH, top + (int) (cell * names.size()) + 6);
    double middle = start + cell * names.size() / 2;
    drawing
        .text(title, middle, 10, Anchor.MIDDLE, Ink.TEXT)
        .text("Answer", middle, 30, Anchor.MIDDLE, Ink.MUTED);
    for (int i = 0; i < names.size(); i++) {
      double y = top + cell * (i + 0.5);
      String key = Character.toString('A' + i);
      drawing.text(key, start + cell * (i + 0.5), top - 9, Anchor.MIDDLE, Ink.MUTED);
      drawing.text(key, start - 4, y, Anchor.END, Ink.MUTED);
      drawing.text(Drawing.fitted(names.get(i), left - 20), start - 19, y, Anchor.END, Ink.TEXT);
      Map<String, Long> row = counts.getOrDefault(names.get(i), Map.of());
      for (int j = 0; j < names.size(); j++) {
        long count = row.getOrDefault(names.get(j), 0L);
        Ink ink = count == 0 ? Ink.GRID : i == j ? Ink.BLUE : Ink.VERMILION;
        double strength = count == 0 ? 0.4 : 0.25 + 0.35 * share(row, count);
        drawing.box(start + cell * j, top + cell * i, cell - 1, cell - 1, ink, strength);
        if (count > 0) {
          double x = start + cell * (j + 0.5) - 0.5;
          drawing.text(Wording.brief((double) count), x, y, Anchor.MIDDLE, Ink.TEXT);
        }
      }
    }
    return drawing;
  }

  private Drawing whole(String title, List<String> names) {
    int left = 40;
    int side = 260;
    double cell = (double) side / names.size();
    Drawing drawing =
        new Drawing(Chart.WIDTH, TOP + side + 6)
            .text(title, left + side / 2.0, 10, Anchor.MIDDLE, Ink.TEXT)
            .text("Answer", left + side / 2.0, 30, Anchor.MIDDLE, Ink.MUTED)
            .text("Truth, in order of name", left - 12, TOP + side / 2.0, Anchor.UPRIGHT, Ink.MUTED)
            .box(left, TOP, side, side, Ink.GRID, 0.4);
    counts.forEach(
        (name, row) ->
            row.forEach(
                (other, count) -> {
                  double x = left + cell * Collections.binarySearch(names, other);
                  double y = TOP + cell * Collections.binarySearch(names, name);
                  Ink ink = name.equals(other) ? Ink.BLUE : Ink.VERMILION;
                  double mark = Math.max(name.equals(other) ? 2 : 3, cell);
                  drawing.box(x, y, mark, mark, ink, 0.6 + 0.4 * share(row, count));
                }));
    return drawing;
  }

  private static double share(Map<String, Long> row, long count) {
    return (double) count / row.values().stream().mapToLong(Long::longValue).sum();
  }
}
