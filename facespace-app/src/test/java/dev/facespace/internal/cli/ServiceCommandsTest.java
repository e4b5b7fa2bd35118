package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Template;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code embed}, {@code import}, {@code enroll --key} and {@code evaluate --pairs}. */
class ServiceCommandsTest {
  @TempDir Path root;
  private Path known;

  @BeforeEach
  void drawHeads() throws IOException {
    known = Heads.write(root.resolve("known"), 3, 4);
  }

  private static Run local(Object... words) {
    return Run.of(
        Stream.concat(Stream.of(words), Stream.of("--recipe", "local", "--aligned")).toArray());
  }

  @Test
  void embedPrintsAndWritesTheLibrarysTemplates() throws IOException {
    Template own = Recipe.named("local").aligned().likeness().template(Heads.picture(0, 0));
    JsonNode line = local("embed", known.resolve("p0/0.png"), "--format", "json").lines().get(0);
    assertThat(line.get("file").asText()).endsWith("0.png");
    assertThat(line.at("/box/width").asInt()).isEqualTo(64);
    assertThat(
            Template.of(
                line.get("network").asText(),
                new ObjectMapper().convertValue(line.get("embedding"), float[].class)))
        .isEqualTo(own);

    Path npy = root.resolve("faces.npy");
    Run run = local("embed", known, root.resolve("absent.png"), "-o", npy, "--format", "csv");
    assertThat(run.status()).isOne();
    assertThat(run.out().lines().skip(1)).hasSize(12).allMatch(row -> row.endsWith(own.network()));
    assertThat(Files.readString(npy, StandardCharsets.ISO_8859_1))
        .contains("(12, " + own.vector().length + ")");
  }

  @Test
  void anImportedModelIdentifiesAndReplacesNoOtherFile() throws IOException {
    Path saved =
        Files.copy(
            Path.of("../facespace-core/src/test/resources/dev/facespace/recipe/opencv/lbph.yml.gz"),
            root.resolve("lbph.yml.gz"));
    Path model = root.resolve("lbph.model");
    assertThat(Run.of("import", saved, "--output", saved).status()).isEqualTo(2);
    assertThat(
            Run.of("import", saved, "--output", model, "--format", "json")
                .lines()
                .get(0)
                .at("/labels/17")
                .asText())
        .isEqualTo("Twin (17)");
    assertThat(Run.of("identify", model, known, "--aligned", "--format", "json").lines())
        .hasSize(12)
        .allMatch(line -> line.get("verdict").asText().equals("known"));
  }

  @Test
  void aKeyAndTheIdsComeBackFromIdentifyAndList() throws IOException {
    Path gallery = root.resolve("g.faces");
    JsonNode face =
        local(
                "enroll",
                gallery,
                known.resolve("p0"),
                "--name",
                "Ada",
                "--key",
                "u-17",
                "--format",
                "json")
            .lines()
            .get(0)
            .at("/enrolled/0");
    JsonNode found =
        Run.of("identify", gallery, face.get("source").asText(), "--format", "json").lines().get(0);
    assertThat(found.get("key").asText()).isEqualTo("u-17");
    assertThat(found.get("person")).isNotNull().isEqualTo(face.get("person"));
    assertThat(found.at("/candidates/0/face")).isEqualTo(face.get("face"));
    assertThat(Run.of("enroll", gallery, "--name", "Ada", "--key", "u-18").status()).isZero();
    assertThat(Run.of("list", gallery, "--format", "csv").out().lines())
        .containsExactly("name,faces,key", "Ada,4,u-18");
  }

  @Test
  void pairsGiveTheFiguresOnlyIfEveryPhotoCanBeRead() throws IOException {
    Path pairs =
        Files.writeString(root.resolve("pairs.txt"), "2 1\np0 1 2\np0 1 p1 1\np1 1 2\np1 2 p2 3\n");
    JsonNode figures =
        local("evaluate", known, "--pairs", pairs, "--format", "json").lines().get(0);
    assertThat(figures.get("folds")).hasSize(2);
    assertThat(figures.fieldNames())
        .toIterable()
        .contains("meanAccuracy", "standardError", "auc", "atFixedRates");

    Files.writeString(known.resolve("p2/3.png"), "damaged");
    Run damaged = local("evaluate", known, "--pairs", pairs);
    Files.delete(known.resolve("p2/3.png"));
    Run missing = local("evaluate", known, "--pairs", pairs);
    assertThat(List.of(damaged, missing)).allMatch(run -> run.status() == 2 && run.out().isEmpty());
    assertThat(damaged.err()).contains("3.png");
    assertThat(missing.err()).contains("1 of them cannot be found");
  }

  @Test
  void theExportHoldsEveryEigenfaceAndFisherface() throws IOException {
    Path gallery = root.resolve("g.faces");
    Run.of(
        "enroll",
        gallery,
        Heads.write(root.resolve("many"), 18, 2),
        "--aligned",
        "--recipe",
        "eigenfaces",
        "--size",
        "12x12");
    Run.of("report", gallery, "-o", root.resolve("report.html"), "--export", root.resolve("out"));
    assertThat(
            Files.readString(
                root.resolve("out/facespace-eigenfaces.npy"), StandardCharsets.ISO_8859_1))
        .contains("(35, 144)");
    assertThat(
            Files.readString(
                root.resolve("out/facespace-fisherfaces.npy"), StandardCharsets.ISO_8859_1))
        .contains("(17, 144)");
  }
}
