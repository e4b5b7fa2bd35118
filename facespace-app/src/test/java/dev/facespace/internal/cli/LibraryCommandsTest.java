package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.testing.Patterns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Suggestions, sidecars and the summary on the command line, with people who are patterns. */
class LibraryCommandsTest {
  @TempDir Path root;
  private Path photos;
  private Path gallery;
  private Run first;

  @BeforeEach
  void makeAlbum() throws IOException {
    photos = Files.createDirectory(root.resolve("photos"));
    gallery = root.resolve("album.faces");
    for (int i = 0; i < 4; i++) {
      Patterns.picture(i < 2 ? "ada" : "bea", i).write(photos.resolve(i + ".png"));
    }
    Files.writeString(photos.resolve("0.dng"), "raw");
    Files.writeString(photos.resolve("alone.dng"), "raw");
    first = Run.of("cluster", photos, "--gallery", gallery, "--aligned", "--recipe", "eigenfaces");
  }

  @Test
  void theSummaryCountsWhatWasPassedOver() {
    assertThat(first.status()).isZero();
    assertThat(first.err())
        .contains(
            "alone.dng is a camera raw file",
            "Passed over: 1 raw file without a JPEG, 1 raw file beside a JPEG.");
  }

  @Test
  void otherCommandsNameARawFileWithoutAJpegToo() throws IOException {
    Path known = Files.createDirectory(root.resolve("known"));
    Path ada = Files.move(photos, known.resolve("Ada"));
    for (Run run : List.of(Run.of("enroll", gallery, known), Run.of("identify", gallery, ada))) {
      assertThat(run.status()).isZero();
      assertThat(run.err()).containsOnlyOnce("camera raw").contains("alone.dng is a camera raw");
    }
  }

  @Test
  void anAnswerJoinsGroupsAndAGroupCanBeIgnored() throws IOException {
    assertThat(Run.of("album", "answer", gallery, 3, 1, "yes").out()).contains("4 faces");
    assertThat(Run.of("album", "suggest", gallery).err()).contains("nothing to ask");
    int group =
        Run.of("album", "show", gallery, "--format", "json").lines().get(0).get("group").asInt();
    assertThat(Run.of("album", "ignore", gallery, "--group", group).out())
        .contains("Ignoring 4 faces");
  }

  @Test
  void aDryRunListsWhatIsThenWritten() {
    Run.of("album", "name", gallery, 1, "Ada");
    Path out = root.resolve("out");
    Run dry = Run.of("album", "tag", gallery, "--to", out, "--dry-run");
    assertThat(out).doesNotExist();
    assertThat(dry.out().lines()).hasSize(2);
    assertThat(Run.of("album", "tag", gallery, "--to", out).out()).isEqualTo(dry.out());
    assertThat(Run.of("album", "tag", gallery, "--to", out).err())
        .contains("Wrote 0 sidecars; 2 unchanged.");
  }
}
