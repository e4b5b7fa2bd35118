package example;

import ai.onnxruntime.OrtEnvironment;
import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.opencv.global.opencv_core;

/**
 * Uses Facespace inside a program that has native settings of its own, and fails if they change.
 */
public final class Guest {
  private static final int THREADS = 3;

  /** Takes pictures to read. The working folder holds known/, known.csv and probe.jpg. */
  public static void main(String[] args) throws Exception {
    OrtEnvironment.getEnvironment("host");
    Image.grey(1, 1, new byte[1]).toJpeg(50);
    check("OpenCV's threads at first", opencv_core.getNumThreads(), opencv_core.getNumberOfCPUs());
    opencv_core.setNumThreads(THREADS);
    blas("openblas_set_num_threads").invokeVoid(new Object[] {THREADS});
    Map<Object, Object> properties = Map.copyOf(System.getProperties());
    Object errors = System.err;

    Image probe = Image.read(Path.of("probe.jpg"));
    try (Gallery gallery = Gallery.open(Files.createTempDirectory(Path.of("."), "").resolve("g"))) {
      gallery.enroll(Path.of("known"));
      check("The name", gallery.identify(probe).get(0).name().orElse("unknown"), "002");
    }
    Recipe.named("eigenfaces").train(Path.of("known.csv")).identify(probe);
    for (String picture : args) {
      Image.read(Path.of(picture)).toJpeg(50);
    }

    check("OpenCV's threads", opencv_core.getNumThreads(), THREADS);
    check("OpenBLAS's threads", blas("openblas_get_num_threads").invokeInt(new Object[0]), THREADS);
    check("System.err", System.err, errors);
    check(
        "The new properties",
        System.getProperties().stringPropertyNames().stream()
            .filter(name -> !properties.containsKey(name) && name.endsWith("path"))
            .toList(),
        List.of());
    System.out.println("ok with OpenCV 4." + opencv_core.getVersionMinor());
  }

  private static Function blas(String name) {
    return NativeLibrary.getInstance(Loader.getLoadedLibraries().get("openblas@.0"))
        .getFunction(name);
  }

  private static void check(String what, Object found, Object wanted) {
    if (!found.equals(wanted)) {
      throw new AssertionError(what + ": " + found + ", and not " + wanted);
    }
  }
}
