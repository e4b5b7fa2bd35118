package dev.facespace.app.video;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOInterruptCB;
import org.bytedeco.javacpp.Pointer;

/**
 * Ends FFmpeg's wait for a source that has fallen silent, or that nobody wants any more. It guards
 * the calls of the thread that last armed it.
 */
final class Watchdog {
  private static final ThreadLocal<Watchdog> ARMED = new ThreadLocal<>();

  /** One for all, because JavaCPP has only ten callbacks of a type to give. */
  private static final AVIOInterruptCB.Callback_Pointer CALLBACK =
      new AVIOInterruptCB.Callback_Pointer() {
        @Override
        public int call(Pointer unused) {
          Watchdog armed = ARMED.get();
          return armed != null && (armed.stopped.getAsBoolean() || armed.hasExpired()) ? 1 : 0;
        }
      };

  private final BooleanSupplier stopped;
  private long deadline;

  Watchdog(AVFormatContext container, BooleanSupplier stopped) {
    this.stopped = stopped;
    container.interrupt_callback().callback(CALLBACK);
  }

  void arm(Duration patience) {
    deadline = System.nanoTime() + patience.toNanos();
    ARMED.set(this);
  }

  boolean hasExpired() {
    return System.nanoTime() - deadline > 0;
  }

  void disarm() {
    ARMED.remove();
  }
}
