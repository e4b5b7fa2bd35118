package dev.facespace.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.subspace.Subspace;
import dev.facespace.testing.Heads;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands on Spark's local mode, with more tasks at once than merge in one step. */
class SparkCommandsTest {
  @TempDir static Path folder;

  private static Path faces;
  private static Path broken;

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @BeforeAll
  static void setUp() throws IOException {
    System.setProperty("spark.master", "local[2]");
    System.setProperty("spark.default.parallelism", "8");
    System.setProperty("spark.ui.enabled", "false");
    System.setProperty("spark.driver.host", "127.0.0.1");
    System.setProperty("spark.driver.bindAddress", "127.0.0.1");
    faces = folder.resolve("faces");
    SyntheticHeads heads = SyntheticHeads.of(1).withSize(new Size(20, 24));
    for (int person = 0; person < 6; person++) {
      Path own = Files.createDirectories(faces.resolve("José " + person));
      for (int shot = 0; shot < 5; shot++) {
        heads.picture(person, shot).write(own.resolve(shot + ".png"));
      }
    }
    broken = folder.resolve("broken");
    Files.writeString(
        Files.createDirectories(broken.resolve("Ada")).resolve("cut.png"), "no picture");
  }

  private int run(Object... arguments) {
    return SparkCommands.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
  }

  @Test
  void eigenfacesAreThoseOfLocalTrainingAndBrokenPicturesAreListed() {
    Path file = folder.resolve("eigen.model");
    assertThat(
            run(
                "train",
                faces,
                broken,
                "--output",
                file,
                "--recipe",
                "eigenfaces",
                "--aligned",
                "--whiten",
                "--components",
                8))
        .isOne();
    assertThat(err.toString()).contains("cut.png");
    assertThat(out.toString()).contains("30 faces of 6 people", "gave no face: 1.");
    Model local = Recipe.named("eigenfaces").aligned().whitened().withComponents(8).train(faces);
    Model trained = Model.load(file);
    Subspace expected = local.subspace().orElseThrow();
    assertThat(trained.people()).isEqualTo(local.people());
    assertThat(trained.eigenvalues()).containsExactly(expected.eigenvalues(), within(1e-3));
    for (int k = 0; k < 8; k++) {
      assertThat(trained.subspace().orElseThrow().basis().row(k))
          .containsExactly(expected.basis().row(k), within(1e-5f));
    }
  }

  @Test
  void aGalleryOnClusterFisherfacesAnswersInBulkAsItDoesLocally() throws IOException {
    Path model = folder.resolve("fisher.model");
    Path people = folder.resolve("people.faces");
    Path results = folder.resolve("the results");
    assertThat(run("train", faces, "--output", model, "--recipe", "fisherfaces", "--aligned"))
        .isZero();
    assertThat(Model.load(model).components()).isEqualTo(5);
    Model local;
    try (Gallery gallery = Gallery.open(people, Model.load(model))) {
      gallery.enroll(faces);
      local = gallery.model();
    }
    assertThat(run("identify", people, faces, broken, "--output", results)).isOne();
    List<JsonNode> lines = read(results);
    assertThat(lines).hasSize(31);
    assertThat(lines.get(30).get("verdict").asText()).isEqualTo("error");
    for (JsonNode line : lines.subList(0, 30)) {
      Path file = Path.of(line.get("file").asText());
      assertThat(line.at("/candidates/0/name").asText())
          .isEqualTo(file.getParent().getFileName().toString());
      Json locally =
          Answers.identification(file.toString(), local.identify(Image.read(file)).get(0));
      assertThat(line.fieldNames())
          .toIterable()
          .containsExactlyElementsOf(() -> locally.node().fieldNames());
      assertThat(line.get("verdict")).isEqualTo(locally.node().get("verdict"));
      assertThat(line.get("strangerChance").floatValue())
          .isCloseTo(locally.node().get("strangerChance").floatValue(), withinPercentage(5));
    }
    assertThat(run("identify", people, faces, "--output", results)).isEqualTo(2);
    assertThat(run("identify", model, faces, "--output", folder.resolve("other"))).isEqualTo(2);
    assertThat(err.toString()).contains("exists already", "keeps no faces");
  }

  private static List<JsonNode> read(Path results) throws IOException {
    List<JsonNode> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(results)) {
      for (Path part :
          files
              .filter(file -> file.getFileName().toString().startsWith("part-"))
              .sorted()
              .toList()) {
        lines.addAll(
            new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(part.toFile())
                .readAll());
      }
    }
    return lines;
  }

  @Test
  void theDefaultRecipeTrainsAsItDoesLocally() {
    assumeTrue(
        Networks.standard().seemsToHold(PublishedNetwork.RESNET),
        "Run .ci/networks to run this test.");
    Path file = folder.resolve("auto.model");
    run("train", faces, "--output", file, "--aligned", "--recipe", "auto");
    assertThat(file).as("%s", err).exists();
    Model local =
        new PhotoTrainer(Recipe.auto().aligned()).train(Source.read(faces), List.of(), note -> {});
    assertThat(Model.load(file).eigenvalues()).hasSize(5);
    assertThat(Model.load(file).eigenvalues()[0])
        .isCloseTo(local.eigenvalues()[0], withinPercentage(1));
  }

  @Test
  void anotherRecipeIsRefusedBeforeAnyWork() {
    assertThat(run("train", faces, "--output", folder.resolve("x"), "--recipe", "subspaces"))
        .isEqualTo(2);
    assertThat(err.toString()).contains("cannot be trained on Spark").doesNotContain("\tat ");
  }

  @Test
  void aPictureWithNoFaceIsNoFailure() throws IOException {
    Path blank = Files.createDirectories(folder.resolve("blank/Ada"));
    Image.grey(200, 200, new byte[40_000]).write(blank.resolve("wall.png"));
    Path heads = Heads.write(folder.resolve("heads"), 2, 2);
    assertThat(
            run(
                "train",
                heads,
                blank.getParent(),
                "--output",
                folder.resolve("n.model"),
                "--recipe",
                "eigenfaces"))
        .as("%s", err)
        .isZero();
    assertThat(err.toString()).contains("wall.png shows no face");
  }

  @Test
  void theManualsExampleRuns(@TempDir Path work) throws Exception {
    String example =
        Files.readString(Path.of("../docs/spark.md")).split("```java\n|\n```\n\n## How", -1)[1];
    Path known = Heads.write(work.resolve("known"), 3, 3);
    Files.write(
        work.resolve("photos.tsv"),
        Source.read(known).stream().map(photo -> photo.file() + "\t" + photo.name()).toList());
    String imports =
        Stream.of(
                "java.nio.file",
                "org.apache.spark.api.java",
                "com.fasterxml.jackson.databind.node",
                "dev.facespace.gallery",
                "dev.facespace.recipe",
                "dev.facespace.spark")
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining());
    Path source =
        Files.writeString(
            work.resolve("Manual.java"),
            imports
                + "import scala.Tuple2; class Manual { public static void main(String[] args) {\n"
                + example
                + "\n}}");
    String classPath = System.getProperty("java.class.path") + File.pathSeparator + work;
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();

    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-Dspark.app.name=Manual",
                "-cp",
                classPath));
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith("spark."))
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--add-opens"))
        .forEach(command::add);
    command.add("Manual");
    Process java =
        new ProcessBuilder(command).directory(work.toFile()).redirectErrorStream(true).start();
    assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("\"verdict\":\"known\",\"name\":\"p0\"");
    assertThat(java.waitFor()).isZero();
  }
}
