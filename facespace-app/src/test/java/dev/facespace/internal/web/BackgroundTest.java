package dev.facespace.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.internal.web.Background.Known;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BackgroundTest {
  @Test
  void theLastValueStandsInWhileTheNextIsWorkedOut() {
    ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    AtomicInteger stamp = new AtomicInteger(1);
    Semaphore mayEnd = new Semaphore(1);
    Semaphore news = new Semaphore(0);
    Background<Integer> value =
        new Background<>(
            stamp::get,
            () -> {
              mayEnd.acquireUninterruptibly();
              return stamp.get();
            },
            thread,
            news::release);
    try {
      value.refresh();
      news.acquireUninterruptibly();
      assertThat(value.get()).isEqualTo(new Known<>(Optional.of(1), true));

      stamp.set(2);
      assertThat(value.get()).isEqualTo(new Known<>(Optional.of(1), false));
      mayEnd.release();
      news.acquireUninterruptibly();
      assertThat(value.get()).isEqualTo(new Known<>(Optional.of(2), true));
    } finally {
      mayEnd.release();
      thread.shutdown();
    }
  }
}
