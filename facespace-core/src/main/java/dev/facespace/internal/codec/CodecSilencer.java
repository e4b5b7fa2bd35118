package dev.facespace.internal.codec;

import dev.facespace.internal.platform.SharedSetting;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.opencv.opencv_core.ErrorCallback;

/**
 * Keeps the codecs' remarks off the terminal of a dedicated process. Java's {@code System.err} is
 * untouched: it writes to the file descriptor, and not through the C library. Thread-safe.
 *
 * <p>libjpeg and libpng print to C's {@code stderr}, and OpenCV offers no hook to stop them. On
 * Linux and macOS that is a variable which may be assigned, so while any thread decodes it is set
 * to {@code stdin}, a stream that takes no writes. Windows has no such variable, and is left alone.
 */
final class CodecSilencer {
  private static final int SILENT = 0;

  private static final Optional<PointerPointer<Pointer>> STDERR = variable("stderr", "__stderrp");
  private static final Optional<PointerPointer<Pointer>> STDIN = variable("stdin", "__stdinp");

  static final SharedSetting MUTED = new SharedSetting(CodecSilencer::mute);

  private CodecSilencer() {}

  /**
   * Calls {@code cv::utils::logging::setLogLevel}, which has no Java binding, through the binding
   * of another function type that starts with an int. A JavaCPP function pointer points to a
   * function's address.
   */
  static void silenceLog() {
    symbol("_ZN2cv5utils7logging11setLogLevelENS1_8LogLevelE")
        .ifPresent(
            address -> {
              try (PointerPointer<Pointer> function = new PointerPointer<>(address, null)) {
                new ErrorCallback(function).call(SILENT, null, null, null, 0, null);
              }
            });
  }

  private static Hold mute() {
    if (STDERR.isEmpty() || STDIN.isEmpty()) {
      return Hold.NONE;
    }
    Pointer original = STDERR.get().get(0);
    STDERR.get().put(0, STDIN.get().get(0));
    return () -> STDERR.orElseThrow().put(0, original);
  }

  private static Optional<PointerPointer<Pointer>> variable(String... names) {
    return symbol(names).map(address -> new PointerPointer<Pointer>(address));
  }

  /** The address of whichever name this system has. */
  private static Optional<Pointer> symbol(String... names) {
    Loader.load(ErrorCallback.class);
    return Arrays.stream(names).map(Loader::addressof).filter(Objects::nonNull).findFirst();
  }
}
