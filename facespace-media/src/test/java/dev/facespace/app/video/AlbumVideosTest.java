package dev.facespace.app.video;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.album.Album;
import dev.facespace.album.Changes;
import dev.facespace.album.Days;
import dev.facespace.album.Group;
import dev.facespace.album.PassedOver;
import dev.facespace.album.Tagging;
import dev.facespace.data.Pictures;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Query;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Videos in an album, beside photos of the same two people. */
class AlbumVideosTest {
  @TempDir Path root;
  private Path folder;

  private static Image portrait(String person, int shot) {
    return Image.read(Pictures.find(TestData.path("lfw/people/" + person)).get(shot))
        .toRgb()
        .resize(new Size(256, 256));
  }

  private static String person(int index) throws IOException {
    try (Stream<Path> people = Files.list(TestData.path("lfw/people"))) {
      return people.map(path -> String.valueOf(path.getFileName())).sorted().toList().get(index);
    }
  }

  private static Changes update(Album album, Path folder) {
    return album.update(List.of(folder), Intake.Listener.STRICT);
  }

  /** In the film, Ada is seen for two seconds, Bea for four, and Ada again. */
  @BeforeEach
  void makeAlbum() throws IOException {
    folder = Files.createDirectory(root.resolve("album")).toRealPath();
    Image ada = portrait(person(0), 0);
    Image bea = portrait(person(1), 0);
    Clips.write(folder.resolve("film.mp4"), 7, seconds -> seconds < 2 || seconds >= 6 ? ada : bea);
    Clips.write(folder.resolve("live.MP4"), 1, seconds -> ada);
    portrait(person(0), 1).write(folder.resolve("live.jpg"));
    portrait(person(1), 1).write(folder.resolve("film.jpg"));
    for (int shot = 2; shot < 5; shot++) {
      portrait(person(0), shot).write(folder.resolve("a" + shot + ".jpg"));
      portrait(person(1), shot).write(folder.resolve("b" + shot + ".jpg"));
    }
  }

  private static void nameBoth(Album album) {
    for (Group group : album.groups().subList(0, 2)) {
      boolean isAda = group.faces().stream().anyMatch(face -> face.file().endsWith("live.jpg"));
      album.name(group.number(), isAda ? "Ada" : "Bea");
    }
  }

  @Test
  void aClipThatIsCutOffKeepsItsVisitsAndOneThatIsBrokenIsReported() throws IOException {
    Path clips = Files.createDirectory(root.resolve("clips"));
    byte[] whole = Files.readAllBytes(TestData.path("video/book.mkv"));
    Files.write(clips.resolve("cut.mkv"), Arrays.copyOf(whole, whole.length / 2));
    Files.writeString(clips.resolve("broken.mp4"), "no video");
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      List<Intake.Note> notes = new ArrayList<>();
      assertThat(Album.in(gallery).update(List.of(clips), notes::add).failed()).isEqualTo(1);
      assertThat(notes)
          .hasSize(2)
          .asString()
          .contains("broken.mp4 holds no video", "cut.mkv is cut off");
      assertThat(Album.in(gallery).faces()).hasSize(1);
    }
  }

  @Test
  void eachVisitIsAFaceWithATime() throws IOException {
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      assertThat(update(album.withoutVideos(), folder).passedOver())
          .isEqualTo(Map.of(PassedOver.VIDEO, 2));
      Changes changes = update(album, folder);
      assertThat(changes.read()).isEqualTo(1);
      assertThat(changes.passedOver()).isEqualTo(Map.of(PassedOver.LIVE_CLIP, 1));
      nameBoth(album);

      List<Sighting> visits = album.find(List.of("Ada", "Bea"), Days.ALWAYS, Query.DEFAULT);
      assertThat(visits).extracting(Sighting::file).containsOnly(folder.resolve("film.mp4"));
      assertThat(visits)
          .extracting(face -> face.name().orElseThrow())
          .containsExactly("Ada", "Bea", "Ada");
      assertThat(visits.get(1).seconds().orElseThrow()).isBetween(2.0, 6.0);
      for (Sighting visit : visits) {
        assertThat(gallery.identify(visit.picture()).get(0).name()).isEqualTo(visit.name());
        assertThat(Album.thumbnail(visit, 64).width()).isEqualTo(64);
      }
      assertThat(Tagging.of(gallery).withUnsureNames().dryRun(Intake.Listener.STRICT).written())
          .isNotEmpty()
          .noneMatch(file -> file.toString().contains("mp4"));

      album.nameFaces(List.of(visits.get(1).id()), "Cyd");
      assertThat(gallery.faces("Cyd")).hasSize(1);
      Path moved = Files.move(folder.resolve("film.mp4"), folder.resolve("moved.mp4"));
      assertThat(update(album, folder).moved()).isEqualTo(1);
      Files.write(moved, new byte[] {0, 0, 0, 8, 'f', 'r', 'e', 'e'}, StandardOpenOption.APPEND);
      assertThat(update(album, folder).read()).isEqualTo(1);
      assertThat(album.face(visits.get(1).id()).name()).contains("Cyd");
      assertThat(album.face(visits.get(1).id()).seconds()).isEqualTo(visits.get(1).seconds());

      gallery.forget("Ada");
      assertThat(update(album, folder).read()).isZero();
      assertThat(album.faces()).filteredOn(face -> face.seconds().isPresent()).hasSize(1);
    }
  }
}
