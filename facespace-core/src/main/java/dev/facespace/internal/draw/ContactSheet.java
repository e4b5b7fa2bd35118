package dev.facespace.internal.draw;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.List;

/** Lays pictures out in rows on white, each in the middle of its cell and shrunk to fit it. */
public final class ContactSheet {
  private static final int GAP = 4;
  private static final int CAPTION_HEIGHT = 18;

  private ContactSheet() {}

  /** With a caption under each picture, for as far as the captions go. */
  public static Image of(List<Image> pictures, List<String> captions, Size cell, int columns) {
    if (pictures.isEmpty() || columns < 1) {
      throw new IllegalArgumentException(
          "A sheet needs 1 or more pictures and columns, not %s and %s."
              .formatted(pictures.size(), columns));
    }
    int across = Math.min(columns, pictures.size());
    int down = (pictures.size() + across - 1) / across;
    int stepX = cell.width() + GAP;
    int stepY = cell.height() + GAP + (captions.isEmpty() ? 0 : CAPTION_HEIGHT);
    Canvas sheet = Canvas.blank(new Size(across * stepX + GAP, down * stepY + GAP), Canvas.WHITE);
    for (int i = 0; i < pictures.size(); i++) {
      int left = GAP + (i % across) * stepX;
      int top = GAP + (i / across) * stepY;
      Image picture = pictures.get(i).fittedInto(cell);
      sheet.draw(
          picture,
          left + (cell.width() - picture.width()) / 2,
          top + (cell.height() - picture.height()) / 2);
      if (i < captions.size()) {
        Box below = new Box(left, top + cell.height(), cell.width(), CAPTION_HEIGHT);
        sheet.text(captions.get(i), below, Canvas.BLACK);
      }
    }
    return sheet.toImage();
  }
}
