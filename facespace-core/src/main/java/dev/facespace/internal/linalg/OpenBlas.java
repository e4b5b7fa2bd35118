package dev.facespace.internal.linalg;

import com.sun.jna.Function;
import dev.facespace.internal.platform.Jna;
import dev.facespace.internal.platform.NativeCode;
import dev.facespace.internal.platform.SharedSetting;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.io.IOException;
import java.util.Map;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/**
 * Loads OpenBLAS, and keeps it from threading Facespace's calls. Its threaded routines can overflow
 * a Java thread's stack, and on Windows hang when several threads call them. It has one count of
 * threads for the whole process. Thread-safe.
 */
public final class OpenBlas {
  public static final NativeCode CODE = new NativeCode("OpenBLAS", OpenBlas::start);

  /** The launchers see to this, which saves them loading JNA. */
  private static final boolean HAS_NO_THREADS = "1".equals(System.getenv("OPENBLAS_NUM_THREADS"));

  private static volatile SharedSetting oneThread = new SharedSetting(() -> Hold.NONE);

  private OpenBlas() {}

  private static String start() throws IOException {
    Loader.load(openblas.class);
    if (!HAS_NO_THREADS) {
      Loader.getLoadedLibraries().entrySet().stream()
          .filter(library -> library.getKey().matches("(lib)?openblas([@#].*)?"))
          .map(Map.Entry::getValue)
          .findFirst()
          .ifPresent(file -> oneThread = oneThreadIn(file));
    }
    return Loader.getVersion("org.bytedeco", "openblas");
  }

  private static SharedSetting oneThreadIn(String file) {
    Function get = Jna.function(file, "openblas_get_num_threads");
    Function set = Jna.function(file, "openblas_set_num_threads");
    return new SharedSetting(
        () -> {
          int threads = get.invokeInt(new Object[0]);
          set.invokeVoid(new Object[] {1});
          return () -> set.invokeVoid(new Object[] {threads});
        });
  }

  /** Belongs around every call of a routine. */
  static Hold onOneThread() {
    return oneThread.hold();
  }
}
