package dev.facespace.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The library's one pool of threads, a worker for each core. Work that a worker starts runs on that
 * worker, so pools never nest. Thread-safe.
 */
public final class Parallel {
  /** The number of workers. */
  public static final int THREADS = Runtime.getRuntime().availableProcessors();

  /** Native linear algebra keeps large arrays on the stack. */
  private static final long STACK_BYTES = 16L << 20;

  private static final ExecutorService POOL = Executors.newFixedThreadPool(THREADS, Worker::new);

  private Parallel() {}

  private static final class Worker extends Thread {
    Worker(Runnable work) {
      super(null, work, "facespace-worker", STACK_BYTES);
      setDaemon(true);
    }
  }

  /** Whether this thread is a worker, so that the other cores are busy already. */
  public static boolean onWorker() {
    return Thread.currentThread() instanceof Worker;
  }

  /**
   * Runs {@code step} for 0 to {@code count - 1}. The calling thread takes its share, so it never
   * waits behind others' queued work. No step is still running when this returns or throws.
   */
  public static void forEach(int count, IntConsumer step) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable drain =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              step.accept(i);
            }
          } catch (RuntimeException | Error e) {
            next.set(count);
            failure.compareAndSet(null, e);
          }
        };
    List<Object> shifts = new ArrayList<>();
    for (int i = onWorker() ? 0 : Math.min(THREADS, count) - 1; i > 0; i--) {
      Object shift = new Object();
      shifts.add(shift);
      POOL.execute(() -> runHolding(shift, drain));
    }
    drain.run();
    // Taking a helper's lock waits for it if it is working; one that starts later finds no steps.
    shifts.forEach(shift -> runHolding(shift, drain));
    Throwable thrown = failure.get();
    if (thrown != null) {
      throw unchecked(thrown);
    }
  }

  /** The results of {@link #forEach} on some items. One item costs no hand-over to a worker. */
  public static <T, R> List<R> share(List<T> items, Function<T, R> work) {
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(items.size());
    forEach(items.size(), i -> results.set(i, work.apply(items.get(i))));
    return IntStream.range(0, items.size()).mapToObj(results::get).toList();
  }

  private static void runHolding(Object lock, Runnable work) {
    synchronized (lock) {
      work.run();
    }
  }

  /** The results of {@code work} on each item, in the items' order. */
  public static <T, R> List<R> map(Iterable<T> items, Function<? super T, R> work) {
    List<R> results = new ArrayList<>();
    stream(items, work, results::add);
    return results;
  }

  /** The results of {@code work} on 0 to {@code count - 1}. */
  public static <R> List<R> map(int count, IntFunction<R> work) {
    return map(IntStream.range(0, count).boxed().toList(), work::apply);
  }

  /**
   * Runs {@code work} on the workers and hands each result to {@code sink} on the calling thread,
   * in the items' order. Only a few items are under way at once, so memory stays flat.
   */
  public static <T, R> void stream(
      Iterable<T> items, Function<? super T, R> work, Consumer<? super R> sink) {
    Iterator<T> waiting = items.iterator();
    Deque<Future<R>> underWay = new ArrayDeque<>();
    int window = onWorker() ? 1 : 8 * THREADS;
    try {
      while (waiting.hasNext() || !underWay.isEmpty()) {
        while (underWay.size() < window && waiting.hasNext()) {
          T item = waiting.next();
          FutureTask<R> task = new FutureTask<>(() -> work.apply(item));
          underWay.add(task);
          if (onWorker()) {
            task.run();
          } else {
            POOL.execute(task);
          }
        }
        sink.accept(await(underWay.remove()));
      }
    } finally {
      underWay.forEach(task -> task.cancel(false));
    }
  }

  private static <R> R await(Future<R> task) {
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      throw unchecked(cause == null ? e : cause);
    }
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
  }
}
