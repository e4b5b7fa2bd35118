package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.recipe.Intake;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The default recipe and strictness on news photos. */
class RealPhotosTest {
  @TempDir Path root;

  private static String person(Sighting face) {
    return String.valueOf(face.file().getFileName()).replaceAll("_\\d+\\.jpg", "");
  }

  @Test
  void fivePeopleAmongStrangersAreGroupedNamedFoundAndForgotten() throws IOException {
    Map<String, List<Path>> byName =
        Source.read(TestData.path("lfw/people")).stream()
            .collect(
                Collectors.groupingBy(
                    Labelled::name, Collectors.mapping(Labelled::file, Collectors.toList())));
    List<String> people = byName.keySet().stream().sorted().limit(5).toList();
    List<Path> files =
        new ArrayList<>(Pictures.find(TestData.path("lfw/strangers")).subList(0, 20));
    people.forEach(name -> files.addAll(Objects.requireNonNull(byName.get(name)).subList(0, 5)));
    Path photos = Files.createDirectory(root.resolve("photos"));
    for (Path file : files) {
      Files.copy(file, photos.resolve(file.getFileName()));
    }
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      List<Group> groups = album.groups().stream().filter(g -> g.faces().size() >= 4).toList();
      assertThat(groups)
          .extracting(
              group -> group.faces().stream().map(RealPhotosTest::person).distinct().toList())
          .containsExactlyInAnyOrderElementsOf(people.stream().map(List::of).toList());

      List<Sighting> faces = groups.get(0).faces();
      Image example = Image.read(faces.get(0).file());
      assertThat(album.find(example)).isEqualTo(faces);
      album.name(groups.get(0).number(), "Ada");
      assertThat(album.find("Ada")).hasSameSizeAs(faces);
      assertThat(gallery.identify(example).get(0).name()).contains("Ada");

      int before = album.faces().size();
      gallery.forget("Ada");
      album.update(List.of(photos), Intake.Listener.STRICT);
      assertThat(album.find(example)).isEmpty();
      assertThat(album.faces()).hasSize(before - faces.size());
    }
  }
}
