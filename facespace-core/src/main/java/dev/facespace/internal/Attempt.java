package dev.facespace.internal;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What work on one input gave: a result, or else a {@link FacespaceException}. */
public record Attempt<T>(Optional<T> result, Optional<FacespaceException> error) {
  public static <T> Attempt<T> of(Supplier<T> work) {
    try {
      return new Attempt<>(Optional.of(work.get()), Optional.empty());
    } catch (FacespaceException e) {
      return new Attempt<>(Optional.empty(), Optional.of(e));
    }
  }

  /** Works on what a file held, and puts its name before any failure. */
  public static <T> T naming(Path file, Supplier<T> work) {
    try {
      return work.get();
    } catch (FacespaceException e) {
      throw new FacespaceException(file + ": " + e.getMessage(), e, e.hint().orElse(null));
    }
  }

  /**
   * Works on each input on all cores, and goes on past those that fail. The sinks are called in the
   * inputs' order, on the calling thread.
   *
   * @return how many failed
   */
  public static <I, T> int each(
      List<I> inputs,
      Function<I, T> work,
      BiConsumer<I, T> results,
      BiConsumer<I, FacespaceException> errors,
      String stage,
      Progress progress) {
    AtomicInteger done = new AtomicInteger();
    AtomicInteger failed = new AtomicInteger();
    Parallel.stream(
        inputs,
        input -> of(() -> work.apply(input)),
        attempt -> {
          I input = inputs.get(done.getAndIncrement());
          attempt.result.ifPresent(result -> results.accept(input, result));
          attempt.error.ifPresent(
              failure -> {
                failed.incrementAndGet();
                errors.accept(input, failure);
              });
          progress.report(stage, done.get(), inputs.size());
        });
    return failed.get();
  }
}
