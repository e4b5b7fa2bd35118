package dev.facespace.internal.platform;

import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Admits bindings from the JavaCPP release after the one that runs them. OpenCV and FFmpeg come
 * from 1.5.14 for their security fixes, and the other natives from 1.5.13, whose classes have the
 * same members. JavaCPP warns of any such mix on {@code System.err}, and has no switch for that.
 * Once all are of one release, this class has no job.
 */
public final class NewerBindings {
  private static final String WARNING = "Warning: Versions of org.bytedeco:javacpp:1.5.13 and ";

  private NewerBindings() {}

  /** Initialises the class that compares the releases. All but its warning is still printed. */
  public static synchronized void admit(Class<?> presets) {
    PrintStream original = System.err;
    PrintStream filter =
        new PrintStream(original, true) {
          @Override
          public void println(@Nullable String line) {
            if (line == null || !(line.startsWith(WARNING) && line.contains("-1.5.14 "))) {
              original.println(line);
            }
          }
        };
    System.setErr(filter);
    try {
      MethodHandles.publicLookup().ensureInitialized(presets);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(presets + " is not public.", e);
    } finally {
      if (filter.equals(System.err)) {
        System.setErr(original);
      }
    }
  }
}
