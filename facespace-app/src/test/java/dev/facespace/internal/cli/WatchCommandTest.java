package dev.facespace.internal.cli;

import static dev.facespace.testing.Cast.JOLIE;
import static dev.facespace.testing.Cast.TOLEDO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.app.video.VideoReader;
import dev.facespace.app.video.VideoSource;
import dev.facespace.app.video.VideoWriter;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.testing.Cast;
import dev.facespace.testing.Loopback;
import dev.facespace.testing.Stage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class WatchCommandTest {
  private static final int RATE = 20;

  @TempDir private static Path folder;

  private record Run(int status, String out, String err) {
    List<JsonNode> json() throws IOException {
      return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
    }
  }

  private static Path clip() {
    return folder.resolve("clip.mkv");
  }

  @BeforeAll
  static void writeModelAndClip() {
    Cast.model().save(folder.resolve("cast.model"));
    Stage stage =
        new Stage(new Size(320, 160))
            .walk(Cast.photo(TOLEDO), 100, 0, 1, new Point(60, 90), new Point(100, 90))
            .walk(Cast.photo(JOLIE), 100, 1.5, 3, new Point(260, 90), new Point(200, 90));
    try (VideoWriter writer = VideoWriter.create(clip())) {
      for (double frame = 0; frame < 3 * RATE; frame++) {
        writer.write(frame / RATE, stage.frame(frame / RATE));
      }
    }
  }

  private static Run watch(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Stream<Object> words = Stream.of("watch", folder.resolve("cast.model"));
    String[] all =
        Stream.concat(words, Stream.of(arguments)).map(Object::toString).toArray(String[]::new);
    return new Run(Main.run(out, err, all), out.toString(), err.toString());
  }

  @Test
  void logsALineForEachVisit() throws Exception {
    Run run =
        watch(
            clip(),
            "--place",
            "Main corridor",
            "--format=json",
            "--start-time=2026-05-04 09:30+02:00");

    assertThat(run.status()).isZero();
    assertThat(run.err()).isEmpty();
    assertThat(run.json())
        .extracting(line -> line.get("name").asText())
        .containsExactly(TOLEDO, JOLIE);
    JsonNode second = run.json().get(1);
    assertThat(second.get("track").asInt()).isEqualTo(2);
    assertThat(second.get("verdict").asText()).isEqualTo("known");
    assertThat(second.get("place").asText()).isEqualTo("Main corridor");
    assertThat(second.get("start").asDouble()).isCloseTo(1.5, within(0.15));
    assertThat(second.get("end").asDouble()).isCloseTo(3, within(0.15));
    assertThat(second.get("time").asText()).matches("2026-05-04T09:30:01\\.\\d{3}\\+02:00");
  }

  @Test
  void writesCsvThatKeepsAPlaceAsText() {
    Run run = watch(clip(), "--place", "=A1, hall", "--format=csv", "--duration=0.8");

    assertThat(run.out())
        .hasLineCount(2)
        .startsWith("track,verdict,name,place,start,end,time,score,strangerChance\n")
        .contains("1,known," + TOLEDO + ",\"'=A1, hall\",0.00,0.80,,");
  }

  @Test
  void writesPrivateSnapshotsAndACopyThatNamesAFaceFromItsFirstFrame() throws Exception {
    Path snapshots = Files.createDirectory(folder.resolve("snapshots"));
    Path mine = Files.writeString(snapshots.resolve("0001-" + TOLEDO + ".jpg"), "mine");
    Path copy = folder.resolve("named.mp4");

    Run run = watch(clip(), "--snapshots", snapshots, "--annotate", copy, "--format=json");

    assertThat(mine).hasContent("mine");
    Path snapshot = Path.of(run.json().get(0).get("snapshot").asText());
    assertThat(Cast.model().identify(Image.read(snapshot)).get(0).name()).contains(TOLEDO);
    for (Path file : List.of(snapshot, copy)) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
    int frames = 0;
    try (VideoReader reader = VideoReader.open(VideoSource.file(copy))) {
      for (; reader.next(); frames++) {
        double time = reader.seconds();
        assertThat(hasGreen(reader.image()))
            .as("at %s", time)
            .isEqualTo(time < 0.99 || time > 1.49);
      }
    }
    assertThat(frames).isEqualTo(3 * RATE);
  }

  private static boolean hasGreen(Image picture) {
    byte[] rgb = picture.pixels();
    int green = 0;
    for (int i = 0; i < rgb.length; i += 3) {
      green += (rgb[i + 1] & 0xFF) - (rgb[i] & 0xFF) > 100 ? 1 : 0;
    }
    return green > 100;
  }

  @Test
  @Timeout(120)
  void aSignalLosesNoLine() throws Exception {
    Path model = folder.resolve("cast.model");
    Path copy = folder.resolve("copy.mp4");
    Point left = new Point(60, 80);
    Point right = new Point(180, 80);
    Stage stage =
        new Stage(new Size(240, 160))
            .walk(Cast.photo(TOLEDO), 100, 0, 2, left, left)
            .walk(Cast.photo(JOLIE), 100, 0, 1, right, right);
    Loopback.Reply camera =
        (connection, out) -> {
          Loopback.send(out, Loopback.PICTURES);
          for (int i = 0; ; i++) {
            Loopback.sendPicture(out, stage.frame(i % 50 / 25.0));
          }
        };
    try (Loopback server = new Loopback(camera)) {
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      Process process =
          new ProcessBuilder(
                  java,
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Main.class.getName(),
                  "watch",
                  model.toString(),
                  "http://" + server.host(),
                  "--gap=0",
                  "--annotate=" + copy)
              .redirectError(folder.resolve("notes.txt").toFile())
              .start();
      try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
        assertThat(out.readLine()).as("one comes and goes").contains(JOLIE);

        process.toHandle().destroy();

        assertThat(out.lines()).as("the other stays").anyMatch(line -> line.contains(TOLEDO));
      } finally {
        process.destroyForcibly().waitFor();
      }
    }
    try (VideoReader reader = VideoReader.open(VideoSource.file(copy))) {
      assertThat(reader.next()).isTrue();
    }
  }

  @Test
  void neverReplacesAVideo() throws Exception {
    byte[] before = Files.readAllBytes(clip());

    Run run = watch(clip(), "--annotate", clip());

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("a file is in the way");
    assertThat(clip()).hasBinaryContent(before);
  }

  /** Any gallery can label faces, and here its labels are sure to be known. */
  @Test
  void addsALabelOverTime() throws Exception {
    Run run = watch(clip(), "--expressions", folder.resolve("cast.model"), "--format=json");

    JsonNode visit = run.json().get(1);
    assertThat(visit.get("expressions")).hasSize(1);
    assertThat(visit.at("/expressions/0/expression").asText()).isEqualTo(JOLIE);
    assertThat(visit.at("/expressions/0/end")).isEqualTo(visit.get("end"));
  }

  @Test
  void aCutOffVideoGivesItsVisitsAndThenAnError() throws Exception {
    byte[] whole = Files.readAllBytes(clip());
    Path cut = Files.write(folder.resolve("cut.mkv"), Arrays.copyOf(whole, whole.length * 4 / 5));
    Path copy = folder.resolve("named-cut.mkv");

    Run run = watch(cut, "--annotate", copy);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).hasLineCount(2).contains("0:00.0 to 0:01.0  " + TOLEDO, JOLIE);
    assertThat(run.err()).hasLineCount(1).contains(cut + " is cut off after 2.");
    assertThat(copy).isNotEmptyFile();
  }

  @Test
  void saysWhyThereIsNothingToWatch() {
    Path copy = folder.resolve("nothing.mp4");
    Run noVideo = watch(folder.resolve("cast.model"), "--annotate", copy, "--format=csv");
    Run noCamera = watch("camera:" + folder.resolve("video0"));
    Run otherKind = watch("ftp://ada:s3cret@door.example/a.mp4");

    assertThat(List.of(noVideo, noCamera, otherKind))
        .allMatch(run -> run.status() == 2 && run.out().isEmpty());
    assertThat(noVideo.err()).contains("holds no video");
    assertThat(noCamera.err()).contains("There is no camera at");
    assertThat(otherKind.err())
        .contains("ftp:// address cannot be watched")
        .doesNotContain("s3cret");
    assertThat(copy).doesNotExist();
  }
}
