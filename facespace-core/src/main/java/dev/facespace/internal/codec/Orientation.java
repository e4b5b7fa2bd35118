package dev.facespace.internal.codec;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Size;
import java.util.List;

/** How stored rows must be turned or mirrored to stand upright, in the order of EXIF's 1 to 8. */
public enum Orientation {
  UPRIGHT(1, 0, 0, 1),
  MIRRORED(-1, 0, 0, 1),
  HALF_TURN(-1, 0, 0, -1),
  FLIPPED(1, 0, 0, -1),
  TRANSPOSED(0, 1, 1, 0),
  TURN_RIGHT(0, -1, 1, 0),
  TRANSVERSE(0, -1, -1, 0),
  TURN_LEFT(0, 1, -1, 0);

  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers.
  private final Affine turn;

  Orientation(int a, int b, int c, int d) {
    turn = new Affine(a, b, 0, c, d, 0);
  }

  /** Values that EXIF does not define, which some cameras write, mean upright. */
  public static Orientation ofExif(long value) {
    return value >= 1 && value <= 8 ? values()[(int) value - 1] : UPRIGHT;
  }

  /** So many right angles clockwise. */
  public static Orientation ofTurns(int quarters) {
    return List.of(UPRIGHT, TURN_RIGHT, HALF_TURN, TURN_LEFT).get(Math.floorMod(quarters, 4));
  }

  /** The size of a picture after this turn, which is also its size before. */
  public Size upright(Size stored) {
    return turn.a() == 0
        ? new Size(/* width= */ stored.height(), /* height= */ stored.width())
        : stored;
  }

  public Affine storedToUpright(Size stored) {
    Box turned = turn.bounds(Box.of(stored));
    return turn.then(Affine.translation(-turned.x(), -turned.y()));
  }
}
