package dev.facespace.gallery;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.album.Album;
import dev.facespace.album.Changes;
import dev.facespace.image.Image;
import dev.facespace.recipe.Identity;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A corrected album in each format, of the heads {@code p0-0} to {@code p3-3}. José and a stranger
 * were enrolled from elsewhere. All of p0 were named Ada, and the last two rejected; three of p1
 * were split off from José; {@code p2-0} was forgotten; and {@code p0-3} was then deleted.
 */
class AlbumFixturesTest {
  private static final String JOSE = "José 张伟";

  @TempDir Path folder;

  private Path copyOf(int format) throws IOException {
    String name = "album-" + format + ".faces";
    try (InputStream in = AlbumFixturesTest.class.getResourceAsStream(name)) {
      Files.copy(in, folder.resolve(name));
    }
    return folder.resolve(name);
  }

  /** The album's files, byte for byte, in another place. */
  private Path photos() throws IOException {
    Path photos = Files.createDirectory(folder.resolve("photos")).toRealPath();
    for (int i = 0; i < 16; i++) {
      Path file = photos.resolve("p%d-%d.pgm".formatted(i / 4, i % 4));
      Files.writeString(file, "P5 64 64 255\n", US_ASCII);
      Files.write(file, Heads.picture(i / 4, i % 4).pixels(), APPEND);
    }
    return photos;
  }

  private static String stems(List<Sighting> faces) {
    return faces.stream()
        .map(face -> String.valueOf(face.file().getFileName()).substring(0, 4))
        .sorted()
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({"1, 5, 6, 1", "2, 2, 5, 3", "3, 2, 5, 3", "4, 2, 5, 3"})
  void everyPersonNumberAndCorrectionIsThere(int format, int ada, int split, long first)
      throws IOException {
    try (Gallery gallery = Gallery.openExisting(copyOf(format))) {
      Album album = Album.in(gallery);
      assertThat(gallery.people()).containsExactly(new Person("Ada", 1), new Person(JOSE, 1));
      assertThat(gallery.faces("Ada")).extracting(Member::id).containsExactly(3L);
      assertThat(gallery.identify(Heads.picture(5, 0)).get(0).name()).contains(JOSE);
      assertThat(album.faces()).hasSize(13);
      assertThat(stems(List.of(album.face(first)))).isEqualTo("p0-0");

      album.update(List.of(photos()), Intake.Listener.STRICT);
      assertThat(stems(album.group(ada).faces())).isEqualTo("p0-0 p0-1");
      assertThat(stems(album.find("Ada"))).doesNotContain("p0-2", "p0-3");
      assertThat(stems(album.group(split).faces())).startsWith("p1-0 p1-1 p1-2");
      assertThat(album.group(split).name()).isEmpty();
      assertThat(album.group(1).name()).contains(JOSE);
      assertThat(stems(album.faces())).contains("p0-3").doesNotContain("p2-0");

      // The enrolled face is the album's face.
      album.reject(List.of(first + 1));
      assertThat(gallery.faces("Ada")).extracting(Member::id).doesNotContain(3L);
    }
  }

  @Test
  void afterOneScanAnOldAlbumKnowsItsPhotosByTheirPictures() throws IOException {
    try (Gallery gallery = Gallery.openExisting(copyOf(1))) {
      Album album = Album.in(gallery);
      Path photos = photos();
      album.update(List.of(photos), Intake.Listener.STRICT);
      for (String stem : List.of("p0-2", "p2-0")) {
        Image.read(photos.resolve(stem + ".pgm")).write(photos.resolve(stem + ".png"));
        Files.delete(photos.resolve(stem + ".pgm"));
      }
      assertThat(album.update(List.of(photos), Intake.Listener.STRICT))
          .isEqualTo(new Changes(2, 14, 0, 0, 0));
      assertThat(album.face(3).file()).hasFileName("p0-2.png");
      assertThat(stems(album.faces())).doesNotContain("p2-0");
    }
  }

  @Test
  void keysAreReadFromFormatThree() throws IOException {
    try (Gallery gallery = Gallery.openExisting(copyOf(3))) {
      assertThat(gallery.identityOfKey("u-17")).map(Identity::name).contains("Ada");
    }
  }

  @ParameterizedTest
  @CsvSource({"1", "2"})
  void peopleOfOlderFormatsTakeKeysAndUndoThem(int format) throws IOException {
    try (Gallery gallery = Gallery.openExisting(copyOf(format))) {
      gallery.setKey("Ada", "u-17");
      gallery.merge("Ada", JOSE);
      assertThat(gallery.identityOfKey("u-17")).map(Identity::name).contains(JOSE);
      gallery.undo();
      assertThat(gallery.identityOfKey("u-17")).map(Identity::name).contains("Ada");
    }
  }

  @Test
  void enrollingAnOldFaceAgainKeepsItsNumber() throws IOException {
    try (Gallery gallery = Gallery.openExisting(copyOf(1))) {
      assertThat(gallery.enroll(JOSE, Heads.picture(5, 0)))
          .extracting("added", "repeated", "moved")
          .containsExactly(0, 1, 0);
      assertThat(gallery.faces(JOSE)).extracting(Member::id).containsExactly(1L);
    }
  }

  /** SQLite takes a file for read-only if its 19th byte is above 2, whoever the user is. */
  @Test
  void aReadOnlyGalleryOfFormatOneAnswers() throws IOException {
    Path file = copyOf(1);
    byte[] bytes = Files.readAllBytes(file);
    bytes[18] = 3;
    Files.write(file, bytes);
    try (Gallery gallery = Gallery.openExisting(file)) {
      assertThat(gallery.identify(Heads.picture(5, 0)).get(0).name()).contains(JOSE);
      assertThat(stems(Album.in(gallery).find("Ada"))).isEqualTo("p0-0 p0-1");
      assertThatThrownBy(() -> gallery.rename("Ada", "Eve"))
          .hasMessageContainingAll(file.toString(), "read-only");
    }
    assertThat(file).hasBinaryContent(bytes);
  }

  /** Format 1 kept only the crop of 16×20 pixels. */
  @ParameterizedTest
  @CsvSource({"1, 0.9", "2, 0.99"})
  void anotherRecipeKeepsEverythingAndTakesUpAbsentPhotosLater(int format, double alike)
      throws IOException {
    Recipe local = Recipe.named("local").aligned();
    try (Gallery gallery = Gallery.openExisting(copyOf(format))) {
      Album album = Album.in(gallery);
      List<Sighting> faces = album.faces();
      List<Member> enrolled = gallery.faces(JOSE);
      List<Intake.Note> notes = new ArrayList<>();
      gallery.convert(local, notes::add);
      assertThat(notes).extracting(Intake.Note::kind).containsExactly(Intake.Kind.NOTICE);
      assertThat(gallery.recipe()).hasToString(local.toString());
      assertThat(gallery.faces(JOSE)).isEqualTo(enrolled);
      assertThat(gallery.verify(Heads.specimen(local, 5, 0), JOSE, 0.01).score())
          .isGreaterThan(alike);
      assertThat(stems(album.find("Ada"))).isEqualTo("p0-0 p0-1");
      assertThat(album.faces()).isEqualTo(faces);

      album.update(List.of(photos()), Intake.Listener.STRICT);
      assertThat(stems(album.find(Heads.picture(0, 0)))).contains("p0-0");
      assertThatThrownBy(() -> gallery.convert(Recipe.named("local"), notes::add))
          .hasMessageContaining("drop the album");
    }
  }
}
