package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line as a process of its own, on a machine whose folder of networks starts empty. */
class WithoutNetworksTest {
  @TempDir Path root;

  @BeforeEach
  void layOutPhotos() throws IOException {
    Heads.write(root.resolve("known"), 3, 3);
  }

  private Run run(String... words) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(words));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(root.toFile())
            .redirectOutput(root.resolve("out").toFile())
            .redirectError(root.resolve("err").toFile());
    builder.environment().put("FACESPACE_NETWORKS", root.resolve("networks").toString());
    builder.environment().put("FACESPACE_OFFLINE", "1");
    return new Run(
        builder.start().waitFor(),
        Files.readString(root.resolve("out")),
        Files.readString(root.resolve("err")));
  }

  @Test
  void theMainJobRunsAndOneLineSaysWhatIsMissing() throws Exception {
    Run run = run("identify", "known", "known/p1/0.png", "--format", "json");

    assertThat(run.status()).isZero();
    assertThat(run.lines().get(0).get("name").asText()).isEqualTo("p1");
    assertThat(run.err())
        .hasLineCount(1)
        .contains("YuNet and dlib's ResNet are missing", "facespace networks get");
  }

  @Test
  void aGalleryMovesUpOnceTheNetworkIsThereAndKeepsItsNames() throws Exception {
    String networks = TestData.networks().toString();
    run("enroll", "g.faces", "known");
    run("rename", "g.faces", "p1", "Ada");
    assertThat(run("info", "g.faces").out()).contains("--embedding none").doesNotContain("resnet");

    assertThat(run("networks", "add", networks).out())
        .contains("yunet   installed", "resnet  installed");
    Run run = run("identify", "g.faces", "known/p1/0.png");

    assertThat(run.out()).contains("Ada");
    assertThat(run.err()).hasLineCount(1).contains("been converted");
    assertThat(Run.of("info", root.resolve("g.faces")).out())
        .contains("resnet", "3 people")
        .doesNotContain("none");
  }

  @Test
  void whatNeedsAMissingNetworkIsRefusedAndTheRestWorks() throws Exception {
    TestData.networks();
    Run.of("enroll", root.resolve("g.faces"), root.resolve("known"));

    for (Run refused :
        List.of(
            run("identify", "g.faces", "known"),
            run("cluster", "known", "--gallery", "g.faces"),
            run("convert", "g.faces"),
            run("embed", "known"),
            run("enroll", "new.faces", "known", "--embedding", "sface"))) {
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.out()).isEmpty();
      assertThat(refused.err()).contains("which is missing", "facespace networks get");
    }
    assertThat(root.resolve("new.faces")).doesNotExist();
    assertThat(run("forget", "g.faces", "p0").status()).isZero();
    assertThat(Run.of("identify", root.resolve("g.faces"), root.resolve("known/p1/0.png")).out())
        .contains("p1");
  }
}
