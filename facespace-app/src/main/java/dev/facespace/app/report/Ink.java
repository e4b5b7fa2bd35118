package dev.facespace.app.report;

import java.util.List;
import java.util.Locale;

/**
 * The colours of the page and its figures, on light and on dark paper. The series' hues are those
 * of Okabe and Ito (2008), with blue and green set further apart in lightness. A series also
 * differs from the others by its marker.
 */
enum Ink {
  PAPER(0xFFFFFF, 0x16191D),
  TEXT(0x1B1F24, 0xE9ECEF),
  MUTED(0x565E68, 0xA6AEB8),
  GRID(0xE1E4E8, 0x333A42),
  BLUE(0x005FA3, 0x4A94E8),
  VERMILION(0xD55E00, 0xEE7420),
  GREEN(0x12A878, 0x12916A),
  PURPLE(0xCC79A7, 0xD98FB8),
  ORANGE(0xE69F00, 0xF0C030),
  SKY(0x6CC0F0, 0x8FD8F7);

  private static final List<Ink> SERIES =
      List.of(BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, TEXT);

  final int light;
  final int dark;

  Ink(int light, int dark) {
    this.light = light;
    this.dark = dark;
  }

  static Ink ofSeries(int series) {
    return SERIES.get(series % SERIES.size());
  }

  /** Its name as a class and as a variable in the style sheet. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  static String hex(int colour) {
    return "#" + Integer.toHexString(0x1000000 | colour).substring(1);
  }
}
