package dev.facespace.internal.cli;

import dev.facespace.feature.Patches;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Text;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.draw.ContactSheet;
import dev.facespace.internal.draw.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lays out captioned pictures, large enough to be looked at. */
final class Sheets {
  /** A smaller face is enlarged to this width. */
  private static final int LEAST_WIDTH = 184;

  private static final int LARGEST_SIDE = 500;
  private static final int AXIS_SIDE = 96;
  private static final int MOST_AXES = 60;

  private final List<Image> pictures = new ArrayList<>();
  private final List<String> captions = new ArrayList<>();

  Sheets with(Image picture, String caption) {
    pictures.add(picture);
    captions.add(caption);
    return this;
  }

  /** All at the size of the first, in rows of up to twelve. */
  Image inRow() {
    Size cell = viewable(pictures.get(0)).size();
    return ContactSheet.of(pictures.stream().map(p -> p.resize(cell)).toList(), captions, cell, 12);
  }

  static Image viewable(Image picture) {
    int factor =
        Math.max(
            1, Math.min((LEAST_WIDTH - 1) / picture.width() + 1, LARGEST_SIDE / picture.height()));
    Size size = new Size(factor * picture.width(), factor * picture.height());
    return picture.resize(size).fittedInto(new Size(LARGEST_SIDE, LARGEST_SIDE));
  }

  /** A picture, its compressed form and their difference, above the basis. */
  static Image ofPatches(Image picture, Patches.Compression made) {
    List<Image> axes = made.basis().stream().limit(MOST_AXES).map(Sheets::inBlocks).toList();
    Image top =
        new Sheets()
            .with(picture, "original")
            .with(made.rebuilt(), made.basis().size() + " numbers a patch")
            .with(
                Difference.between(picture, made.rebuilt()),
                "error: " + Text.rounded(made.pixelError(), 3) + " levels a pixel")
            .inRow();
    if (axes.isEmpty()) {
      return top;
    }
    List<String> names = IntStream.rangeClosed(1, axes.size()).mapToObj(i -> "axis " + i).toList();
    Size cell = axes.get(0).size();
    Image basis = ContactSheet.of(axes, names, cell, Math.max(1, top.width() / (cell.width() + 5)));
    Size whole = new Size(Math.max(top.width(), basis.width()), top.height() + basis.height());
    return Canvas.blank(whole, Canvas.WHITE).draw(top, 0, 0).draw(basis, 0, top.height()).toImage();
  }

  /** Enlarged with each pixel as a square. */
  private static Image inBlocks(Image patch) {
    int side = patch.width();
    int block = AXIS_SIDE / side;
    byte[] rgb = patch.toRgb().pixels();
    Canvas canvas = Canvas.blank(new Size(side * block, side * block), Canvas.WHITE);
    for (int i = 0; i < side * side; i++) {
      int colour =
          ((rgb[3 * i] & 0xFF) << 16) | ((rgb[3 * i + 1] & 0xFF) << 8) | (rgb[3 * i + 2] & 0xFF);
      int line = i / side;
      canvas.fill(new Box(i % side * block, line * block, block, block), colour);
    }
    return canvas.toImage();
  }
}
