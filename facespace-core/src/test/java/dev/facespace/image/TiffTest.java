package dev.facespace.image;

import static dev.facespace.image.TestPictures.levels;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.testing.TestData;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiffTest {
  /** Red, green and blue, in four bytes each. */
  private static final String PLANES = "262=2 277=3 284=2 273=300,304,308 279=4,4,4 ";

  /**
   * Two pixels side by side, with these bytes from position 300 on. They are 8-bit grey but for the
   * tags given, which read {@code number=value,value}.
   */
  private static byte[] tiff(String tags, String hex) {
    Map<Integer, int[]> entries = new TreeMap<>();
    for (String tag : ("256=2 257=1 258=8 262=1 273=300 279=32 " + tags).split(" ", 0)) {
      int[] numbers = Arrays.stream(tag.split("[=,]", 0)).mapToInt(Integer::parseInt).toArray();
      entries.put(numbers[0], Arrays.copyOfRange(numbers, 1, numbers.length));
    }
    if (entries.containsKey(322)) {
      entries.keySet().removeAll(List.of(273, 279)); // Tiles take the place of strips.
    }
    ByteBuffer out = ByteBuffer.allocate(2400).order(LITTLE_ENDIAN);
    out.putInt(0x2A4949).putInt(16).putLong(0).putChar((char) entries.size());
    int spare = 200;
    for (Map.Entry<Integer, int[]> entry : entries.entrySet()) {
      int[] values = entry.getValue();
      out.putChar((char) (int) entry.getKey()).putChar((char) 3).putInt(values.length);
      out.putInt(values.length > 2 ? spare : values[0] | Arrays.copyOf(values, 2)[1] << 16);
      for (int value : values) {
        out.putChar(spare, (char) value);
        spare += 2;
      }
    }
    return out.put(300, HexFormat.of().parseHex(hex)).array();
  }

  private static int[] read(String tags, String hex) {
    return levels(Image.decode(tiff(tags, hex), "x.tif"));
  }

  @ParameterizedTest
  @CsvSource({
    "258=8, 0033",
    "258=12, 000333",
    "258=16, 00003333",
    "258=32 339=3, 00000000cdcc4c3e"
  })
  void zeroMayBeWhiteAtAnyDepth(String depth, String hex) {
    assertThat(read(depth, hex)).containsExactly(0, 51);
    assertThat(read(depth + " 262=0", hex)).containsExactly(255, 204);
  }

  @ParameterizedTest
  @CsvSource({
    "'258=8,8,8', 010200000304000005060000",
    "258=16, 010102020303040405050606",
    "'258=16,16,16', 010102020303040405050606"
  })
  void channelsMayBeInPlanes(String depth, String hex) {
    assertThat(read(PLANES + depth, hex)).containsExactly(1, 3, 5, 2, 4, 6);
  }

  @Test
  void planesMayHoldFloats() {
    String floats = "0000803f00000000" + "cdcc4c3e0000803f" + "00000000cdcc4c3e";
    assertThat(read(PLANES + "258=32 339=3 273=300,308,316 279=8,8,8", floats))
        .containsExactly(255, 51, 0, 0, 255, 51);
  }

  /** Two tiles of 32 by 32 pixels side by side, with one level each. */
  @ParameterizedTest
  @CsvSource({
    "1, 64, 10",
    "2, 64, 20",
    "3, 64, 20",
    "4, 64, 10",
    "5, 32, 10",
    "6, 32, 10",
    "7, 32, 20",
    "8, 32, 20"
  })
  void tilesTurnAsOnePicture(int orientation, int width, int topLeft) {
    String tags = "256=64 257=32 322=32 323=32 324=300,1324 325=1024,1024 274=" + orientation;
    Image picture = Image.decode(tiff(tags, "0a".repeat(1024) + "14".repeat(1024)), "x.tif");
    assertThat(picture.width()).isEqualTo(width);
    assertThat(levels(picture)[0]).isEqualTo(topLeft);
  }

  @Test
  void tilesOfGreyAndAlphaAreRefusedWhereTheyWouldBeScrambled() {
    assertThatThrownBy(() -> read("277=2 338=2 322=32 323=32 324=300 325=2048", ""))
        .hasMessageContaining("a rare kind");
  }

  /** The levels are those that tifffile reads. */
  @Test
  void deepPhotosHaveTheirOwnLevels() {
    assertThat(levelsAt("planar-16.tif", 300, 203)).containsExactly(162, 109, 95);
    assertThat(levelsAt("white-is-zero-16.tif", 30, 20)).containsExactly(164);
  }

  private static int[] levelsAt(String name, int x, int y) {
    return levels(Image.read(TestData.path("formats/awkward/" + name)).crop(new Box(x, y, 1, 1)));
  }

  /** As a DNG, a Nikon's or Sony's file, and a Pentax's. */
  @ParameterizedTest
  @ValueSource(strings = {"50706=1025", "254=1 330=350", "262=32803"})
  void aCameraRawFileIsNotReadAsItsThumbnail(String tags) {
    assertThatThrownBy(() -> read(tags, "0102")).hasMessageStartingWith("x.tif is a camera raw");
  }

  @Test
  void norIsACanons() {
    byte[] file = ByteBuffer.wrap(tiff("", "0102")).put(8, new byte[] {'C', 'R', 2, 0}).array();
    assertThatThrownBy(() -> Image.decode(file, "x.cr2")).hasMessageContaining("camera raw");
  }

  @ParameterizedTest
  @ValueSource(strings = {"254=1", "254=0 330=350"})
  void aReducedPictureOrOneWithReductionsIsNoRawFile(String tags) {
    assertThat(read(tags, "0102")).containsExactly(1, 2);
  }
}
