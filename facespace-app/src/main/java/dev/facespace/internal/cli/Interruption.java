package dev.facespace.internal.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl-C or a {@code kill} asks the work to stop, and waits until it has. */
final class Interruption implements AutoCloseable {
  /** Work that is stuck, as on a pipe that nobody reads, must not keep the program alive. */
  private static final long PATIENCE_SECONDS = 30;

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final Thread hook;
  private volatile boolean happened;

  Interruption(Runnable stop) {
    hook = new Thread(() -> stopAndWait(stop), "facespace-interruption");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void stopAndWait(Runnable stop) {
    happened = true;
    stop.run();
    closed.completeOnTimeout(null, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }

  boolean happened() {
    return happened;
  }

  @Override
  public void close() {
    closed.complete(null);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and ends now.
    }
  }
}
