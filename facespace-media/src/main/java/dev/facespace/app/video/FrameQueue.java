package dev.facespace.app.video;

import dev.facespace.image.Image;
import java.time.OffsetDateTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Feed}'s thread hands to the thread that tracks, in order. A recording waits for the
 * tracker. A live source never does: its frames are dropped when they grow stale. Thread-safe.
 */
final class FrameQueue {
  private static final int RECORDED_FRAMES = 3;
  private static final int LIVE_FRAMES = 8;
  private static final long STALE_NANOS = 500_000_000;

  sealed interface Event {}

  /** The source has been opened for the first time. */
  record Opened(boolean live, OptionalDouble duration, Optional<OffsetDateTime> start)
      implements Event {}

  /** A picture, with the {@link System#nanoTime} at which it arrived. */
  record Frame(double seconds, Image picture, long arrival) implements Event {}

  /** A live source has broken off, or is back. */
  record Connection(boolean up) implements Event {}

  /** There is nothing after so many seconds. */
  record Ended(double seconds, Optional<Throwable> failure) implements Event {}

  private final Deque<Event> events = new ArrayDeque<>();
  private boolean live;
  private long dropped;

  synchronized void put(Event event) {
    live |= event instanceof Opened opened && opened.live;
    events.add(event);
    if (live && events.stream().filter(Frame.class::isInstance).count() > LIVE_FRAMES) {
      events.stream().filter(Frame.class::isInstance).findFirst().ifPresent(events::remove);
      dropped++;
    }
    notifyAll();
  }

  synchronized void awaitRoom() throws InterruptedException {
    while (!live && events.size() >= RECORDED_FRAMES) {
      wait();
    }
  }

  /** The next event, or empty if none comes for about so long. */
  @SuppressWarnings("WaitNotInLoop") // The caller asks again.
  synchronized Optional<Event> take(long millis) throws InterruptedException {
    if (events.isEmpty()) {
      wait(millis);
    }
    Event next = events.poll();
    while (live && isStale(next) && events.peek() instanceof Frame) {
      next = events.poll();
      dropped++;
    }
    notifyAll();
    return Optional.ofNullable(next);
  }

  private static boolean isStale(@Nullable Event event) {
    return event instanceof Frame frame && System.nanoTime() - frame.arrival > STALE_NANOS;
  }

  synchronized long dropped() {
    return dropped;
  }
}
