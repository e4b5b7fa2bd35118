package dev.facespace.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.Progress;
import dev.facespace.data.Table;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.image.Image;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  static final String MARKUP = "</text><img src=x onerror=alert(1)> & \"Ada\"";
  static final String FORMULA = "=1+1";

  /** Among the people are names that are markup, a formula, wide and long. */
  static Gallery gallery(Path folder, Recipe recipe, int people, int shots) {
    List<String> odd =
        List.of(MARKUP, FORMULA, "William Wolfgang von Maximilian-Wallenstein", "山田太郎山田太郎山田太郎山田太郎");
    Gallery gallery =
        Gallery.open(folder.resolve(recipe.name() + people + shots + ".faces"), recipe);
    gallery.enroll(
        IntStream.range(0, people * shots)
            .mapToObj(
                i ->
                    new NewFace(
                        i / shots < odd.size() ? odd.get(i / shots) : "名" + i / shots,
                        Heads.specimen(recipe, i / shots, i % shots),
                        ""))
            .toList());
    return gallery;
  }

  private static Report report(Path folder, String recipe, int people, int shots) {
    try (Gallery gallery = gallery(folder, Recipe.named(recipe).aligned(), people, shots)) {
      return Report.of(gallery);
    }
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  @Test
  void everyFigureIsExportedAsPicturesAndNumbers(@TempDir Path folder) throws Exception {
    Report report = report(folder, "eigenfaces", 5, 3);
    assertThat(report.figures())
        .containsExactly(
            "mean",
            "eigenfaces",
            "variation",
            "spectrum",
            "rebuilt",
            "fisherfaces",
            "planes",
            "errors",
            "ranks",
            "roc",
            "confusion",
            "mistakes");
    Map<String, byte[]> files = report.files();
    for (String figure : report.figures()) {
      String stem = "facespace-" + figure;
      assertThat(Image.decode(files.get(stem + ".png"), stem).width()).isGreaterThan(600);
      var svg =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(new ByteArrayInputStream(files.get(stem + ".svg")));
      assertThat(svg.getElementsByTagName("img").getLength()).isZero();
      assertThat(text(files.get(stem + ".csv")).lines()).hasSizeGreaterThan(1);
    }
    assertThat(text(files.get("facespace-planes.csv"))).contains("PCA,'" + FORMULA + ",");
    assertThat(text(files.get("facespace-spectrum.csv")).lines()).hasSize(15);
    assertThat(files).containsKeys("facespace-eigenfaces.npy", "facespace-fisherfaces.npy");
  }

  @Test
  void aSmallGalleryShowsWhatApplies(@TempDir Path folder) {
    assertThat(report(folder, "eigenfaces", 1, 1).figures()).containsExactly("mean");
    assertThat(report(folder, "fisherfaces", 1, 3).figures())
        .contains("planes")
        .doesNotContain("fisherfaces", "errors");
    assertThat(report(folder, "local", 2, 1).figures())
        .contains("rebuilt")
        .doesNotContain("errors");
    assertThat(report(folder, "local", 2, 2).figures()).contains("fisherfaces", "templates", "roc");
    assertThat(report(folder, "subspaces", 2, 3).figures())
        .contains("labels", "spectra", "confusion");
  }

  @Test
  void aModelShowsItsOwnAxes() {
    Recipe recipe = Recipe.named("fisherfaces").aligned();
    assertThat(Report.of(recipe.fit(Heads.examples(recipe, 3, 3, 3)), "m").figures())
        .containsExactly("mean", "fisherfaces", "separation", "templates");
  }

  /** Few distinct values make constant columns, repeated rows and classes with no spread. */
  @Property(tries = 60, seed = "1")
  void anyTableWhoseRowsDifferGivesFiniteFigures(
      @ForAll @IntRange(min = 0, max = 9) int moreRows,
      @ForAll @IntRange(min = 1, max = 5) int columns,
      @ForAll @IntRange(min = 1, max = 3) int labels,
      @ForAll @IntRange(min = -9, max = 12) int exponent,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    StringBuilder csv = new StringBuilder();
    for (int row = 0; row < 2 + moreRows; row++) {
      csv.append("k" + row % labels);
      for (int column = 0; column < columns; column++) {
        csv.append("," + (row < 2 ? row : random.nextInt(2)) + "e" + exponent);
      }
      csv.append("\n");
    }
    Path file = Files.writeString(Files.createTempFile("table", ".csv"), csv);
    try {
      Report report = Report.of(Table.read(file), false, "t", Report.USUAL_FOLDS, Progress.NONE);
      assertThat(report.figures()).startsWith("spectrum", "planes", "loadings");
      assertThat(report.html().replaceAll("base64,[^\"]*", "")).doesNotContain("NaN", "Infinity");
    } finally {
      Files.delete(file);
    }
  }

  @Test
  void numbersAreWrittenBriefly() {
    assertThat(
            DoubleStream.of(0, 0.25, -12_000, 2_816_850, 1e-7, 999.7, 3e12)
                .mapToObj(Wording::brief))
        .containsExactly("0", "0.25", "−12k", "2.82M", "1e-7", "1k", "3e12");
  }
}
