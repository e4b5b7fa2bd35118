package example;

import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import java.nio.file.Files;
import java.nio.file.Path;

/** Enrols a few photos and names one. It fails if native code ran from the temporary folder. */
public final class Minimal {
  public static void main(String[] args) throws Exception {
    try (Gallery gallery = Gallery.open(Files.createTempDirectory(Path.of("."), "").resolve("g"))) {
      gallery.enroll(Path.of("known"));
      System.out.println(
          gallery.identify(Image.read(Path.of("probe.jpg"))).get(0).name().orElse("unknown"));
    }
    if (Files.readString(Path.of("/proc/self/maps"))
        .contains(System.getProperty("java.io.tmpdir"))) {
      throw new AssertionError("A library was loaded from the temporary folder.");
    }
  }
}
