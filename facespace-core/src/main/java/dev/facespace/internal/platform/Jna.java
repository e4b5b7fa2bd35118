package dev.facespace.internal.platform;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.Map;

/** Finds native functions for which JavaCPP has no binding. */
public final class Jna {
  public static final NativeCode CODE = new NativeCode("JNA", Jna::start);

  /** RTLD_LAZY alone. JNA would add RTLD_GLOBAL, and so change what the host's symbols bind to. */
  private static final Map<String, Integer> LOCAL = Map.of(Library.OPTION_OPEN_FLAGS, 1);

  private Jna() {}

  /** In the library with this path or, for one of the system's, this name. */
  public static Function function(String library, String name) {
    CODE.load();
    return NativeLibrary.getInstance(library, Host.isWindows() ? Map.of() : LOCAL)
        .getFunction(name);
  }

  public static Function function(long address) {
    CODE.load();
    return Function.getFunction(new Pointer(address));
  }

  private static String start() throws Exception {
    String file = System.mapLibraryName("jnidispatch").replace(".dylib", ".jnilib");
    return NativeCode.fromCache(
        "jna.boot.library.path",
        Platform.class,
        List.of(Platform.RESOURCE_PREFIX + "/" + file),
        () -> {
          NativeLibrary.getProcess();
          return Native.VERSION;
        });
  }
}
