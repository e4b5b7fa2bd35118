package dev.facespace.app.report;

import dev.facespace.image.Box;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.List;

/**
 * Pictures that belong side by side.
 *
 * @param title may be empty
 */
record Strip(String title, List<Captioned> tiles) {
  private static final int ACROSS = 8;
  private static final int TILE = 120;
  private static final int GAP = 6;
  private static final int LINE = 22;

  /** Whether several such strips fit beside each other. */
  boolean isShort() {
    return tiles.size() <= 3;
  }

  Drawing drawing() {
    Size first = tiles.get(0).picture().size();
    double scale = (double) TILE / Math.max(first.width(), first.height() / 1.5);
    int tall = (int) Math.ceil(first.height() * scale);
    int top = title.isEmpty() ? 0 : LINE;
    int width = Math.min(ACROSS, tiles.size()) * (TILE + GAP) - GAP;
    Drawing drawing =
        new Drawing(width, top + (tiles.size() + ACROSS - 1) / ACROSS * (tall + LINE));
    drawing.text(Drawing.fitted(title, width), 0, LINE / 2.0, Drawing.Anchor.START, Ink.TEXT);
    for (int i = 0; i < tiles.size(); i++) {
      int left = i % ACROSS * (TILE + GAP);
      int y = top + i / ACROSS * (tall + LINE);
      Point middle = new Point(left + TILE / 2.0, y + tall / 2.0);
      drawing.add(
          new Drawing.Picture(tiles.get(i), Box.around(middle, first.width() * scale, tall)));
      String caption = Drawing.fitted(tiles.get(i).caption(), TILE + GAP);
      drawing.text(caption, middle.x(), y + tall + LINE / 2.0, Drawing.Anchor.MIDDLE, Ink.MUTED);
    }
    return drawing;
  }
}
