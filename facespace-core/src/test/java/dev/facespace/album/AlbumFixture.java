package dev.facespace.album;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Patterns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * An album of five photos of {@code ada}, four of {@code bea} and three of {@code cyd}, named
 * {@code ada0.png} and so on. Each person is a pattern of noise, which needs no network.
 */
abstract class AlbumFixture {
  static final Recipe RECIPE = Recipe.named("eigenfaces").aligned();

  @TempDir Path root;
  Path photos;
  Gallery gallery;
  Album album;

  @BeforeEach
  void makeAlbum() throws IOException {
    photos = Files.createDirectory(root.resolve("photos")).toRealPath();
    List<String> people = List.of("ada", "bea", "cyd");
    for (int person = 0; person < people.size(); person++) {
      for (int shot = 0; shot < 5 - person; shot++) {
        picture(people.get(person), shot).write(photo(people.get(person) + shot));
      }
    }
    gallery = Gallery.open(root.resolve("album.faces"), RECIPE);
    album = Album.in(gallery);
  }

  @AfterEach
  void closeGallery() {
    gallery.close();
  }

  static Image picture(String person, int shot) {
    return Patterns.picture(person, shot);
  }

  /** Saves a photo again as a JPEG under another name, after so many quarter turns. */
  Path convert(Path file, String stem, int quarters) throws IOException {
    Image picture = Image.read(file);
    for (int turn = 0; turn < quarters; turn++) {
      Size size = new Size(picture.height(), picture.width());
      picture = picture.warp(new Affine(0, -1, picture.height(), 1, 0, 0), size);
    }
    Files.delete(file);
    return Files.write(photos.resolve(stem + ".jpg"), picture.toJpeg(95));
  }

  /** Changes a file's bytes and not its picture, as a keyword does. */
  static void tag(Path file) throws IOException {
    Files.writeString(file, "keyword", StandardOpenOption.APPEND);
  }

  void addShots(String person, int from, int to) {
    IntStream.range(from, to).forEach(shot -> picture(person, shot).write(photo(person + shot)));
  }

  Path photo(String stem) {
    return photos.resolve(stem + ".png");
  }

  Changes update() {
    return album.update(List.of(photos), Intake.Listener.STRICT);
  }

  Sighting face(String stem) {
    return album.faces().stream().filter(face -> stem(face).equals(stem)).findFirst().orElseThrow();
  }

  List<Long> ids(String... stems) {
    return List.of(stems).stream().map(stem -> face(stem).id()).toList();
  }

  int groupOf(String stem) {
    return face(stem).group().orElseThrow();
  }

  /** The photos of each group, such as {@code "ada0 ada1"}. */
  List<String> groups() {
    return album.groups().stream().map(group -> stems(group.faces())).toList();
  }

  static String stems(List<Sighting> faces) {
    return String.join(" ", faces.stream().map(AlbumFixture::stem).sorted().toList());
  }

  static String stem(Sighting face) {
    return String.valueOf(face.file().getFileName()).replaceFirst("\\.(png|jpg)$", "");
  }
}
