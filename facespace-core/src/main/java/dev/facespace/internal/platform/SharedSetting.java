package dev.facespace.internal.platform;

import java.util.function.Supplier;

/**
 * A setting of the whole process that is changed only while some thread needs it so, and is then
 * put back as the host had it. Thread-safe.
 */
public final class SharedSetting {
  /** One thread's need for the setting. Close it once. */
  public interface Hold extends AutoCloseable {
    Hold NONE = () -> {};

    @Override
    void close();
  }

  private final Supplier<Hold> change;
  private Hold changed = Hold.NONE;
  private int holders;

  /** Takes what changes the setting, and returns what puts it back. */
  public SharedSetting(Supplier<Hold> change) {
    this.change = change;
  }

  public synchronized Hold hold() {
    if (holders == 0) {
      changed = change.get();
    }
    holders++;
    return this::release;
  }

  private synchronized void release() {
    if (--holders == 0) {
      changed.close();
    }
  }
}
