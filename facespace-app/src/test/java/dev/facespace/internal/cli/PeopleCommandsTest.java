package dev.facespace.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Pictures;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeopleCommandsTest {
  @TempDir Path root;
  private Path gallery;

  @BeforeEach
  void enrol() throws IOException {
    gallery = root.resolve("people.faces");
    Path known = Heads.write(root.resolve("known"), 3, 2);
    assertThat(Run.of("enroll", gallery, known, "--aligned", "--recipe", "eigenfaces").status())
        .isZero();
  }

  @Test
  void undoSaysWhatItTookBackOrThatThereIsNothing() {
    Run before = Run.of("list", gallery);
    assertThat(Run.of("move", gallery, 1, "--to", "p1").out()).startsWith("Moved 1 face to p1.");
    assertThat(Run.of("list", gallery).out()).contains("p1  (3 faces)");
    assertThat(Run.of("undo", gallery).out()).startsWith("Undid the last move");
    assertThat(Run.of("list", gallery)).isEqualTo(before);
    Run again = Run.of("undo", gallery);
    assertThat(again.status()).isEqualTo(2);
    assertThat(again.err()).contains("nothing to undo");
  }

  @Test
  void forgetAsksOnATerminal() throws Exception {
    List<String> terminal =
        Processes.java(Main.class, "-Dfacespace.terminal=true", "-Dfacespace.terminal.in=true");
    Run refused = forget(terminal, "\n");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.out()).contains("Erase p0", "[y/N]", "Nothing was changed");
    assertThat(Run.of("list", gallery).out()).contains("p0");
    assertThat(forget(terminal, "y\n").out()).contains("Forgot p0");
  }

  /** The limit on a file's size lets the deletion's journal be written, but not the rewriting's. */
  @Test
  void forgetWithoutRoomChangesNothingAndSaysSo() throws Exception {
    Path many = Heads.write(root.resolve("many"), 40, 8);
    assertThat(Run.of("enroll", gallery, many).status()).isZero();
    Run before = Run.of("list", gallery);
    long blocks = Files.size(gallery) * 3 / 4 / 512;
    List<String> limited = new ArrayList<>(List.of("sh", "-c", "ulimit -f $0; exec \"$@\""));
    limited.add(Long.toString(blocks));
    limited.addAll(Processes.java(Main.class));
    Run run = forget(limited, "");
    assertThat(run.status()).as(run.out()).isEqualTo(2);
    assertThat(run.out()).contains("people.faces", "full", "Nothing was changed");
    assertThat(Run.of("list", gallery)).isEqualTo(before);
  }

  private Run forget(List<String> launcher, String typed) throws Exception {
    List<String> words = new ArrayList<>(launcher);
    words.addAll(List.of("forget", gallery.toString(), "p0"));
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(typed.getBytes(UTF_8));
    }
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), printed, "");
  }

  @Test
  void checkMovesAFaceToTheRightPerson() throws IOException {
    Path real = root.resolve("real.faces");
    for (String name : List.of("Angela_Merkel", "Bill_Gates")) {
      for (Path photo : Pictures.find(TestData.path("lfw/people/" + name)).subList(0, 4)) {
        Run.of("enroll", real, photo, "--name", name);
      }
    }
    Run.of("move", real, 1, "--to", "Bill_Gates");
    Run run = Run.of("check", real, "--move", "--format", "json");
    assertThat(run.lines()).singleElement().matches(line -> line.at("/face/face").asInt() == 1);
    assertThat(Run.of("list", real, "Angela_Merkel").out()).startsWith("1  ");
    assertThat(Run.of("check", real).out()).isEmpty();
  }
}
