package dev.facespace.internal.platform;

/** The program that the library runs in. */
public final class Host {
  /** The system property by which a program leaves process-wide settings to Facespace. */
  private static final String DEDICATED = "facespace.dedicated";

  private Host() {}

  /** Makes the process Facespace's own. Call it before any native code is loaded. */
  public static void dedicate() {
    System.setProperty(DEDICATED, "true");
    // Unless a build is named, JavaCPP spends 0.2 s on a search for OpenCV's CUDA libraries.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.platform.extension", "-cpu");
  }

  /** Whether native libraries may be silenced and kept to one thread for the whole process. */
  public static boolean isDedicated() {
    return Boolean.getBoolean(DEDICATED);
  }

  public static boolean isWindows() {
    return System.getProperty("os.name").startsWith("Windows");
  }

  public static boolean isMac() {
    return System.getProperty("os.name").startsWith("Mac");
  }
}
