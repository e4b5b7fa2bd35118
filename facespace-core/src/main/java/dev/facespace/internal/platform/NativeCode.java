package dev.facespace.internal.platform;

import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.bytedeco.javacpp.Loader;
import org.jspecify.annotations.Nullable;

/**
 * A native library, which is loaded on first use. If that fails, every use gets the same error,
 * with the remedy. It is an error and no exception, so that no batch blames a picture or a gallery
 * for it. Thread-safe.
 */
public final class NativeCode {
  private static volatile @Nullable String latestFailure;

  private final String name;
  private final String packages;
  private final Callable<String> loader;
  private volatile @Nullable String version;
  private @Nullable Throwable cause;

  /** The loader returns the library's version. */
  public NativeCode(String name, Callable<String> loader) {
    this(name, "", loader);
  }

  /** With the system's packages that it needs on this machine, if any. */
  public NativeCode(String name, String packages, Callable<String> loader) {
    this.name = name;
    this.packages = packages;
    this.loader = loader;
  }

  public String name() {
    return name;
  }

  /**
   * Loads the library, unless that is done, and returns its version.
   *
   * @throws UnsatisfiedLinkError whose message is fit to show
   */
  public String load() {
    String loaded = version;
    return loaded != null ? loaded : loadOnce();
  }

  private synchronized String loadOnce() {
    if (version == null && cause == null) {
      try {
        version = loader.call();
      } catch (Exception | LinkageError e) {
        cause = e;
      }
    }
    String loaded = version;
    if (loaded != null) {
      return loaded;
    }
    var failure = new UnsatisfiedLinkError(name + " cannot be loaded: " + Remedy.of(packages));
    failure.initCause(cause);
    latestFailure = failure.getMessage();
    throw failure;
  }

  /**
   * The message that {@link #load} threw last. Java hides that from all but the first user of a
   * class whose initialiser it ended.
   */
  public static Optional<String> latestFailure() {
    return Optional.ofNullable(latestFailure);
  }

  /**
   * Loads a library from JavaCPP's cache, beside the others. Left alone, it would unpack itself at
   * every start, and into the temporary folder, where many servers let nothing run.
   *
   * @param property tells the library its folder. The host's own value is respected
   * @param owner a class from the library's jar
   * @param resources its files, of which those that the jar lacks are passed over
   */
  public static <T> T fromCache(
      String property, Class<?> owner, List<String> resources, Callable<T> loader)
      throws Exception {
    if (System.getProperty(property) != null) {
      return loader.call();
    }
    try {
      for (String resource : resources) {
        URL packed = owner.getResource(resource);
        if (packed != null) {
          System.setProperty(property, Loader.cacheResource(packed).getParent());
        }
      }
      return loader.call();
    } finally {
      System.clearProperty(property);
    }
  }
}
