package dev.facespace.app.report;

import dev.facespace.image.Point;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One figure: its words, its charts or pictures, and its numbers.
 *
 * @param id its name in links and in the names of files
 * @param finding what these data show, in a sentence
 * @param explanation how to read it
 */
record Figure(
    String id,
    String title,
    String finding,
    String explanation,
    List<Drawing> charts,
    List<Strip> strips,
    Numbers numbers) {
  private static final int MARGIN = 16;
  private static final int WIDEST = 1200;

  /** Starts a figure. */
  static Draft titled(String id, String title, Wording words) {
    return new Draft(words, id, words.say(title), "", "");
  }

  /** A figure that has only its sentences so far, which {@link Wording#say} formats. */
  record Draft(Wording words, String id, String title, String finding, String explanation) {
    Draft finding(String format, Object... values) {
      return new Draft(words, id, title, words.say(format, values), explanation);
    }

    Draft explained(String format, Object... values) {
      return new Draft(words, id, title, finding, words.say(format, values));
    }

    Figure withCharts(Numbers numbers, List<Drawing> charts) {
      return new Figure(id, title, finding, explanation, charts, List.of(), numbers);
    }

    Figure withStrips(Numbers numbers, List<Strip> strips) {
      return new Figure(id, title, finding, explanation, List.of(), strips, numbers);
    }
  }

  /** The figure as one picture, under its title. */
  Drawing drawing() {
    List<Drawing.Inset> insets = new ArrayList<>();
    int x = MARGIN;
    int y = 2 * MARGIN + MARGIN / 2;
    int right = 2 * MARGIN + (int) Drawing.widthOf(title);
    int bottom = y;
    for (Drawing part :
        Stream.concat(charts.stream(), strips.stream().map(Strip::drawing)).toList()) {
      if (x + part.width > WIDEST || (charts.size() == 4 && insets.size() == 2)) {
        x = MARGIN;
        y = bottom;
      }
      insets.add(new Drawing.Inset(part, new Point(x, y)));
      x += part.width + MARGIN;
      right = Math.max(right, x);
      bottom = Math.max(bottom, y + part.height + MARGIN / 2);
    }
    Drawing whole = new Drawing(right, bottom).box(0, 0, right, bottom, Ink.PAPER, 1);
    insets.forEach(whole::add);
    return whole.text(title, MARGIN, MARGIN + 2, Drawing.Anchor.START, Ink.TEXT);
  }

  byte[] svg() {
    return Svg.of(drawing(), title).getBytes(StandardCharsets.UTF_8);
  }

  /** The name of one of its files. */
  String file(String extension) {
    return "facespace-" + id + "." + extension;
  }
}
