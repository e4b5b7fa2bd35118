package dev.facespace.internal.network;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.facespace.internal.platform.Host;
import dev.facespace.internal.platform.NativeCode;
import java.util.List;
import org.bytedeco.javacpp.Loader;

/**
 * Loads ONNX Runtime, and opens models in it. A process has one environment, which is the host's to
 * set up; only its telemetry is switched off. Thread-safe.
 */
public final class Sessions {
  public static final NativeCode CODE = new NativeCode("ONNX Runtime", Sessions::start);

  /** A host may have the build for graphics cards, which looks for its providers beside it. */
  private static final List<String> LIBRARIES =
      List.of(
          "onnxruntime",
          "onnxruntime4j_jni",
          "onnxruntime_providers_shared",
          "onnxruntime_providers_cuda",
          "onnxruntime_providers_tensorrt");

  private Sessions() {}

  static OrtEnvironment environment() {
    CODE.load();
    return OrtEnvironment.getEnvironment();
  }

  /** A session that computes on the calling thread alone. Any number of threads may share it. */
  static OrtSession open(byte[] model) throws OrtException {
    OrtEnvironment environment = environment();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      options.addConfigEntry("session.load_model_format", "ONNX");
      return environment.createSession(model, options);
    }
  }

  private static String start() throws Exception {
    String platform =
        Loader.Detector.getPlatform()
            .replace("macosx", "osx")
            .replace("windows", "win")
            .replace("x86_64", "x64")
            .replace("arm64", "aarch64");
    OrtEnvironment environment =
        NativeCode.fromCache(
            "onnxruntime.native.path",
            OrtEnvironment.class,
            LIBRARIES.stream()
                .map(name -> "native/" + platform + "/" + System.mapLibraryName(name))
                .toList(),
            () ->
                Host.isDedicated()
                    ? OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL)
                    : OrtEnvironment.getEnvironment());
    environment.setTelemetry(false);
    return environment.getVersion();
  }
}
