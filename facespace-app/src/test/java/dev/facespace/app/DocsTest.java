package dev.facespace.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.app.video.VideoWriter;
import dev.facespace.image.Size;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Java examples compile and run, and its links lead somewhere. */
class DocsTest {
  private static final Path PROJECT = Path.of("..");

  private static final String IMPORTS =
      Stream.of(
              "java.nio",
              "java.nio.file",
              "java.time",
              "java.util",
              "java.util.stream",
              "dev.facespace",
              "dev.facespace.album",
              "dev.facespace.app.report",
              "dev.facespace.app.video",
              "dev.facespace.data",
              "dev.facespace.detect",
              "dev.facespace.evaluate",
              "dev.facespace.feature",
              "dev.facespace.gallery",
              "dev.facespace.image",
              "dev.facespace.linalg",
              "dev.facespace.match",
              "dev.facespace.network",
              "dev.facespace.recipe",
              "dev.facespace.subspace",
              "dev.facespace.track")
          .map(name -> "import " + name + ".*;\n")
          .collect(Collectors.joining());

  @TempDir Path folder;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(PROJECT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(PROJECT.resolve("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  private static List<String> matches(Path page, String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(page))
        .results()
        .map(m -> m.group(1))
        .toList();
  }

  @Test
  void everyJavaExampleRuns() throws Exception {
    TestData.networks();
    StringBuilder source = new StringBuilder(IMPORTS + "public class Examples {\n");
    StringBuilder calls = new StringBuilder();
    int count = 0;
    for (Path page : pages()) {
      // The Spark module is not on this class path, and runs its own page's example.
      for (String example :
          page.endsWith("spark.md") ? List.<String>of() : matches(page, "(?s)```java\n(.*?)```")) {
        String method = page.getFileName().toString().replace(".md", "") + ++count;
        source.append("static void %s() throws Exception {\n%s}\n".formatted(method, example));
        calls.append(method).append("(); tidy();\n");
      }
    }
    source.append(
        """
        static void tidy() {
          for (var file : new java.io.File(".").listFiles()) {
            if (file.getName().endsWith(".faces")) file.delete();
          }
        }
        public static void main(String[] args) throws Exception { %s System.out.println("all ran"); }
        }
        """
            .formatted(calls));
    Files.writeString(folder.resolve("Examples.java"), source);
    layOutPhotos();
    Process java =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                "Examples.java")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(count).isGreaterThan(10);
    assertThat(output).contains("] Ada").endsWith("all ran\n");
  }

  /** The files that the examples name. */
  private void layOutPhotos() throws IOException {
    Heads.write(folder.resolve("known"), 3, 3);
    Heads.write(folder.resolve("photos"), 3, 4);
    Heads.write(folder.resolve("faces"), 4, 5);
    Heads.picture(0, 0).write(folder.resolve("ada.jpg"));
    Heads.picture(0, 0).write(folder.resolve("party.jpg"));
    Heads.picture(0, 0).resize(new Size(16, 20)).write(folder.resolve("crop.png"));
    Files.copy(
        PROJECT.resolve("facespace-core/src/test/resources/dev/facespace/recipe/opencv/eigen.yml"),
        folder.resolve("trainer.yml"));
    Files.writeString(
        folder.resolve("iris.csv"), "length,width,kind\n1,2,a\n2,2,a\n5,1,b\n7,2,b\n");
    try (VideoWriter clip = VideoWriter.create(folder.resolve("corridor.mp4"))) {
      IntStream.range(0, 20).forEach(frame -> clip.write(frame / 10.0, Heads.picture(0, 0)));
    }
  }

  @Test
  void everyLinkLeadsToAPageAndItsHeading() throws IOException {
    for (Path page : pages()) {
      for (String link : matches(page, "\\]\\((?!https?:)([^)]+)\\)")) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertThat(target).as("%s in %s", link, page).exists();
        if (parts.length == 2) {
          assertThat(matches(target, "(?m)^#+ (.*)"))
              .map(
                  title ->
                      title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
              .as("%s in %s", link, page)
              .contains(parts[1]);
        }
      }
    }
  }
}
