package dev.facespace.internal.draw;

import static dev.facespace.image.TestPictures.difference;
import static dev.facespace.image.TestPictures.grey;
import static dev.facespace.image.TestPictures.levels;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CanvasTest {
  private static final Image DARK = grey(100, 100, (x, y) -> 9);

  private static int[] at(Image picture, int x, int y) {
    return levels(picture.crop(new Box(x, y, 1, 1)));
  }

  @Test
  void aBoxSurroundsTheFaceAndLeavesItClear() {
    Box face = new Box(20, 40, 50, 50);
    Image drawn = Canvas.over(DARK).box(face, "Ada 张伟", 0x102030).toImage();
    assertThat(at(drawn, 19, 60)).containsExactly(0x10, 0x20, 0x30);
    assertThat(difference(drawn.crop(face), DARK.crop(face))).isZero();
    assertThat(Arrays.stream(levels(drawn.crop(new Box(20, 24, 50, 16)))))
        .anyMatch(level -> level > 150);
  }

  @Test
  void marksBeyondTheEdgeAreClipped() {
    Image drawn =
        Canvas.over(DARK)
            .box(new Box(-50, -50, 500, 500), "long ".repeat(99), Canvas.GREEN)
            .draw(DARK, 90, 200)
            .points(List.of(new Point(99.5, 99.5), new Point(-70, 400)), Canvas.WHITE)
            .toImage();
    assertThat(at(drawn, 99, 99)).containsExactly(255, 255, 255);
    assertThat(at(drawn, 0, 99)).containsExactly(9, 9, 9);
  }

  @Test
  void aSheetFillsRowsAndKeepsProportions() {
    Image wide = grey(40, 10, (x, y) -> 77);
    Image sheet = ContactSheet.of(List.of(DARK, DARK, wide), List.of(), new Size(20, 20), 2);
    assertThat(sheet.size()).isEqualTo(new Size(52, 52));
    assertThat(at(sheet, 14, 38)).containsOnly(77);
    assertThat(at(sheet, 14, 30)).containsOnly(255);
  }
}
