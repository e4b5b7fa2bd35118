package dev.facespace.internal.network;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import org.bytedeco.javacpp.Loader;

/** Starts ONNX Runtime once, silent and without telemetry, and opens models in it. Thread-safe. */
final class Sessions {
  private static final String LIBRARY_FOLDER = "onnxruntime.native.path";

  static final OrtEnvironment ENVIRONMENT = start();

  private Sessions() {}

  /** A session that computes on the calling thread alone. Any number of threads may share it. */
  static OrtSession open(byte[] model) throws OrtException {
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      options.addConfigEntry("session.load_model_format", "ONNX");
      return ENVIRONMENT.createSession(model, options);
    }
  }

  private static OrtEnvironment start() {
    try {
      if (System.getProperty(LIBRARY_FOLDER) == null) {
        useCachedLibraries();
      }
      OrtEnvironment environment =
          OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "facespace");
      environment.setTelemetry(false);
      return environment;
    } catch (IOException e) {
      throw new UncheckedIOException("ONNX Runtime's libraries cannot be unpacked", e);
    } catch (OrtException e) {
      throw new IllegalStateException("ONNX Runtime cannot start", e);
    }
  }

  /**
   * Left alone, ONNX Runtime unpacks its libraries into a temporary folder at every start and
   * leaves the folder behind. JavaCPP's cache unpacks them once, beside the other native libraries.
   */
  private static void useCachedLibraries() throws IOException {
    String platform =
        Loader.Detector.getPlatform()
            .replace("macosx", "osx")
            .replace("windows", "win")
            .replace("x86_64", "x64")
            .replace("arm64", "aarch64");
    for (String library : List.of("onnxruntime", "onnxruntime4j_jni")) {
      String path = "native/" + platform + "/" + System.mapLibraryName(library);
      URL packed = OrtEnvironment.class.getResource(path);
      if (packed != null) {
        File unpacked = Loader.cacheResource(packed);
        System.setProperty(LIBRARY_FOLDER, unpacked.getParent());
      }
    }
  }
}
