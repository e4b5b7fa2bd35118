package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.internal.store.Groups.Proposal;
import dev.facespace.linalg.Matrix;
import dev.facespace.testing.TestData;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Grouping of made-up signatures. */
class RegroupingTest {
  /**
   * Noise that leaves faces alike enough to be grouped, as close relatives are, but not beyond
   * doubt.
   */
  private static final double ALIKE = 0.27;

  private final List<Face> faces = new ArrayList<>();
  private final List<Integer> photos = new ArrayList<>();
  private final List<float[]> signatures = new ArrayList<>();
  private final Random random = new Random(1);
  private final Face found = new Face(new Box(0, 0, 100, 100), 1, List.of());

  @BeforeEach
  void needsTheNetworks() {
    TestData.networks();
  }

  private void add(int person, int photo, double noise) {
    Random own = new Random(person);
    float[] signature = new float[128];
    for (int j = 0; j < signature.length; j++) {
      signature[j] = (float) (own.nextGaussian() + noise * random.nextGaussian());
    }
    faces.add(found);
    photos.add(photo);
    signatures.add(signature);
  }

  private List<Integer> groupSizes() {
    Matrix rows = Matrix.of(signatures.toArray(float[][]::new)).withUnitRows();
    List<Proposal> groups = Snapshots.groups(faces, rows, photos::get);
    return groups.stream().map(group -> group.faces().size()).toList();
  }

  @Test
  void burstsLongerThanTheNeighbourListsStillJoin() {
    for (int burst = 0; burst < 4; burst++) {
      add(1, faces.size(), 0.1);
      for (int copy = 1; copy < 50; copy++) {
        signatures.add(signatures.get(signatures.size() - 1));
        photos.add(faces.size());
        faces.add(found);
      }
    }
    assertThat(groupSizes()).containsExactly(200);
  }

  @Test
  void lookalikesWhoShareTheirPhotosStayApart() {
    for (int photo = 0; photo < 10; photo++) {
      add(1, photo, ALIKE);
      add(1, photo, ALIKE);
    }
    assertThat(groupSizes()).isNotEmpty().allMatch(size -> size <= 10);
  }

  @Test
  void unsureFacesNeedToBeMoreAlike() {
    add(1, 0, 0);
    add(1, 1, 0.35);
    assertThat(groupSizes()).containsExactly(2);
    faces.replaceAll(face -> new Face(found.box(), 0.5, List.of()));
    assertThat(groupSizes()).isEmpty();
  }

  @Test
  void oneMirrorDoesNotSplitAPerson() {
    IntStream.range(0, 40).forEach(photo -> add(1, photo, ALIKE));
    add(1, 1, ALIKE);
    assertThat(groupSizes()).containsExactly(40);
  }

  @Test
  void facesThatShareTheirPhotosJoinIfTheyAreAlikeBeyondDoubt() {
    IntStream.range(0, 9).forEach(face -> add(1, face / 3, 0.1));
    assertThat(groupSizes()).containsExactly(9);
  }

  @Test
  void aPoorPhotoJoinsAGroupThatItWouldNotStart() {
    add(1, 0, 0.02);
    add(1, 1, 0.42);
    assertThat(groupSizes()).isEmpty();
    IntStream.range(2, 20).forEach(photo -> add(1, photo, 0.02));
    assertThat(groupSizes()).containsExactly(20);
  }
}
