package dev.facespace.album;

import static dev.facespace.testing.HeldOutFaces.changed;
import static dev.facespace.testing.HeldOutFaces.people;
import static dev.facespace.testing.HeldOutFaces.read;
import static dev.facespace.testing.HeldOutFaces.utk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Pictures;
import dev.facespace.detect.Face;
import dev.facespace.internal.store.Groups.Proposal;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.HeldOutFaces;
import dev.facespace.testing.HeldOutFaces.Shot;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groups of children, profiles and poor pictures. Prints figures of docs/albums.md. */
class EverybodysAlbumTest {
  private static final Recipe AUTO = Recipe.auto();

  private static List<List<Shot>> groups(List<Shot> shots) {
    List<Face> faces = shots.stream().map(Shot::face).toList();
    Matrix signatures = AUTO.likeness().signatures(shots.stream().map(Shot::appearance).toList());
    List<Proposal> groups = Snapshots.groups(faces, signatures, face -> face);
    return groups.stream()
        .map(group -> group.faces().stream().map(face -> shots.get((int) face.face())).toList())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"age-01-03,15", "age-04-12,10", "adult-asian,10", "blurred,6"})
  void fewOfAHundredDifferentPeopleArePutIntoGroups(String kind, int most) {
    List<Shot> people =
        kind.equals("blurred")
            ? changed(
                AUTO,
                read(AUTO, Pictures.find(TestData.path("lfw/strangers")).subList(0, 100)),
                HeldOutFaces::blurred)
            : utk(AUTO, kind, 100);

    int grouped = groups(people).stream().mapToInt(List::size).sum();

    System.out.printf("%s: %d of %d in groups%n", kind, grouped, people.size());
    assertThat(people).hasSizeGreaterThan(95);
    assertThat(grouped).isLessThanOrEqualTo(most);
  }

  @Test
  void frontalPhotosAndProfilesFindEachOther() {
    List<Shot> shots = read(AUTO, people("cfp").stream().flatMap(List::stream).toList());
    List<List<Shot>> groups = new ArrayList<>(groups(shots));
    Set<Path> placed =
        groups.stream().flatMap(List::stream).map(Shot::file).collect(Collectors.toSet());
    shots.stream()
        .filter(shot -> !placed.contains(shot.file()))
        .forEach(shot -> groups.add(List.of(shot)));

    double precision = 0;
    double recall = 0;
    for (List<Shot> group : groups) {
      for (Shot shot : group) {
        double same =
            group.stream()
                .filter(other -> other.person().equals(shot.person()))
                .mapToDouble(other -> 1)
                .sum();
        precision += same / group.size() / shots.size();
        recall += same / 14 / shots.size();
      }
    }

    double f = 2 * precision * recall / (precision + recall);
    System.out.printf(
        Locale.ROOT, "cfp: F %.3f, precision %.3f, recall %.3f%n", f, precision, recall);
    assertThat(f).isGreaterThanOrEqualTo(0.86);
  }
}
