package dev.facespace;

/**
 * Hears how far long work has come. It is called on the thread that started the work, and may throw
 * to cancel it.
 */
@FunctionalInterface
public interface Progress {
  /** Ignores every report. */
  Progress NONE = (stage, done, total) -> {};

  /**
   * Reports one step.
   *
   * @param stage what is being done, such as "Reading pictures"
   * @param total the number of steps in this stage, or -1 if that is not known
   */
  void report(String stage, long done, long total);
}
