package dev.facespace.internal.web;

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

  /** Work that takes longer than this reads so much that corrections would wait for it. */
  private static final Duration SLOW = Duration.ofSeconds(2);

  /** It starts once nothing has changed for so long. */
  private static final Duration PAUSE = Duration.ofSeconds(4);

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
  private volatile boolean isSlow;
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
    Object now = stamp.get();
    if (!isDue && !now.equals(valueStamp)) {
      schedule(now);
      isDue = true;
      waitsUntil = System.nanoTime() + (isSlow ? 0 : QUICK.toNanos());
    }
  }

  private void schedule(Object seen) {
    long delay = isSlow ? PAUSE.toMillis() : 0;
    var unused = threads.schedule(() -> run(seen), delay, TimeUnit.MILLISECONDS);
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

  private void run(Object seen) {
    try {
      Object now = stamp.get();
      if (isSlow && !now.equals(seen)) {
        schedule(now);
        return;
      }
      long start = System.nanoTime();
      T result = work.get();
      isSlow = System.nanoTime() - start > SLOW.toNanos();
      end(now, result, null);
    } catch (RuntimeException e) {
      end(seen, null, e);
    } catch (OutOfMemoryError e) {
      end(seen, null, Problem.of(e));
    }
  }

  private synchronized void end(
      Object seen, @Nullable T result, @Nullable RuntimeException thrown) {
    value = result;
    valueStamp = seen;
    failure = thrown;
    isDue = false;
    onNews.run();
    notifyAll();
  }
}
