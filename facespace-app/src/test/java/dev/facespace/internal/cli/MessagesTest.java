package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library's messages are for any program's users, and the app adds its own flags. */
class MessagesTest {
  private static final Pattern TEXT = Pattern.compile("\"(?:[^\"\\\\\n]|\\\\.)*+\"");

  @TempDir Path folder;

  @Test
  void noTextInTheLibraryNamesAFlagOrACommand() throws IOException {
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z]+)  ")
            .matcher(Run.of("--help").out())
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(commands).contains("enroll", "album");
    Pattern forbidden =
        Pattern.compile("--[a-z]|JAVA_OPTS|'(facespace|" + String.join("|", commands) + ")[ ']");
    List<String> texts = new ArrayList<>();
    for (String module : List.of("core", "media")) {
      try (Stream<Path> files = Files.walk(Path.of("../facespace-" + module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          TEXT.matcher(Files.readString(file)).results().forEach(text -> texts.add(text.group()));
        }
      }
    }
    assertThat(texts).hasSizeGreaterThan(500);
    assertThat(texts.stream().filter(text -> forbidden.matcher(text).find())).isEmpty();
  }

  @Test
  void theCommandLineAddsItsFlagToNotesAndItsCommandToFailures() throws IOException {
    Path blank = folder.resolve("blank.png");
    Image.grey(64, 64, new byte[64 * 64]).write(blank);
    Path gallery = folder.resolve("g.faces");
    assertThat(Run.of("list", gallery).err()).contains("does not exist", "'enroll'");
    assertThat(Run.of("enroll", gallery, blank, "--name", "Ada", "--recipe", "eigenfaces").err())
        .contains("blank.png shows no face", "--aligned");
  }

  @Test
  void anEmptyGalleryAnswersUnknown() throws IOException {
    Path gallery = folder.resolve("g.faces");
    Gallery.open(gallery, Recipe.named("eigenfaces").aligned()).close();
    Path known = Heads.write(folder.resolve("known"), 1, 1);
    Run run = Run.of("identify", gallery, known, "--format", "json");
    assertThat(run.status()).isZero();
    assertThat(run.lines().get(0).get("verdict").asText()).isEqualTo("unknown");
    assertThat(Run.of("identify", gallery, known).out()).contains("unknown  (nobody is enrolled)");
  }
}
