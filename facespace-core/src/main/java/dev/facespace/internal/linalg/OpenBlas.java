package dev.facespace.internal.linalg;

import com.sun.jna.Function;
import dev.facespace.internal.platform.Jna;
import dev.facespace.internal.platform.NativeCode;
import dev.facespace.internal.platform.SharedSetting;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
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

  /**
   * JavaCPP loads the library twice, the second time as {@code openblas_nolapack}. Which copy
   * answers a call is up to the system's linker, so both are held.
   */
  private static String start() throws IOException {
    Loader.load(openblas.class);
    if (!HAS_NO_THREADS) {
      List<ThreadCount> copies =
          Loader.getLoadedLibraries().entrySet().stream()
              .filter(library -> library.getKey().matches("(lib)?openblas(_nolapack)?([@#].*)?"))
              .map(Map.Entry::getValue)
              .map(
                  file ->
                      new ThreadCount(
                          Jna.function(file, "openblas_get_num_threads"),
                          Jna.function(file, "openblas_set_num_threads")))
              .toList();
      oneThread = new SharedSetting(() -> toOne(copies));
    }
    return Loader.getVersion("org.bytedeco", "openblas");
  }

  /** One copy's count of threads. */
  private record ThreadCount(Function getter, Function setter) {
    int get() {
      return getter.invokeInt(new Object[0]);
    }

    void set(int threads) {
      setter.invokeVoid(new Object[] {threads});
    }
  }

  private static Hold toOne(List<ThreadCount> copies) {
    Map<ThreadCount, Integer> before = new HashMap<>();
    copies.forEach(copy -> before.put(copy, copy.get()));
    copies.forEach(copy -> copy.set(1));
    return () -> before.forEach(ThreadCount::set);
  }

  /** Belongs around every call of a routine. */
  static Hold onOneThread() {
    return oneThread.hold();
  }
}
