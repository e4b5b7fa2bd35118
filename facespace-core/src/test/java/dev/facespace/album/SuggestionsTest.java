package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Person;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A user sorts photos from the web, which lie shuffled in one folder. Labels are the data's
 * folders.
 */
class SuggestionsTest {
  @TempDir Path root;
  private final Map<Path, String> labels = new HashMap<>();

  private Path shuffled() throws IOException {
    Path photos = Files.createDirectory(root.resolve("photos")).toRealPath();
    List<Labelled> all = new ArrayList<>(Source.read(TestData.path("athletes")));
    Collections.shuffle(all, new Random(1));
    for (Labelled photo : all) {
      labels.put(Files.copy(photo.file(), photos.resolve(labels.size() + ".jpg")), photo.name());
    }
    return photos;
  }

  private String label(Sighting face) {
    return Objects.requireNonNull(labels.get(face.file()));
  }

  @Test
  void fiveNamesAndTwentyAnswersFindNearlyEverything() throws IOException {
    Path photos = shuffled();
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      List<Group> groups = album.groups();
      assertThat(groups).extracting(Group::isJunk).isSorted().contains(true);
      groups
          .subList(0, 5)
          .forEach(group -> album.name(group.number(), label(group.faces().get(0))));
      assertThat(gallery.people()).hasSize(5);

      Set<String> asked = new HashSet<>();
      for (Suggestion question : album.suggestions().subList(0, 20)) {
        Sighting face = question.faces().get(0);
        asked.add(face.id() + " " + question.name());
        album.answer(
            face.id(),
            question.others().get(0).id(),
            question.name().equals(Optional.of(label(face))));
      }
      assertThat(album.suggestions())
          .extracting(one -> one.faces().get(0).id() + " " + one.name())
          .doesNotContainAnyElementsOf(asked);

      List<String> listed = new ArrayList<>();
      for (Person person : gallery.people()) {
        List<String> found =
            album.find(person.name()).stream()
                .map(Sighting::file)
                .distinct()
                .map(labels::get)
                .toList();
        double right = Collections.frequency(found, person.name());
        assertThat(right / Collections.frequency(labels.values(), person.name()))
            .as(person.name())
            .isGreaterThanOrEqualTo(0.95);
        found.stream().filter(label -> !label.equals(person.name())).forEach(listed::add);
      }
      // Five photos show two of the athletes, and lie in the folder of one.
      assertThat(listed.size() - 5).isLessThanOrEqualTo(labels.size() / 100);
    }
  }
}
