package dev.facespace.app.video;

import static dev.facespace.testing.Cast.JOLIE;
import static dev.facespace.testing.Cast.TOLEDO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.recipe.Identification;
import dev.facespace.testing.Cast;
import dev.facespace.testing.Loopback;
import dev.facespace.testing.Stage;
import dev.facespace.track.Tracking;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Live sources. Servers and listeners wait for each other, so nothing rests on speed. */
@Timeout(120)
class StreamTest {
  private static final String OK = "HTTP/1.0 200 OK\r\n";

  @TempDir private Path folder;

  private final List<LogLine> lines = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private class Recorder implements Watch.Listener {
    @Override
    public void visit(LogLine line) {
      lines.add(line);
    }

    @Override
    public void note(String message) {
      notes.add(message);
    }
  }

  private static Stage showing(String name) {
    Point middle = new Point(80, 80);
    return new Stage(new Size(160, 160)).walk(Cast.photo(name), 100, 0, 1e6, middle, middle);
  }

  @Test
  void reconnectsAfterABreakAndLogsTheOpenVisitWhenStopped() throws Exception {
    List<String> names = List.of(TOLEDO, JOLIE);
    List<Image> pictures = names.stream().map(name -> showing(name).frame(0)).toList();
    CountDownLatch firstSeen = new CountDownLatch(1);
    Watch watch = new Watch(Cast.model(), Tracking.DEFAULT).at("Door");
    Loopback.Reply camera =
        (connection, out) -> {
          Loopback.send(out, connection == 2 ? "HTTP/1.0 503 Busy\r\n\r\n" : Loopback.PICTURES);
          while (connection > 2 || firstSeen.getCount() > 0) {
            Loopback.sendPicture(out, pictures.get(connection == 1 ? 0 : 1));
          }
        };
    try (Loopback server = new Loopback(camera)) {
      watch.run(
          VideoSource.parse("http://ada:s3cret@" + server.host() + "/live?key=s3cret"),
          new Recorder() {
            @Override
            public void frame(double time, Image picture, Supplier<List<Identification>> faces) {
              for (Identification face : faces.get()) {
                firstSeen.countDown();
                if (face.name().orElse("").equals(JOLIE)) {
                  watch.stop();
                }
              }
            }
          });

      String name = "http://" + server.host();
      assertThat(notes)
          .containsExactly(name + " has broken off. Reconnecting.", name + " is back.");
    }
    assertThat(lines).extracting(LogLine::label).isEqualTo(names);
    assertThat(lines.get(1).visit().start()).isGreaterThan(lines.get(0).visit().end());
    assertThat(lines).allMatch(line -> line.time().isPresent());
  }

  @Test
  void dropsFramesRatherThanFallBehind() throws Exception {
    Image picture = showing(TOLEDO).frame(0);
    Semaphore sent = new Semaphore(0);
    List<Double> times = new ArrayList<>();
    Watch watch = new Watch(Cast.model(), Tracking.DEFAULT);
    Loopback.Reply camera =
        (connection, out) -> {
          Loopback.send(out, Loopback.PICTURES);
          while (true) {
            Loopback.sendPicture(out, picture);
            sent.release();
          }
        };
    try (Loopback server = new Loopback(camera)) {
      Watch.Result result =
          watch.run(
              VideoSource.parse("http://" + server.host()),
              new Recorder() {
                @Override
                public void frame(double time, Image seen, Supplier<List<Identification>> faces) {
                  times.add(time);
                  if (times.size() == 1) {
                    sent.drainPermits();
                    sent.acquireUninterruptibly(40);
                  } else {
                    watch.stop();
                  }
                }
              });

      assertThat(result.dropped()).isPositive();
    }
    assertThat(times.get(1) - times.get(0)).isGreaterThan(0.8);
  }

  @Test
  void aSilentStreamClosesItsVisitsAndCanBeStopped() throws Exception {
    Path clip = Clips.write(folder.resolve("a.mkv"), 3, showing(JOLIE)::frame);
    byte[] stream =
        Files.readAllBytes(Clips.convert(clip, "-i IN -c copy", folder.resolve("a.ts")));
    Watch watch = new Watch(Cast.model(), Tracking.DEFAULT);
    Loopback.Reply stalling =
        (connection, out) -> {
          Loopback.send(out, OK + "\r\n");
          out.write(stream);
          new CountDownLatch(1).await();
        };
    try (Loopback server = new Loopback(stalling)) {
      watch.run(
          VideoSource.parse("http://" + server.host()),
          line -> {
            lines.add(line);
            watch.stop();
          });
    }
    assertThat(lines).extracting(LogLine::label).containsExactly(JOLIE);
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().equals("facespace-video"));
  }

  @Test
  void aServedRecordingIsReadOnceAndWhole() throws Exception {
    byte[] clip =
        Files.readAllBytes(Clips.write(folder.resolve("a.mkv"), 2, showing(JOLIE)::frame));
    try (Loopback server = new Loopback(Loopback.file(clip))) {
      Watch.Result result =
          new Watch(Cast.model(), Tracking.DEFAULT)
              .run(VideoSource.parse("http://" + server.host() + "/a.mkv"), new Recorder());

      assertThat(result.fault()).isEmpty();
      assertThat(result.dropped()).isZero();
    }
    assertThat(lines).singleElement().matches(line -> line.visit().end() > 1.9);
  }

  @Test
  void aServedPlaylistOpensNoFile() throws Exception {
    Path clip = Clips.write(folder.resolve("a.mkv"), 1, showing(JOLIE)::frame);
    Path local = Clips.convert(clip, "-i IN -c copy", folder.resolve("a.ts"));
    String list =
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nfile:" + local + "\n#EXT-X-ENDLIST\n";
    try (Loopback server = new Loopback((n, out) -> Loopback.send(out, OK + "\r\n" + list))) {
      VideoSource source = VideoSource.parse("http://" + server.host() + "/list.m3u8");

      assertThatThrownBy(() -> VideoReader.open(source)).hasMessageContaining("cannot be opened");
    }
  }

  @Test
  void aRefusalIsReportedWithoutThePassword() throws Exception {
    try (Loopback server =
        new Loopback((n, out) -> Loopback.send(out, "HTTP/1.0 403 No\r\n\r\n"))) {
      VideoSource source = VideoSource.parse("http://ada:s3cret@" + server.host() + "/s3cret");

      assertThatThrownBy(() -> VideoReader.open(source))
          .hasMessageStartingWith("http://" + server.host() + " cannot be opened")
          .hasMessageContaining("403")
          .hasMessageNotContaining("s3cret");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RTSP://ada:p@ss@door.example:554/live, rtsp://door.example:554",
    "rtsp://door.example/user=ada&password=x, rtsp://door.example",
    "rtsp://ada:12/34@door.example, The rtsp stream",
    "http://door.example/?password=a@b, The http stream",
    "camera, Camera 0",
    "camera:Front, Camera Front",
    "2, Camera 2",
    "clip.mp4, clip.mp4"
  })
  void aSourcesNameHoldsNoSecret(String typed, String name) {
    assertThat(VideoSource.parse(typed)).hasToString(name);
  }
}
