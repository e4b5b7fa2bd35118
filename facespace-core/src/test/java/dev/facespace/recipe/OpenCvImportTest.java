package dev.facespace.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.FacespaceException;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fixtures are OpenCV's own models and answers, from {@code
 * facespace-bench/peers/opencv_models.py}.
 */
class OpenCvImportTest {
  private static final Path FIXTURES = Path.of("src/test/resources/dev/facespace/recipe/opencv");
  private static final Map<String, String> NAMES =
      Map.of("7", "José \"Pepe\" <&> 张伟", "17", "Twin (17)", "27", "Twin (27)", "37", "37");

  @TempDir Path folder;

  private static Image probe(int number) {
    return Image.read(FIXTURES.resolve("probes.png")).crop(new Box(0, 20 * number, 16, 20));
  }

  private Path written(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String eigenfaces() throws IOException {
    return Files.readString(FIXTURES.resolve("eigen.yml"));
  }

  private void assertAnswers(Path file, String fixture) throws IOException {
    Model.importOpenCv(file).save(folder.resolve("saved.model"));
    Model model = Model.load(folder.resolve("saved.model"));
    List<String[]> answers =
        Files.readAllLines(FIXTURES.resolve("answers.csv")).stream()
            .map(line -> line.split(",", -1))
            .filter(row -> row[0].equals(fixture))
            .toList();
    assertThat(answers).hasSize(16);
    for (String[] answer : answers) {
      Identification found = model.identify(probe(Integer.parseInt(answer[1]))).get(0);
      assertThat(found.name()).isEqualTo(Optional.ofNullable(NAMES.get(answer[2])));
      if (found.name().isPresent()) {
        double distance = Double.parseDouble(answer[3]);
        assertThat(found.candidates().get(0).nearest().source()).isEqualTo(answer[2]);
        assertThat(found.candidates().get(0).distance())
            .isCloseTo(distance, within(Math.max(1e-3, 1e-5 * distance)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "eigen.yml",
        "eigen-all.xml.gz",
        "fisher.xml",
        "fisher-threshold.json",
        "lbph.yml.gz",
        "lbph-threshold.xml",
        "lbph-wide.yml.gz"
      })
  void everyPictureGetsOpenCvsLabelAndDistance(String fixture) throws IOException {
    assertAnswers(FIXTURES.resolve(fixture), fixture);
  }

  @Test
  void theLayoutOfOldVersionsAndWindowsLineEndsAreRead() throws IOException {
    String fields =
        eigenfaces()
            .substring(eigenfaces().indexOf("   num_components"))
            .replaceAll("(?m)^   ", "");
    assertAnswers(written("old.yml", ("%YAML:1.0\n" + fields).replace("\n", "\r\n")), "eigen.yml");
  }

  @Test
  void commentsAroundTheHeaderAreRead() throws IOException {
    String commented =
        "# Trained in Åre...\n\n" + eigenfaces().replaceFirst("---\n", "---\n# A note\n");
    assertAnswers(written("commented.yml", commented), "eigen.yml");
  }

  @Test
  void aPictureThatOpenCvWouldRefuseIsNamed() {
    Path file = folder.resolve("large.png");
    Heads.picture(0, 0).write(file);
    List<Survey.Result> results = new ArrayList<>();
    Survey.identify(
        Model.importOpenCv(FIXTURES.resolve("eigen.yml")),
        List.of(file),
        Query.DEFAULT,
        results::add);
    assertThat(results.get(0).error().orElseThrow()).contains("large.png", "320 pixels");
    Model lbph = Model.importOpenCv(FIXTURES.resolve("lbph.yml.gz"));
    assertThatThrownBy(() -> lbph.identify(Image.grey(9, 9, new byte[81])))
        .hasMessageContaining("too small");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void whatWouldCrashOrHangTheParserIsRefused() throws IOException {
    String yaml = "%YAML:1.0\n---\n";
    String whole = eigenfaces();
    for (String text :
        List.of(
            "",
            "file,name\n",
            yaml + "cascade: 1\n",
            yaml + "a: " + "[".repeat(50_000),
            yaml + "a: " + "[".repeat(2_000_000),
            yaml + "a: " + "a: ".repeat(50_000) + "1\n",
            yaml + "a:\n  " + "- ".repeat(50_000) + "1\n",
            "<?xml version=\"1.0\"?>\n<opencv_storage>\n" + "<a><!-- </a> -->".repeat(50_000),
            "{\"a\":" + "[".repeat(50_000),
            yaml + "a: 1\n...\n- 1\n",
            whole.substring(0, whole.length() / 2),
            whole.replace("label: 7", "label: \"7\""),
            whole.substring(0, whole.indexOf("   labelsInfo")),
            whole.replaceFirst("data: \\[ [^,]*,", "data: ["),
            whole.replaceFirst("data: \\[ [^,]*,", "data: [ .Nan,"))) {
      Path file = written("bad.yml", text);
      assertThatThrownBy(() -> Model.importOpenCv(file))
          .isInstanceOf(FacespaceException.class)
          .hasMessageStartingWith(file.toString());
    }
    Path cutOff =
        Files.write(
            folder.resolve("cut.yml.gz"),
            Arrays.copyOf(Files.readAllBytes(FIXTURES.resolve("lbph.yml.gz")), 3000));
    assertThatThrownBy(() -> Model.importOpenCv(cutOff))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining("cut.yml.gz");
  }
}
