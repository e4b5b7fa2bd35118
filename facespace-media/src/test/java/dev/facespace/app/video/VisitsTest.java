package dev.facespace.app.video;

import static dev.facespace.testing.Cast.AGASSI;
import static dev.facespace.testing.Cast.GATES;
import static dev.facespace.testing.Cast.JOLIE;
import static dev.facespace.testing.Cast.TOLEDO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.recipe.Model;
import dev.facespace.testing.Cast;
import dev.facespace.testing.Stage;
import dev.facespace.testing.TestData;
import dev.facespace.track.Tracker;
import dev.facespace.track.Tracking;
import dev.facespace.track.Visit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole visits, in composed clips and in real ones. */
class VisitsTest {
  private static final Size SIZE = new Size(400, 160);
  private static final int HEAD = 90;
  private static final Point LEFT = new Point(50, 80);
  private static final Point MIDDLE = new Point(200, 80);
  private static final Point RIGHT = new Point(350, 80);

  private final Stage stage = new Stage(SIZE);

  @Test
  void peopleWhoEnterCrossAndLeaveMakeOneVisitEach() {
    stage
        .walk(Cast.photo(TOLEDO), HEAD, 0.3, 3.3, LEFT, RIGHT)
        .walk(Cast.photo(GATES), HEAD, 0.7, 3.7, RIGHT, LEFT)
        .walk(Cast.stranger(0), HEAD, 3.9, 4.8, MIDDLE, RIGHT);

    List<Visit> visits = visits(5);

    assertThat(visits).hasSize(3);
    assertVisit(visits.get(0), TOLEDO, 0.3, 3.3);
    assertVisit(visits.get(1), GATES, 0.7, 3.7);
    assertVisit(visits.get(2), "unknown", 3.9, 4.8);
    assertThat(exit(visits.get(0))).isGreaterThan(300);
    assertThat(exit(visits.get(1))).isLessThan(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "eigenfaces"})
  void peopleWhoMeetAndTurnBackAreNotSwapped(String recipe) {
    stage
        .walk(Cast.photo(TOLEDO), HEAD, 0, 1.5, LEFT, MIDDLE)
        .walk(Cast.photo(TOLEDO), HEAD, 1.5, 3, MIDDLE, LEFT)
        .walk(Cast.photo(GATES), HEAD, 0.3, 1.5, RIGHT, MIDDLE)
        .walk(Cast.photo(GATES), HEAD, 1.5, 3, MIDDLE, RIGHT);

    List<Visit> visits = visits(Cast.model(recipe), stage::frame, 3, 10);

    assertThat(visits).hasSize(2);
    assertThat(exit(visits.get(0))).isLessThan(100);
    assertThat(exit(visits.get(1))).isGreaterThan(300);
  }

  @Test
  void aBriefMissKeepsTheVisitAndALongOneEndsIt() {
    Image photo = Cast.photo(JOLIE);
    stage
        .walk(photo, HEAD, 0, 0.8, LEFT, LEFT)
        .walk(photo, HEAD, 2, 2.8, RIGHT, RIGHT)
        .walk(photo, HEAD, 5.5, 6.3, RIGHT, RIGHT);

    List<Visit> visits = visits(6.3);

    assertThat(visits).hasSize(2);
    assertVisit(visits.get(0), JOLIE, 0, 2.8);
    assertVisit(visits.get(1), JOLIE, 5.5, 6.3);
  }

  @Test
  void somebodyHiddenBehindAnotherIsStillThere() {
    stage
        .walk(Cast.photo(AGASSI), HEAD, 0, 5, MIDDLE, MIDDLE)
        .walk(Cast.photo(JOLIE), HEAD, 0.3, 1, LEFT, MIDDLE)
        .walk(Cast.photo(JOLIE), HEAD, 1, 4, MIDDLE, MIDDLE)
        .walk(Cast.photo(JOLIE), HEAD, 4, 4.7, MIDDLE, RIGHT);

    List<Visit> visits = visits(5);

    assertThat(visits).hasSize(2);
    assertVisit(visits.get(0), AGASSI, 0, 5);
    assertVisit(visits.get(1), JOLIE, 0.3, 4.7);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 1})
  void aCutToSomebodyElseInTheSamePlaceStartsANewVisit(int rate) {
    stage
        .walk(Cast.photo(TOLEDO), HEAD, 0, 1, MIDDLE, MIDDLE)
        .walk(Cast.stranger(1), HEAD, 1, 2, MIDDLE, MIDDLE)
        .walk(Cast.photo(GATES), HEAD, 2, 3, MIDDLE, MIDDLE);

    List<Visit> visits = visits(Cast.model(), stage::frame, 3, rate);

    assertThat(visits).hasSize(3);
    assertVisit(visits.get(0), TOLEDO, 0, 1);
    assertVisit(visits.get(1), "unknown", 1, 2);
    assertVisit(visits.get(2), GATES, 2, 3);
  }

  @Test
  void soDoesADissolve() {
    stage.walk(Cast.photo(TOLEDO), HEAD, 0, 4, MIDDLE, MIDDLE);
    Stage next = new Stage(SIZE).walk(Cast.photo(AGASSI), HEAD, 0, 4, MIDDLE, MIDDLE);

    List<Visit> visits =
        visits(Cast.model(), t -> blend(stage.frame(t), next.frame(t), t - 1.5), 4, 10);

    assertThat(visits).hasSize(2);
    assertVisit(visits.get(0), TOLEDO, 0, 2.2);
    assertVisit(visits.get(1), AGASSI, 2.2, 4);
  }

  private static Image blend(Image from, Image to, double progress) {
    double share = Math.max(0, Math.min(1, progress));
    byte[] pixels = from.pixels();
    byte[] others = to.pixels();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) ((1 - share) * (pixels[i] & 0xFF) + share * (others[i] & 0xFF));
    }
    return Image.rgb(from.width(), from.height(), pixels);
  }

  @Test
  void aRunnerIsFollowed() {
    stage.walk(Cast.photo(AGASSI), 60, 0.25, 0.95, LEFT, RIGHT);

    assertThat(visits(1.2)).singleElement().satisfies(v -> assertVisit(v, AGASSI, 0.25, 0.95));
  }

  @Test
  void aVisitIsHandedOverSoonAfterItEnds() {
    stage.walk(Cast.photo(JOLIE), HEAD, 0, 1, MIDDLE, MIDDLE);
    List<Visit> visits = new ArrayList<>();
    Tracker tracker = new Tracker(Cast.model(), Tracking.DEFAULT, visits::add);
    Image empty = Canvas.blank(SIZE, Canvas.WHITE).toImage();

    for (int i = 0; i < 36; i++) {
      tracker.see(i / 10.0, i < 10 ? stage.frame(i / 10.0) : empty);
      assertThat(tracker.inView()).hasSize(i >= 3 && i < 10 ? 1 : 0);
    }

    assertThat(visits).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "book.mkv, 1, 3.6",
    "sister.mkv, 1, 2.9",
    "turning-heads.gif, 2, 4.6",
    "walking.gif, 2, 2.9"
  })
  void eachPersonInARealClipKeepsOneTrack(String clip, int people, double length) {
    assertThat(watch(clip))
        .hasSize(people)
        .allSatisfy(visit -> assertVisit(visit, "unknown", 0, length));
  }

  @Test
  void peopleSeenFromBehindGetNoName() {
    assertThat(watch("people-from-behind.mp4")).noneMatch(visit -> visit.name().isPresent());
  }

  private static List<Visit> watch(String clip) {
    List<Visit> visits = new ArrayList<>();
    Watch.Result result =
        new Watch(Cast.model(), Tracking.DEFAULT)
            .run(
                VideoSource.file(TestData.path("video/" + clip)), line -> visits.add(line.visit()));
    assertThat(result.fault()).isEmpty();
    return visits;
  }

  private List<Visit> visits(double seconds) {
    return visits(Cast.model(), stage::frame, seconds, 10);
  }

  private static List<Visit> visits(
      Model model, DoubleFunction<Image> frames, double seconds, double rate) {
    List<Visit> visits = new ArrayList<>();
    Tracker tracker = new Tracker(model, Tracking.DEFAULT.withRoutes(), visits::add);
    for (int i = 0; i < seconds * rate; i++) {
      tracker.see(i / rate, frames.apply(i / rate));
    }
    tracker.finish(seconds);
    visits.sort(Comparator.comparingDouble(Visit::start));
    return visits;
  }

  private static double exit(Visit visit) {
    return visit.route().get(visit.route().size() - 1).box().center().x();
  }

  private static void assertVisit(Visit visit, String name, double start, double end) {
    assertThat(visit.name().orElse("unknown")).isEqualTo(name);
    assertThat(visit.start()).as("%s's start", name).isCloseTo(start, within(0.5));
    assertThat(visit.end()).as("%s's end", name).isCloseTo(end, within(0.5));
  }
}
