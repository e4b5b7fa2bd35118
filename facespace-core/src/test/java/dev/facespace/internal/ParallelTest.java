package dev.facespace.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.FacespaceException;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
  private static final List<Integer> NUMBERS = IntStream.range(0, 500).boxed().toList();

  @Test
  void resultsKeepTheOrderOfTheItems() {
    assertThat(Parallel.map(NUMBERS, n -> n + 1))
        .isEqualTo(IntStream.rangeClosed(1, 500).boxed().toList());
  }

  @Test
  void everyStepRunsOnce() {
    AtomicIntegerArray runs = new AtomicIntegerArray(1000);
    Parallel.forEach(1000, runs::incrementAndGet);
    assertThat(IntStream.range(0, 1000).map(runs::get)).containsOnly(1);
  }

  @Test
  void workStartedByWorkersDoesNotDeadlock() {
    assertThat(Parallel.map(NUMBERS, n -> Parallel.map(List.of(n, n), m -> m).get(1)))
        .isEqualTo(NUMBERS);
  }

  @Test
  void failuresReachTheCallerAsThrown() {
    FacespaceException failure = new FacespaceException("no");
    assertThatThrownBy(
            () ->
                Parallel.forEach(
                    10,
                    i -> {
                      throw failure;
                    }))
        .isSameAs(failure);
    assertThatThrownBy(
            () ->
                Parallel.map(
                    NUMBERS,
                    n -> {
                      throw failure;
                    }))
        .isSameAs(failure);
  }
}
