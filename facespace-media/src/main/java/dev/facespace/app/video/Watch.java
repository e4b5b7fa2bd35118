package dev.facespace.app.video;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.image.Image;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.track.Tracker;
import dev.facespace.track.Tracking;
import dev.facespace.track.Visit;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/**
 * One run over a video, which logs its visits. Set it up and {@link #run} it on one thread; any
 * thread may {@link #stop} it.
 *
 * <pre>{@code
 * Watch.Result result =
 *     new Watch(gallery.model(), Tracking.DEFAULT)
 *         .at("Main corridor")
 *         .run(VideoSource.file(clip), line -> System.out.println(line.toJson()));
 * result.fault().ifPresent(System.err::println);
 * }</pre>
 */
public final class Watch {
  private static final long POLL_MILLIS = 100;

  /** After this many seconds without a frame, a live source's faces count as gone. */
  private static final double SILENCE = 3;

  /** Hears of a run, on the thread that runs it. Each method may throw to cancel the run. */
  public interface Listener extends Progress {
    /** A visit has ended. */
    void visit(LogLine line);

    /** The source is open. */
    default void opened(boolean live) {}

    /** A frame has been looked at. It showed these faces, with their visits' answers so far. */
    default void frame(double seconds, Image picture, Supplier<List<Identification>> faces) {}

    /** A sentence on a live source's break, or its return. */
    default void note(String message) {}

    /** Counts whole seconds of video. */
    @Override
    default void report(String stage, long done, long total) {}
  }

  /**
   * How a run went.
   *
   * @param seconds how far into the video it came
   * @param dropped frames of a live source that were left out, so as not to fall behind
   * @param fault why a recording could be read only in part, in words fit to show
   */
  public record Result(double seconds, long dropped, Optional<String> fault) {}

  private final Model model;
  private final Tracking settings;
  private Optional<String> place = Optional.empty();
  private Optional<OffsetDateTime> start = Optional.empty();
  private double limit = Double.POSITIVE_INFINITY;
  private volatile boolean stopped;

  public Watch(Model model, Tracking settings) {
    this.model = model;
    this.settings = settings;
  }

  /** Names the place in every line. A blank name is none. */
  public Watch at(String name) {
    place = Optional.of(name).filter(text -> !text.isBlank());
    return this;
  }

  /** Sets the clock time of the video's beginning, in place of what the video says. */
  public Watch beginningAt(OffsetDateTime time) {
    start = Optional.of(time);
    return this;
  }

  /** Ends the run so far into the video. */
  public Watch lasting(double seconds) {
    if (!(seconds > 0)) {
      throw new IllegalArgumentException(
          "The duration is " + seconds + ", but must be above 0 seconds.");
    }
    limit = seconds;
    return this;
  }

  /** Has {@link #run} close the open visits, log them and return. */
  public void stop() {
    stopped = true;
  }

  /**
   * Logs each visit as it ends, until a recording is over or the run is stopped.
   *
   * @throws FacespaceException if not one frame can be read
   */
  public Result run(VideoSource source, Listener listener) {
    Run run = new Run(source, listener);
    try (Feed feed = new Feed(source)) {
      while (!stopped && !run.over) {
        feed.queue.take(POLL_MILLIS).ifPresentOrElse(run::handle, run::idle);
      }
      return run.finish(feed.queue.dropped());
    } catch (InterruptedException e) {
      var unused = run.finish(0);
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    }
  }

  /** The state of a run. */
  private final class Run {
    private final VideoSource source;
    private final Listener listener;
    private final Tracker tracker = new Tracker(model, settings, this::log);
    private FrameQueue.Opened opened =
        new FrameQueue.Opened(false, OptionalDouble.empty(), Optional.empty());
    private Optional<Throwable> failure = Optional.empty();
    private boolean over;
    private boolean anyFrame;
    private double seconds;
    private long heard = System.nanoTime();

    Run(VideoSource source, Listener listener) {
      this.source = source;
      this.listener = listener;
    }

    private void log(Visit visit) {
      long nanos = Math.round(visit.start() * 1e9);
      listener.visit(
          new LogLine(visit, place, start.or(opened::start).map(time -> time.plusNanos(nanos))));
    }

    void handle(FrameQueue.Event event) {
      if (event instanceof FrameQueue.Frame frame) {
        see(frame);
      } else if (event instanceof FrameQueue.Opened first) {
        opened = first;
        heard = System.nanoTime();
        listener.opened(first.live());
      } else if (event instanceof FrameQueue.Connection connection) {
        tracker.waitUntil(seconds);
        listener.note(source + (connection.up() ? " is back." : " has broken off. Reconnecting."));
      } else if (event instanceof FrameQueue.Ended ended) {
        seconds = Math.min(limit, ended.seconds());
        failure = ended.failure();
        over = true;
      }
    }

    private void see(FrameQueue.Frame frame) {
      seconds = Math.min(limit, frame.seconds());
      heard = frame.arrival();
      anyFrame = true;
      over = seconds == limit;
      if (!over) {
        tracker.see(seconds, frame.picture());
        listener.frame(seconds, frame.picture(), tracker::inView);
        double total = Math.min(limit, opened.duration().orElse(Double.POSITIVE_INFINITY));
        listener.report(
            "Watching", (long) seconds, Double.isFinite(total) ? (long) Math.ceil(total) : -1);
      }
    }

    void idle() {
      double silence = (System.nanoTime() - heard) / 1e9;
      if (opened.live()) {
        over = seconds + silence >= limit;
        if (silence > SILENCE) {
          tracker.waitUntil(seconds + silence);
        }
      }
    }

    Result finish(long dropped) {
      tracker.finish(seconds);
      if (failure.isEmpty() || (anyFrame && failure.get() instanceof FacespaceException)) {
        return new Result(seconds, dropped, failure.map(Throwable::getMessage));
      }
      if (failure.get() instanceof Error error) {
        throw error;
      }
      throw failure.get() instanceof RuntimeException e
          ? e
          : new IllegalStateException(failure.get());
    }
  }
}
