package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PassedOverTest extends AlbumFixture {
  @Test
  void allThatIsNotReadIsCountedByItsKind() throws IOException {
    for (String folder :
        List.of(
            "@Recycle",
            "#snapshot",
            "@Recently-Snapshot",
            "Previews.lrdata",
            "cache",
            ".git",
            "My.photoslibrary/resources/derivatives",
            "My.photoslibrary/originals/A")) {
      picture(folder, 0).write(Files.createDirectories(photos.resolve(folder)).resolve("x.png"));
    }
    for (String file :
        List.of("cache/CACHEDIR.TAG", "ada0.CR3", "alone.dng", "notes.txt", "film.mp4")) {
      Files.writeString(photos.resolve(file), "bytes");
    }
    List<Intake.Note> notes = new ArrayList<>();
    Changes changes = album.update(List.of(photos), notes::add);

    assertThat(changes.read()).isEqualTo(13);
    assertThat(face("x").file()).hasParent(photos.resolve("My.photoslibrary/originals/A"));
    assertThat(changes.passedOver())
        .isEqualTo(
            Map.of(
                PassedOver.BIN_OR_CACHE,
                6,
                PassedOver.HIDDEN,
                1,
                PassedOver.RAW,
                1,
                PassedOver.RAW_OF_A_PHOTO,
                1,
                PassedOver.OTHER_FILE,
                1,
                PassedOver.VIDEO,
                1));
    assertThat(notes).singleElement().asString().contains("alone.dng", "not read", "JPEG");
  }
}
