package dev.facespace.app.web;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that may be slow to work out, so that a request takes the last one and leaves the next to
 * the background. Thread-safe.
 */
final class Background<T> {
  /** Work that is done within this is waited for. */
  private static final Duration QUICK = Duration.ofMillis(400);

  /** Slower work rests so many times its length, lest a run of changes keep it going. */
  private static final int REST_FACTOR = 10;

  private static final Duration LONGEST_REST = Duration.ofSeconds(30);

  /** The last value, if any, and whether nothing has changed since. */
  record Known<T>(Optional<T> value, boolean isCurrent) {}

  private final Supplier<?> stamp;
  private final Supplier<T> work;
  private final ScheduledExecutorService threads;
  private final Runnable onNews;

  private @Nullable T value;
  private @Nullable Object valueStamp;
  private @Nullable RuntimeException failure;
  private boolean isDue;
  private long restsUntil = System.nanoTime();
  private long waitsUntil;

  /** The stamp changes whenever the value may. {@code onNews} runs after each piece of work. */
  Background(
      Supplier<?> stamp, Supplier<T> work, ScheduledExecutorService threads, Runnable onNews) {
    this.stamp = stamp;
    this.work = work;
    this.threads = threads;
    this.onNews = onNews;
  }

  /** Has the value worked out again if it is out of date. */
  synchronized void refresh() {
    if (!isDue && !stamp.get().equals(valueStamp)) {
      long now = System.nanoTime();
      var unused = threads.schedule(this::run, restsUntil - now, TimeUnit.NANOSECONDS);
      isDue = true;
      waitsUntil = restsUntil - now > 0 ? now : now + QUICK.toNanos();
    }
  }

  /** What is known once quick work has had its time. Throws what the work threw. */
  synchronized Known<T> get() {
    refresh();
    try {
      while (isDue && waitsUntil - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, waitsUntil - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (failure != null && !isDue) {
      throw failure;
    }
    return new Known<>(Optional.ofNullable(value), !isDue);
  }

  private void run() {
    long start = System.nanoTime();
    Object seen = null;
    try {
      seen = stamp.get();
      end(start, seen, work.get(), null);
    } catch (RuntimeException e) {
      end(start, seen, null, e);
    } catch (OutOfMemoryError e) {
      end(start, seen, null, Problem.of(e));
    }
    onNews.run();
  }

  private synchronized void end(
      long start, @Nullable Object seen, @Nullable T result, @Nullable RuntimeException thrown) {
    long took = System.nanoTime() - start;
    long rest = took < QUICK.toNanos() ? 0 : Math.min(REST_FACTOR * took, LONGEST_REST.toNanos());
    restsUntil = start + took + rest;
    value = result;
    valueStamp = seen;
    failure = thrown;
    isDue = false;
    notifyAll();
  }
}
