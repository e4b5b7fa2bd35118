package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.testing.Heads;
import dev.facespace.testing.HeldOutFaces;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnNetworkTest {
  @TempDir Path folder;

  @Test
  void aGalleryKeepsTheNetworkAndItsPixelsAndRefusesOthers() throws IOException {
    Path network =
        Files.copy(TestData.networks().resolve("fr_feature.onnx"), folder.resolve("own.onnx"));
    List<List<Path>> people = HeldOutFaces.allPeople("cfp").subList(0, 3);
    Path list =
        Files.write(
            folder.resolve("known.csv"),
            IntStream.range(0, 6)
                .mapToObj(i -> people.get(i / 2).get(i % 2) + ",p" + i / 2)
                .toList());
    Path gallery = folder.resolve("g.faces");
    assertThat(
            Run.of(
                    "enroll",
                    gallery,
                    list,
                    "--embedding",
                    network,
                    "--embedding-pixels",
                    "bgr:127.5:127.5")
                .status())
        .isZero();
    Files.delete(network);

    JsonNode info = Run.of("info", gallery, "--format", "json").lines().get(0);
    assertThat(info.get("components").asInt()).isGreaterThan(512);
    assertThat(info.get("stages").toString()).contains("112x112", "BGR");
    for (int person = 0; person < 3; person++) {
      JsonNode line =
          Run.of("identify", gallery, people.get(person).get(5), "--format", "json").lines().get(0);
      assertThat(line.at("/candidates/0/name").asText()).isEqualTo("p" + person);
    }
    Run other = Run.of("identify", gallery, people.get(0).get(5), "--embedding", "resnet");
    assertThat(other.status()).isEqualTo(2);
    assertThat(other.err()).contains("uses the recipe");
  }

  @Test
  void aFileThatIsNoNetworkIsRefusedByName() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.onnx"), "no network");
    Run run =
        Run.of(
            "enroll",
            folder.resolve("g.faces"),
            Heads.write(folder.resolve("known"), 1, 1),
            "--embedding",
            text);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("notes.onnx cannot be loaded");
    assertThat(folder.resolve("g.faces")).doesNotExist();
  }
}
