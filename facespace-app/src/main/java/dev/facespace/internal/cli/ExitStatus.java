package dev.facespace.internal.cli;

/** How a command ends, here and on Spark. A picture that shows no face is not a failure. */
public final class ExitStatus {
  public static final int DONE = 0;
  public static final int PARTLY_DONE = 1;
  public static final int FAILED = 2;

  private ExitStatus() {}

  public static int of(boolean someFailed, boolean allFailed) {
    return allFailed ? FAILED : someFailed ? PARTLY_DONE : DONE;
  }
}
