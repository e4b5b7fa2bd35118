package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.recipe.Intake;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A tagged photo of three players is edited, and its sidecar is not. */
class CroppedPhotoTest {
  @TempDir Path folder;

  private final List<Intake.Note> notes = new ArrayList<>();

  private static List<Sighting> fromTheLeft(Album album) {
    return album.faces().stream()
        .sorted(Comparator.comparingDouble(face -> face.face().box().x()))
        .toList();
  }

  @Test
  void aCropOfTheSameShapeMovesNoNameToAnotherFace() throws IOException {
    Path photos = Files.createDirectory(folder.resolve("photos"));
    Path file = photos.resolve("team.jpg");
    Image whole = Image.read(TestData.path("athletes/lionel_messi/006.jpg"));
    whole.write(file);
    try (Gallery gallery = Gallery.open(folder.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      album.update(List.of(photos), notes::add);
      List<Sighting> faces = fromTheLeft(album);
      album.nameFaces(List.of(faces.get(0).id()), "Left");
      album.nameFaces(List.of(faces.get(1).id()), "Middle");
      Tagging.of(gallery).write(notes::add);

      whole.resize(new Size(whole.width() * 9 / 10, whole.height() * 9 / 10)).write(file);
      album.update(List.of(photos), notes::add);
      assertThat(notes).as("after resizing").isEmpty();

      int width = whole.width() - 195;
      whole
          .crop(new Box(195, 90, width, (double) width * whole.height() / whole.width()))
          .write(file);
      album.update(List.of(photos), notes::add);
      assertThat(notes).singleElement().asString().contains("team.jpg.xmp", "before a crop");
      assertThat(album.faces())
          .filteredOn(face -> face.id() == faces.get(1).id())
          .singleElement()
          .satisfies(face -> assertThat(face.name()).contains("Middle"));
    }
  }
}
