package dev.facespace.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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

  private record Run(int status, String out, String err) {
    List<JsonNode> lines() throws IOException {
      return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
    }
  }

  private static Run run(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(out, err, Arrays.stream(words).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }

  @BeforeEach
  void enrol() throws IOException {
    known = Heads.write(folder.resolve("known"), 3, 3);
    gallery = folder.resolve("people.faces");
    Run run = run("enroll", gallery, known, "--aligned", "--recipe", "fisherfaces");
    assertThat(run)
        .isEqualTo(
            new Run(0, "Enrolled 9 faces. " + gallery + " holds 9 faces of 3 people.\n", ""));
  }

  @Test
  void identifyPrintsALineForEachFaceAndEachFailure() throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.jpg"), "text");
    Run run =
        run("identify", gallery, known.resolve("p1/2.png"), broken, "--format", "json", "--top", 2);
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
    assertThat(run("identify", gallery, broken).status()).isEqualTo(2);
  }

  @Test
  void aGalleryAModelAndAFolderAnswerAlike() throws IOException {
    Path model = folder.resolve("m.model");
    Path probe = folder.resolve("probe.png");
    Heads.picture(2, 8).write(probe);
    assertThat(run("train", known, "-o", model, "--aligned", "--recipe", "fisherfaces").status())
        .isZero();
    String answer = run("identify", gallery, probe, "--format", "csv").out();
    assertThat(answer).startsWith("file,x,y,width,height,verdict,name,score,").contains(",p2,");
    assertThat(run("identify", model, probe, "--format", "csv").out()).isEqualTo(answer);
    assertThat(
            run("identify", known, probe, "--format", "csv", "--aligned", "--recipe", "fisherfaces")
                .out())
        .isEqualTo(answer);
    JsonNode info = run("info", model, "--format", "json").lines().get(0);
    assertThat(info.get("components").asInt()).isEqualTo(2);
    assertThat(info.get("eigenvalues")).hasSize(2);
    assertThat(info.at("/people/2").toString()).isEqualTo("{\"name\":\"p2\",\"faces\":3}");
  }

  @Test
  void anUnreadablePhotoIsNamedWhileTheRestAreEnrolled() throws IOException {
    Heads.write(known, 4, 3);
    Files.write(known.resolve("p3/empty.jpg"), new byte[0]);
    Run run = run("enroll", gallery, known);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("empty.jpg");
    assertThat(run.out()).contains("Enrolled 3 faces", "12 faces of 4 people");
  }

  @Test
  void peopleAreLookedAfterAndTheirNamesStayText() throws IOException {
    assertThat(run("rename", gallery, "p0", "=SUM(A1),\"x\"").status()).isZero();
    assertThat(run("merge", gallery, "p2", "p1").status()).isZero();
    long face = run("list", gallery, "p1", "--format", "json").lines().get(0).get("face").asLong();
    assertThat(run("remove", gallery, face).status()).isZero();
    assertThat(run("list", gallery, "--format", "csv").out())
        .isEqualTo("name,faces\n\"'=SUM(A1),\"\"x\"\"\",3\np1,5\n");
    assertThat(run("verify", gallery, known.resolve("p1/2.png"), "--name", "p1").out())
        .startsWith("same");
    assertThat(run("forget", gallery, "p1").status()).isZero();
    assertThat(run("forget", gallery, "p1").err()).contains("nobody named p1");
  }

  @Test
  void whatCannotBeDoneGivesOneMessageAndChangesNothing() throws IOException {
    byte[] before = Files.readAllBytes(gallery);
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path photo = known.resolve("p0/0.png");
    Map<String, Run> failures =
        Map.of(
            "empty", run("enroll", folder.resolve("new.faces"), empty),
            "does not exist", run("identify", folder.resolve("new.faces"), photo),
            "uses the recipe", run("enroll", gallery, known, "--recipe", "eigenfaces"),
            "Leave those options out", run("identify", gallery, photo, "--components", 1),
            "not a Facespace model", run("train", known, "--aligned", "--output", gallery),
            "not a Facespace gallery", run("enroll", photo, known),
            "not a file of scores", run("evaluate", known, "--aligned", "--scores", gallery),
            "at most 1", run("identify", gallery, photo, "--false-accept-rate", 5),
            "no recipe 'eigen'", run("evaluate", known, "--recipe", "eigen"),
            "identify", run("identfy"));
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
        run(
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
        run(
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
    assertThat(run("demo", "--output", folder).out())
        .contains("synthetic", "identify known/ photos/")
        .containsPattern("head-01 again +head-01")
        .containsPattern("a stranger +unknown")
        .containsPattern("a non-face +not-a-face");
  }

  @Test
  void everyCommandHasAnExampleAndIsCompleted() {
    String completion = run("completion").out();
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z-]+)  ")
            .matcher(run("--help").out())
            .results()
            .map(m -> m.group(1))
            .toList();
    assertThat(commands).contains("enroll", "evaluate");
    for (String command : commands.stream().filter(name -> !name.equals("help")).toList()) {
      assertThat(run(command, "--help").out()).contains("Example");
      assertThat(completion).contains("facespace_" + command.replace("-", ""));
    }
  }
}
