package dev.facespace.internal.platform;

/** The program that the library runs in. */
public final class Host {
  /** The system property by which a program leaves process-wide settings to Facespace. */
  public static final String DEDICATED = "facespace.dedicated";

  private Host() {}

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
