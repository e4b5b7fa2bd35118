package dev.facespace.album;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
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
    Random pattern = new Random(person.hashCode());
    Random noise = new Random(31L * person.hashCode() + shot);
    byte[] pixels = new byte[32 * 40];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) (40 + pattern.nextInt(160) + noise.nextInt(50));
    }
    return Image.grey(32, 40, pixels);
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

  private static String stem(Sighting face) {
    return String.valueOf(face.file().getFileName()).replace(".png", "");
  }
}
