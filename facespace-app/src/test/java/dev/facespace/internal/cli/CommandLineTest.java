package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line's contract: its JSON, its exit statuses, and what it leaves alone. */
class CommandLineTest {
  @TempDir Path folder;
  private Path known;
  private Path gallery;

  @BeforeEach
  void enrol() throws IOException {
    known = Heads.write(folder.resolve("known"), 3, 3);
    gallery = folder.resolve("people.faces");
    Run run = Run.of("enroll", gallery, known, "--aligned", "--recipe", "fisherfaces");
    assertThat(run)
        .isEqualTo(
            new Run(0, "Enrolled 9 faces. " + gallery + " holds 9 faces of 3 people.\n", ""));
  }

  @Test
  void identifyPrintsALineForEachFaceAndEachFailure() throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.jpg"), "text");
    Run run =
        Run.of(
            "identify", gallery, known.resolve("p1/2.png"), broken, "--format", "json", "--top", 2);
    assertThat(run.status()).isEqualTo(1);
    JsonNode face = run.lines().get(0);
    assertThat(face.fieldNames())
        .toIterable()
        .startsWith("file", "box", "verdict", "name", "score", "candidates");
    assertThat(face.get("name").asText()).isEqualTo("p1");
    assertThat(face.at("/box/width").asInt()).isEqualTo(Heads.picture(0, 0).width());
    assertThat(face.get("candidates")).hasSize(2);
    assertThat(face.get("nearest").asText()).isEqualTo(known.resolve("p1/2.png").toString());
    JsonNode error = run.lines().get(1);
    assertThat(error.get("verdict").asText()).isEqualTo("error");
    assertThat(error.get("name").isNull()).isTrue();
    assertThat(error.get("message").asText()).contains("broken.jpg");
    assertThat(Run.of("identify", gallery, broken).status()).isEqualTo(2);
  }

  @Test
  void aGalleryAModelAndAFolderAnswerAlike() throws IOException {
    Path model = folder.resolve("m.model");
    Path probe = folder.resolve("probe.png");
    Heads.picture(2, 8).write(probe);
    assertThat(Run.of("train", known, "-o", model, "--aligned", "--recipe", "fisherfaces").status())
        .isZero();
    String answer = Run.of("identify", gallery, probe, "--format", "csv").out();
    assertThat(answer).startsWith("file,x,y,width,height,verdict,name,score,").contains(",p2,");
    assertThat(Run.of("identify", model, probe, "--format", "csv").out()).isEqualTo(answer);
    assertThat(
            Run.of(
                    "identify",
                    known,
                    probe,
                    "--format",
                    "csv",
                    "--aligned",
                    "--recipe",
                    "fisherfaces")
                .out())
        .isEqualTo(answer);
    JsonNode info = Run.of("info", model, "--format", "json").lines().get(0);
    assertThat(info.get("components").asInt()).isEqualTo(2);
    assertThat(info.get("eigenvalues")).hasSize(2);
    assertThat(info.at("/people/2").toString()).isEqualTo("{\"name\":\"p2\",\"faces\":3}");
  }

  @Test
  void anUnreadablePhotoIsNamedWhileTheRestAreEnrolled() throws IOException {
    Heads.write(known, 4, 3);
    Files.write(known.resolve("p3/empty.jpg"), new byte[0]);
    Run run = Run.of("enroll", gallery, known);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("empty.jpg");
    assertThat(run.out()).contains("Enrolled 3 faces", "12 faces of 4 people");
  }

  @Test
  void peopleAreLookedAfterAndTheirNamesStayText() throws IOException {
    assertThat(Run.of("rename", gallery, "p0", "=SUM(A1),\"x\"").status()).isZero();
    assertThat(Run.of("merge", gallery, "p2", "p1").status()).isZero();
    long face =
        Run.of("list", gallery, "p1", "--format", "json").lines().get(0).get("face").asLong();
    assertThat(Run.of("remove", gallery, face).status()).isZero();
    assertThat(Run.of("list", gallery, "--format", "csv").out())
        .isEqualTo("name,faces\n\"'=SUM(A1),\"\"x\"\"\",3\np1,5\n");
    assertThat(Run.of("verify", gallery, known.resolve("p1/2.png"), "--name", "p1").out())
        .startsWith("same");
    assertThat(Run.of("forget", gallery, "p1").status()).isZero();
    assertThat(Run.of("forget", gallery, "p1").err()).contains("nobody named p1");
  }

  @Test
  void whatCannotBeDoneGivesOneMessageAndChangesNothing() throws IOException {
    byte[] before = Files.readAllBytes(gallery);
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path photo = known.resolve("p0/0.png");
    Map<String, Run> failures =
        Map.of(
            "empty", Run.of("enroll", folder.resolve("new.faces"), empty),
            "does not exist", Run.of("identify", folder.resolve("new.faces"), photo),
            "uses the recipe", Run.of("enroll", gallery, known, "--recipe", "eigenfaces"),
            "Leave those options out", Run.of("identify", gallery, photo, "--components", 1),
            "not a Facespace model", Run.of("train", known, "--aligned", "--output", gallery),
            "not a Facespace gallery", Run.of("enroll", photo, known),
            "did not write it", Run.of("evaluate", known, "--aligned", "--scores", gallery),
            "at most 1", Run.of("identify", gallery, photo, "--false-accept-rate", 5),
            "no recipe 'eigen'", Run.of("evaluate", known, "--recipe", "eigen"),
            "identify", Run.of("identfy"));
    failures.forEach(
        (cause, run) -> {
          assertThat(run.err()).contains(cause).doesNotContain("Exception");
          assertThat(run.out()).isEmpty();
          assertThat(run.status()).isEqualTo(2);
        });
    assertThat(gallery).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("known", "people.faces", "empty");
  }

  @Test
  void evaluateComparesRecipesCountsAndChangesInOneTable() throws IOException {
    Path scores = folder.resolve("scores.csv");
    Run run =
        Run.of(
            "evaluate",
            known,
            "--aligned",
            "--folds",
            3,
            "--recipe",
            "eigenfaces,fisherfaces",
            "--components",
            "1..2",
            "--distort",
            "shift=0.1",
            "--scores",
            scores,
            "--format",
            "json");
    assertThat(run.lines()).hasSize(8).allMatch(line -> line.get("total").asInt() == 9);
    assertThat(run.lines().get(7).at("/ranks/3").asDouble()).isEqualTo(1);
    assertThat(Files.readAllLines(scores)).hasSize(1 + 8 * 9 * 3);
  }

  @Test
  void annotatedCopiesAndCropsLeaveTheOriginalsAlone() throws IOException {
    Path photos = Files.createDirectory(folder.resolve("photos"));
    Path original = TestData.path("groups/2008_001009.jpg");
    Path photo = Files.copy(original, photos.resolve("a.jpg"));
    Path lookAlike = Files.copy(original, photos.resolve("a-faces.jpg"));
    Run run =
        Run.of(
            "detect",
            photos,
            "--annotate",
            photos,
            "--crops",
            folder.resolve("crops"),
            "--format",
            "json");
    assertThat(run.lines()).hasSize(4).allMatch(line -> line.get("landmarks").size() == 4);
    assertThat(folder.resolve("crops").toFile().list()).hasSize(4);
    assertThat(photos.toFile().list()).hasSize(4);
    assertThat(photo).hasSameBinaryContentAs(original);
    assertThat(lookAlike).hasSameBinaryContentAs(original);
  }

  @Test
  void theDemoNamesItsHeadsAndRefusesTheRest() {
    assertThat(Run.of("demo", "--output", folder).out())
        .contains("synthetic", "identify known/ photos/")
        .containsPattern("head-01 again +head-01")
        .containsPattern("a stranger +unknown")
        .containsPattern("a non-face +not-a-face");
  }

  @Test
  void everyCommandHasAnExampleAndIsCompleted() {
    String completion = Run.of("completion").out();
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z-]+)  ")
            .matcher(Run.of("--help").out())
            .results()
            .map(m -> m.group(1))
            .toList();
    assertThat(commands).contains("enroll", "evaluate");
    for (String command : commands.stream().filter(name -> !name.equals("help")).toList()) {
      assertThat(Run.of(command, "--help").out()).contains("Example");
      assertThat(completion).contains("facespace_" + command.replace("-", ""));
    }
  }
}
