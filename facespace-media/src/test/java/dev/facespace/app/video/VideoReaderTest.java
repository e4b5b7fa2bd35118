package dev.facespace.app.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_NONE;

import dev.facespace.FacespaceException;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.testing.Cast;
import dev.facespace.testing.Loopback;
import dev.facespace.testing.TestData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VideoReaderTest {
  private static final Size SIZE = new Size(96, 64);
  private static final int RED = 0xC81414;

  @TempDir private static Path folder;

  /** Two seconds of changing waves, with a red top left corner. */
  private static Path clip() {
    return folder.resolve("café: 100%d.mp4");
  }

  @BeforeAll
  static void writeClip() {
    SyntheticHeads waves = SyntheticHeads.of(1).withSize(SIZE);
    Clips.write(
        clip(),
        2,
        t ->
            Canvas.over(waves.nonFace((int) (100 * t))).fill(new Box(0, 0, 24, 24), RED).toImage());
  }

  @ParameterizedTest
  @CsvSource({
    "a.mp4, -c copy -movflags faststart",
    "fragments.mp4, -c copy -movflags frag_keyframe+empty_moov",
    "a.mkv, -c copy",
    "a.avi, -c:v mjpeg",
    "a.webm, -c:v libvpx -deadline realtime",
    "recorder.webm, -c:v libvpx-vp9 -deadline realtime -live 1",
    "deep.mkv, -c:v ffv1 -pix_fmt yuv420p10le -colorspace bt2020nc -color_trc arib-std-b67",
    "a.gif, -an"
  })
  void readsEachFormatWholeAndSaysWhereOneIsCutOff(String name, String options) throws Exception {
    Path file = Clips.convert(clip(), "-i IN " + options, folder.resolve(name));
    List<Double> times = new ArrayList<>();

    readAll(file, times);

    assertThat(times).hasSize(2 * Clips.RATE);
    assertThat(times.get(Clips.RATE)).isCloseTo(1, within(0.011));
    assertThat(isRed(first(file), 8, 8)).isTrue();

    times.clear();
    Path cut = Clips.cut(file, 0.7);
    assertThatThrownBy(() -> readAll(cut, times))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining(cut + " is cut off after");
    assertThat(times).hasSizeBetween(10, 2 * Clips.RATE - 1);
  }

  @ParameterizedTest
  @CsvSource({
    "av1.mkv, -c:v libaom-av1 -cpu-used 8 -usage realtime",
    "divx.avi, -c:v mpeg4",
    "divx3.avi, -c:v msmpeg4",
    "phone.3gp, -c:v h263 -s 128x96",
    "tape.avi, -c:v dvvideo -s 720x576 -r 25",
    "cinema.mov, -c:v prores",
    "studio.mxf, -c:v dnxhd -profile:v dnxhr_lb -pix_fmt yuv422p -s 256x128 -r 25",
    "old.mpg, -c:v mpeg1video -r 25",
    "old.flv, -c:v flv",
    "old.wmv, -c:v wmv2",
    "bare.y4m, -an",
    "sound.ts, -f lavfi -i anullsrc -c:v copy -c:a aac -t 0.2"
  })
  void readsTheCodecsOfCamerasAndOfEachContainer(String name, String options) throws Exception {
    Path file = Clips.convert(clip(), "-i IN " + options + " -frames:v 2", folder.resolve(name));

    assertThat(isRed(first(file), 8, 8)).isTrue();
  }

  @Test
  void eachAllowedDecoderExists() {
    assertThat(Demuxer.DECODERS.get("codec_whitelist").split(",", -1))
        .allMatch(name -> avcodec_find_decoder_by_name(name) != null);
  }

  @Test
  void noOtherDecoderIsReached() throws Exception {
    Path file = Clips.convert(clip(), "-i IN -c:v magicyuv", folder.resolve("magic.avi"));

    assertThatThrownBy(() -> first(file))
        .hasMessage(file + " has video (magicyuv) that cannot be decoded. Convert it to H.264.");
    try (Demuxer demuxer = new Demuxer(VideoSource.file(file), () -> false)) {
      assertThat(demuxer.video().codecpar().format())
          .as("what only a decoded frame tells")
          .isEqualTo(AV_PIX_FMT_NONE);
    }
  }

  /** Logarithmic, reserved and unassigned transfers; such primaries; and matrices. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "transfer_characteristics=9",
        "transfer_characteristics=3:colour_primaries=3:matrix_coefficients=3",
        "transfer_characteristics=0:colour_primaries=0",
        "transfer_characteristics=200:colour_primaries=15:matrix_coefficients=200",
        "matrix_coefficients=10"
      })
  void aColourTagThatCannotBeAppliedIsIgnored(String tags, @TempDir Path own) throws Exception {
    String options = "-i IN -c copy -bsf:v h264_metadata=" + tags;
    Image picture = first(Clips.convert(clip(), options, own.resolve("tagged.mp4")));

    assertThat(isRed(picture, 8, 8)).isTrue();
  }

  @Test
  void aClipWithReservedColourTagsShowsItsFace() {
    Image picture = first(TestData.path("formats/awkward/reserved-colour-tags.mp4"));

    assertThat(Cast.model().identify(picture)).hasSize(1);
  }

  @Test
  void anMp4WithoutItsIndexIsCutOffToo() throws Exception {
    Path cut = Clips.cut(Clips.convert(clip(), "-i IN -c copy", folder.resolve("b.mp4")), 0.7);

    assertThatThrownBy(() -> first(cut)).hasMessageContaining("cut off before its index");
  }

  @ParameterizedTest
  @CsvSource({"-90, 64, 96, 56, 8", "90, 64, 96, 8, 88", "180, 96, 64, 88, 56"})
  void turnsAPhonesVideoUpright(int degrees, int width, int height, int x, int y) throws Exception {
    String options = "-display_rotation " + degrees + " -i IN -c copy";
    Image picture = first(Clips.convert(clip(), options, folder.resolve(degrees + ".mov")));

    assertThat(picture.size()).isEqualTo(new Size(width, height));
    assertThat(isRed(picture, x, y)).isTrue();
    assertThat(isRed(picture, 8, 8)).isFalse();
  }

  @Test
  void makesTheWidePixelsOfInterlacedTelevisionSquare() throws Exception {
    String options = "-i IN -vf setdar=16/9,setfield=tff -r 25 -c:v mpeg2video -flags +ilme+ildct";

    assertThat(first(Clips.convert(clip(), options, folder.resolve("wide.mpg"))).size())
        .isEqualTo(new Size(114, 64));
  }

  @Test
  void timeGoesOnAcrossRecordingsThatWereJoined() throws Exception {
    Path file = Clips.convert(clip(), "-i IN -c copy", folder.resolve("twice.ts"));
    Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);
    List<Double> times = new ArrayList<>();

    readAll(file, times);

    assertThat(times).hasSize(4 * Clips.RATE).isSorted();
    assertThat(times.get(3 * Clips.RATE)).isCloseTo(3, within(0.02));
  }

  @Test
  void knowsWhenARecordingWasMadeOnlyIfItSays() throws Exception {
    String tag = "-i IN -c copy -movflags use_metadata_tags -metadata ";
    Path dated =
        Clips.convert(
            clip(), tag + "creation_time=2026-05-04T07:30:00Z", folder.resolve("dated.mkv"));
    Path apple =
        Clips.convert(
            clip(),
            tag + "com.apple.quicktime.creationdate=2026-05-04T09:30:00+0200",
            folder.resolve("apple.mov"));
    OffsetDateTime time = OffsetDateTime.parse("2026-05-04T09:30+02:00");

    assertThat(recordedAt(dated).orElseThrow()).isAtSameInstantAs(time);
    assertThat(recordedAt(apple)).contains(time);
    assertThat(recordedAt(clip())).isEmpty();
  }

  @Test
  void namesWhatIsNoVideo() throws Exception {
    Path cover = folder.resolve("cover.jpg");
    first(clip()).write(cover);
    String silence = "-f lavfi -i anullsrc=d=0.2";
    Path sound = Clips.convert(cover, silence, folder.resolve("sound.mp4"));
    Path tone = Clips.convert(cover, silence, folder.resolve("sound.wav"));
    Path song =
        Clips.convert(
            cover,
            silence + " -i IN -map 0 -map 1 -c:v copy -disposition:v attached_pic",
            folder.resolve("song.m4a"));
    Path text = Files.writeString(folder.resolve("notes.mp4"), "Not a video.");
    Path empty = Files.createFile(folder.resolve("empty.mp4"));

    for (Path file : List.of(sound, tone, song, text, empty)) {
      assertThatThrownBy(() -> first(file)).hasMessageContaining(file + " holds no video");
    }
    assertThatThrownBy(() -> first(folder)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> first(folder.resolve("none.mp4"))).hasMessageContaining("not exist");
  }

  @Test
  void refusesHugeFramesFromTheHeader() throws Exception {
    Path file =
        Files.writeString(folder.resolve("huge.y4m"), "YUV4MPEG2 W16000 H16000 F25:1\nFRAME\n");

    assertThatThrownBy(() -> first(file)).hasMessageContaining("16000x16000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"list.m3u8", "list.mp4"})
  void aPlaylistOpensNoAddress(String name) throws Exception {
    try (Loopback server = new Loopback((number, out) -> {})) {
      String list =
          "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nhttp://%s/a.ts\n#EXT-X-ENDLIST\n";
      Path file = Files.writeString(folder.resolve(name), list.formatted(server.host()));

      assertThatThrownBy(() -> first(file)).hasMessageContaining("holds no video");
      assertThat(server.connections()).isZero();
    }
  }

  @Test
  void aListOpensNoOtherFile() throws Exception {
    Clips.convert(clip(), "-i IN -c copy", folder.resolve("other.ts"));
    String playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nother.ts\n#EXT-X-ENDLIST\n";
    for (Path list :
        List.of(
            Files.writeString(
                folder.resolve("joined.mp4"), "ffconcat version 1.0\nfile other.ts\n"),
            Files.writeString(folder.resolve("local.m3u8"), playlist))) {
      assertThatThrownBy(() -> first(list)).hasMessageContaining("holds no video");
    }
  }

  private static void readAll(Path file, List<Double> times) {
    try (VideoReader reader = VideoReader.open(VideoSource.file(file))) {
      while (reader.next()) {
        times.add(reader.seconds());
      }
    }
  }

  private static Image first(Path file) {
    try (VideoReader reader = VideoReader.open(VideoSource.file(file))) {
      assertThat(reader.next()).isTrue();
      return reader.image();
    }
  }

  private static Optional<OffsetDateTime> recordedAt(Path file) {
    try (VideoReader reader = VideoReader.open(VideoSource.file(file))) {
      return reader.recordedAt();
    }
  }

  private static boolean isRed(Image picture, int x, int y) {
    byte[] pixel = picture.crop(new Box(x, y, 1, 1)).pixels();
    return (pixel[0] & 0xFF) > 150 && (pixel[1] & 0xFF) < 80 && (pixel[2] & 0xFF) < 90;
  }
}
