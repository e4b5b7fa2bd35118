package dev.facespace.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.data.Pictures;
import dev.facespace.testing.Patterns;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The album commands, on two photos each of two patterns of noise, and a third one alone. */
class AlbumCommandsTest {
  @TempDir Path root;
  private Path photos;
  private Path gallery;

  private record Run(int status, String out, String err) {
    List<JsonNode> lines() throws IOException {
      return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
    }

    List<String> column(String field) throws IOException {
      return lines().stream().map(line -> line.get(field).asText()).toList();
    }
  }

  private static Run run(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(out, err, Arrays.stream(words).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }

  private Run cluster() {
    return run(
        "cluster",
        photos,
        "--gallery",
        gallery,
        "--aligned",
        "--recipe",
        "eigenfaces",
        "--format",
        "json");
  }

  @BeforeEach
  void makeAlbum() throws IOException {
    photos = Files.createDirectory(root.resolve("photos"));
    gallery = root.resolve("people.faces");
    for (int i = 0; i < 5; i++) {
      Patterns.picture(List.of("ada", "bea", "cyd").get(i / 2), i)
          .write(photos.resolve(i + ".png"));
    }
  }

  @Test
  void clusterPrintsALineForEachFace() throws IOException {
    Files.writeString(photos.resolve("broken.jpg"), "text");
    Run run = cluster();
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("broken.jpg", "5 faces: 2 groups, and 1 alone");
    assertThat(run.lines().get(0).fieldNames())
        .toIterable()
        .startsWith("file", "box", "group", "name");
    assertThat(run.column("file")).startsWith(photos.resolve("0.png").toString());
    assertThat(run.column("group")).containsExactly("1", "1", "2", "2", "null");
  }

  @Test
  void namesAndCorrectionsShowInTheNextRun() throws IOException {
    cluster();
    assertThat(run("album", "name", gallery, 1, "Ada").out()).startsWith("Group 1 is Ada.");
    assertThat(run("album", "merge", gallery, 1, 2).status()).isZero();
    assertThat(run("album", "move", gallery, 5, "--to", 1).status()).isZero();
    assertThat(run("album", "reject", gallery, 4).status()).isZero();
    assertThat(cluster().column("name")).containsExactly("Ada", "Ada", "Ada", "null", "Ada");
    assertThat(run("album", "split", gallery, 3, 5).out()).startsWith("Split off Group 3");
    assertThat(run("album", "show", gallery).out()).startsWith("Group 1: Ada  (2 faces)\n");
    assertThat(run("find", gallery, "Ada").out().lines()).hasSize(2);
    assertThat(run("find", gallery, "--like", photos.resolve("0.png")).out()).contains("1.png");
    assertThat(run("forget", gallery, "Ada").status()).isZero();
    assertThat(cluster().column("face")).containsExactly("3", "4", "5");
  }

  @Test
  void aMistakeLeavesNoGalleryBehind() throws IOException {
    Path empty = Files.createDirectory(root.resolve("empty"));
    for (Run run :
        List.of(
            run("cluster", empty, "--gallery", gallery),
            run("cluster", root.resolve("missing"), "--gallery", gallery),
            run("cluster", photos, "--gallery", gallery, "--recipe", "objects"),
            run("cluster", photos, "--gallery", gallery, "--sheets", photos.resolve("sheets")),
            run("album", "show", gallery),
            run("album"))) {
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).isNotEmpty().doesNotContain("fault");
    }
    assertThat(gallery).doesNotExist();
  }

  @Test
  void withoutAGalleryTheIndexLiesInTheDataFolder() throws Exception {
    String printed = inOwnProcess("cluster", "photos", "--aligned", "--recipe", "eigenfaces");
    assertThat(printed)
        .contains("kept in " + root.resolve("data/facespace/albums"), "  photos/0.png");
    assertThat(inOwnProcess("album", "show", "photos")).contains("Group 2  (2 faces)");
    inOwnProcess("album", "name", "photos", "2", "Ada");
    assertThat(inOwnProcess("forget", "photos", "Ada", "--yes")).contains("Forgot Ada.");
    assertThat(photos.toFile().list()).hasSize(5);
  }

  private String inOwnProcess(String... words) throws Exception {
    List<String> command = new ArrayList<>(Processes.java(Main.class));
    command.addAll(List.of(words));
    ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
    builder.environment().put("XDG_DATA_HOME", root.resolve("data").toString());
    Process process = builder.redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  @Test
  void anEmptyMountPointGetsAWarningAndChangesNothing() throws IOException {
    cluster();
    Path out = root.resolve("out");
    Object[] command = {"cluster", photos, "--gallery", gallery, "--copies", out, "--sheets", out};
    String groups = run(command).out();
    List<Path> written = Pictures.find(out);
    Path disk = Files.move(photos, root.resolve("disk"));
    Files.createDirectory(photos);
    Run absent = run(command);
    assertThat(absent.status()).isEqualTo(1);
    assertThat(absent.err()).contains("is empty or cannot be read");
    assertThat(Pictures.find(out)).isEqualTo(written).hasSize(6);
    Files.move(disk, photos, StandardCopyOption.REPLACE_EXISTING);
    assertThat(run(command).out()).isEqualTo(groups);
    assertThat(Pictures.find(out)).isEqualTo(written);
  }

  @Test
  void aNewNameForANamedGroupSaysThatItRenames() {
    cluster();
    run("album", "name", gallery, 1, "Gorge");
    assertThat(run("album", "name", gallery, 1, "George").err()).contains("Gorge is now called");
    assertThat(run("album", "reject", gallery, 5, "--from", "George").status()).isZero();
    assertThat(run("album", "ignore", gallery, 3).status()).isZero();
    assertThat(run("album", "show", gallery, "--ignored").out()).contains("2.png");
  }
}
