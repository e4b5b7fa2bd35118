package dev.facespace.internal.platform;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.bytedeco.javacpp.Loader;

/** Says what to do about a native library that does not load, from what this machine is like. */
final class Remedy {
  private static final List<String> PLATFORMS =
      List.of("linux-x86_64", "linux-arm64", "macosx-x86_64", "macosx-arm64", "windows-x86_64");

  private Remedy() {}

  /** The rest of a sentence. The library may need some of the system's packages. */
  static String of(String packages) {
    String platform = Loader.getPlatform();
    if (!PLATFORMS.contains(platform)) {
      return "there is no build for %s, so use a Java for one of %s."
          .formatted(platform, String.join(", ", PLATFORMS));
    }
    if (Loader.class.getResource(platform + "/" + System.mapLibraryName("jnijavacpp")) == null) {
      return "the native libraries here are not for %1$s, so take the archive for it, or build with -Dnative.platform=%1$s."
          .formatted(platform);
    }
    if (!cacheCanRun()) {
      return "its cache folder cannot be written or lets nothing run, so start Java with -Dorg.bytedeco.javacpp.cachedir=FOLDER.";
    }
    return (packages.isEmpty() ? "" : "install " + packages + ", and ") + "use " + system() + ".";
  }

  /**
   * The versions for Linux and macOS are the highest in the libraries' headers. Visual C++ 14.40
   * changed its mutex, so code that was built since fails on an older runtime.
   */
  private static String system() {
    if (Host.isWindows()) {
      return "a JDK whose bin\\msvcp140.dll is of version 14.40 or newer";
    }
    return Host.isMac()
        ? "macOS 15 or newer"
        : "a Linux with libstdc++ and glibc 2.35 or newer, such as Debian 12 or Ubuntu 22.04";
  }

  private static boolean cacheCanRun() {
    try {
      File probe = File.createTempFile("probe", "", Loader.getCacheDir());
      try {
        return probe.setExecutable(true) && Files.isExecutable(probe.toPath());
      } finally {
        Files.delete(probe.toPath());
      }
    } catch (IOException e) {
      return false;
    }
  }
}
