package dev.facespace.track;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Detector;
import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.EmptyModel;
import dev.facespace.internal.model.OneFacePerName;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Turns a sequence of timed pictures into visits. It looks at every frame that it is given, and
 * {@link Pace#ofTracking} picks as many as it needs. Its memory does not grow with the number of
 * frames. Not thread-safe; it uses all cores itself.
 *
 * <p>Frames are searched twice a second, and a face that is new is then traced back to where it
 * came in. Between searches each face is sought only where it is heading. A track lets go of a face
 * that no longer looks like its own, and a new track that looks like a lost one continues it. That
 * keeps people apart where they cross, and at a cut.
 *
 * <pre>{@code
 * Tracker tracker = new Tracker(gallery.model(), Tracking.DEFAULT, visits::add);
 * for (int i = 0; i < frames.size(); i++) {
 *   tracker.see(i / 10.0, frames.get(i));
 * }
 * tracker.finish(frames.size() / 10.0);
 * }</pre>
 */
public final class Tracker {

  /** Seconds between searches for new faces, which cost far more than following known ones. */
  private static final double SEARCH_INTERVAL = 0.5;

  /** The most frames through which a new face is traced back: those since the last search. */
  private static final int FRAMES_BACK = 5;

  /** Boxes that overlap by more than this show one face. */
  private static final double SAME_FACE = 0.3;

  /** A face that overlaps this much with where a track's is expected needs no further search. */
  private static final double AS_EXPECTED = 0.5;

  /** A recent frame, and the faces in it that belong to a track. */
  private record RecentFrame(double seconds, Image frame, List<Box> taken) {
    boolean isFree(Box box) {
      return taken.stream().allMatch(other -> other.overlap(box) <= SAME_FACE);
    }
  }

  /** Where a track's face seems to have gone, and whether it is the same face. */
  private record Step(
      Track track, Observation seen, Optional<DescribedFace> description, boolean holds) {
    double fit() {
      return description.map(track::similarity).orElse(1.0);
    }
  }

  private final Function<Observation, DescribedFace> describe;
  private final Tracking settings;
  private final FrameSearch search;
  private final FaceLocator locator;
  private final Association association;
  private final OpenTracks tracks;
  private final Pace searches = new Pace(SEARCH_INTERVAL);

  /** Newest first. */
  private final Deque<RecentFrame> recent = new ArrayDeque<>();

  private double now = Double.NEGATIVE_INFINITY;
  private double searched = Double.NEGATIVE_INFINITY;

  /**
   * Makes a tracker that hands each visit to {@code sink} once it is over, on the calling thread.
   *
   * @throws FacespaceException if the model's labels are not people
   */
  public Tracker(Model model, Tracking settings, Consumer<Visit> sink) {
    this(
        model.recipe(),
        model.likeness(),
        face -> model.identify(List.of(face), settings.query()).get(0),
        settings,
        track -> sink.accept(track.toVisit()));
  }

  /** Makes a tracker that needs nobody to be enrolled, and hands over each visit's best frame. */
  public static Tracker withoutNames(Recipe recipe, Tracking settings, Consumer<Keyframe> sink) {
    return new Tracker(
        recipe,
        recipe.likeness(),
        face -> EmptyModel.answer(face.face()),
        settings,
        track -> sink.accept(track.bestFrames.keyframe()));
  }

  private Tracker(
      Recipe recipe,
      Likeness likeness,
      Function<Specimen, Identification> identify,
      Tracking settings,
      Consumer<Track> sink) {
    if (!recipe.namesPeople()) {
      throw new FacespaceException(
          "The '%s' recipe does not tell people apart, so it cannot log visits. Use a gallery of people."
              .formatted(recipe.name()));
    }
    recipe.requireNetwork("This model");
    this.describe = seen -> DescribedFace.of(seen, recipe, identify);
    this.settings = settings;
    Detector detector = recipe.detector();
    search = new FrameSearch(detector, settings.finder());
    locator = new FaceLocator(detector, settings.finder().orElse(detector::findUpright));
    association = new Association(likeness);
    tracks = new OpenTracks(association, settings.gap(), sink);
  }

  /** Looks at the next frame, which must be later than the last. */
  public void see(double seconds, Image frame) {
    if (!(seconds > now && Double.isFinite(seconds))) {
      throw new IllegalArgumentException(
          "A frame's time is %s, but must be finite and after %s.".formatted(seconds, now));
    }
    now = seconds;
    RecentFrame present = new RecentFrame(seconds, frame, new ArrayList<>());
    boolean searching = searches.picks(seconds);
    List<Face> found = searching ? search.in(seconds, frame) : List.of();
    List<Face> unassigned = follow(present, found);
    found.stream().filter(face -> !face.isFaint()).forEach(unassigned::add);
    if (searching) {
      searched = seconds;
      Parallel.share(tracks.lost(), lost -> locator.check(lost.motion().expected(seconds), frame))
          .forEach(face -> face.ifPresent(unassigned::add));
    }
    begin(unassigned, present);
    recent.addFirst(present);
    if (recent.size() > FRAMES_BACK) {
      recent.removeLast();
    }
    tracks.settle(searched);
    countNames();
  }

  /** A visit loses its name if, in most of its frames, another face has more claim to it. */
  private void countNames() {
    List<Track> visits = visitsInView();
    List<Identification> alone = visits.stream().map(Track::soFar).toList();
    List<Identification> together = OneFacePerName.among(alone, settings.query());
    for (int i = 0; i < visits.size(); i++) {
      if (alone.get(i).name().isPresent()) {
        visits.get(i).countNamed(together.get(i).name().isEmpty());
      }
    }
  }

  private List<Track> visitsInView() {
    return tracks.inView().stream().filter(track -> !track.isTentative()).toList();
  }

  /** Moves each track on to this frame, and returns the faces that they let go of. */
  private List<Face> follow(RecentFrame present, List<Face> found) {
    List<Track> followed = tracks.inView();
    List<Step> steps = new ArrayList<>();
    Parallel.share(followed, track -> step(track, present.frame, found))
        .forEach(step -> step.ifPresent(steps::add));
    followed.forEach(track -> track.lose(now));
    steps.sort(Comparator.comparingDouble(Step::fit).reversed());
    List<Face> unassigned = new ArrayList<>();
    for (Step step : steps) {
      if (step.holds && present.isFree(step.seen.box())) {
        present.taken.add(step.seen.box());
        step.track.extend(step.seen, step.description);
      } else {
        unassigned.add(step.seen.face());
      }
    }
    return unassigned;
  }

  private Optional<Step> step(Track track, Image frame, List<Face> found) {
    Box expected = track.motion().expected(now).box();
    return found.stream()
        .filter(face -> face.box().overlap(expected) > AS_EXPECTED)
        .findFirst()
        .map(face -> Observation.of(now, frame, face))
        .or(() -> locator.find(track.current().orElseThrow(), track.motion(), now, frame))
        .map(seen -> judge(track, seen));
  }

  private Step judge(Track track, Observation seen) {
    boolean steady = track.current().filter(seen::resembles).isPresent();
    List<Track> rivals =
        tracks.all().stream()
            .filter(other -> !other.equals(track) && !other.isTentative())
            .filter(other -> Association.touches(other, seen.box(), now))
            .toList();
    boolean contested =
        rivals.stream().anyMatch(r -> r.motion().expected(now).box().overlap(seen.box()) > 0.1);
    if (!seen.isExact() || (steady && !contested && !track.wantsDescribed(seen))) {
      return new Step(track, seen, Optional.empty(), true);
    }
    DescribedFace face = describe.apply(seen);
    return new Step(
        track, seen, Optional.of(face), !association.breaks(track, face, steady, rivals));
  }

  /** Starts a track for each of these faces that has none. */
  private void begin(List<Face> faces, RecentFrame present) {
    List<Observation> fresh = new ArrayList<>();
    for (Face face : faces) {
      if (present.isFree(face.box())) {
        present.taken.add(face.box());
        fresh.add(Observation.of(now, present.frame, face));
      }
    }
    Parallel.share(fresh, seen -> new Track(traceBack(seen), describe.apply(seen), settings))
        .forEach(tracks::add);
  }

  /** The observations of a face in the recent frames, oldest first and ending with this one. */
  private List<Observation> traceBack(Observation newest) {
    Deque<Observation> history = new ArrayDeque<>(List.of(newest));
    Motion motion = Motion.at(newest);
    for (RecentFrame past : recent) {

      Optional<Observation> earlier =
          locator
              .find(history.getFirst(), motion, past.seconds, past.frame)
              .filter(seen -> past.isFree(seen.box()) && seen.resembles(history.getFirst()));
      if (earlier.isEmpty()) {
        break;
      }
      history.addFirst(earlier.get());
      motion = motion.then(earlier.get());
    }
    return List.copyOf(history);
  }

  /** The faces in the last frame, each with the answer for its visit so far. */
  public List<Identification> inView() {
    return OneFacePerName.among(
        visitsInView().stream().map(Track::soFar).toList(), settings.query());
  }

  /**
   * Tells the tracker that there has been no picture since the last frame, as when a stream breaks.
   * The visits that are over by this time are closed; the others may yet go on.
   */
  public void waitUntil(double seconds) {
    tracks.inView().forEach(track -> track.lose(now));
    recent.clear();
    tracks.settle(seconds);
  }

  /** Closes every visit, with the last frame lasting until this time. */
  public void finish(double seconds) {
    tracks.inView().forEach(track -> track.lose(Math.max(now, seconds)));
    waitUntil(Double.POSITIVE_INFINITY);
  }
}
