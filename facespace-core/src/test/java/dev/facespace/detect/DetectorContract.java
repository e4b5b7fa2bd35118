package dev.facespace.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.testing.HeldOutFaces;
import dev.facespace.testing.TestData;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What both detectors must do. */
abstract class DetectorContract {
  private final Detector finder;

  private final int mostDegrees;

  DetectorContract(Detector finder, int mostDegrees) {
    this.finder = finder;
    this.mostDegrees = mostDegrees;
  }

  private static Image person(int number) {
    return Image.read(TestData.path("orl/s" + number + "/1.pgm"));
  }

  @Test
  void findsADrawnHeadWithItsLandmarksInOrder() {
    List<Face> faces = finder.find(SyntheticHeads.of(1).picture(0, 0));

    assertThat(faces).hasSize(1);
    List<Point> points = faces.get(0).landmarks();
    assertThat(points).allMatch(faces.get(0).box()::contains);
    assertThat(points.get(2).x()).isStrictlyBetween(points.get(0).x(), points.get(1).x());
    assertThat(points.get(2).y()).isStrictlyBetween(points.get(0).y(), points.get(3).y());
  }

  @ParameterizedTest
  @CsvSource({"1,1,0", "8,8,255", "14,14,128", "300,200,0", "300,200,255", "5000,20,90", "1,900,9"})
  void findsNothingInAFlatPictureOfAnyShape(int width, int height, int level) {
    assertThat(finder.find(Scene.flat(width, height, level))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void landmarksFollowATurnedFace(int way) {
    int degrees = way * mostDegrees;
    Affine turn =
        Affine.translation(-150, -150)
            .then(Affine.rotation(Math.toRadians(degrees)))
            .then(Affine.translation(150, 150));
    for (int number = 1; number <= 20; number++) {
      Scene scene = new Scene(Scene.flat(300, 300, 60));
      scene.paste(person(number), 104, 94, 92);
      Image upright = scene.image();
      List<Point> expected = finder.find(upright).get(0).landmarks();

      List<Face> faces = finder.find(upright.warp(turn, upright.size()));

      assertThat(faces).hasSize(1);
      for (int i = 0; i < expected.size(); i++) {
        Point found = faces.get(0).landmarks().get(i);
        assertThat(found.distanceTo(turn.apply(expected.get(i)))).isLessThan(4);
      }
    }
  }

  @Test
  void findsEachOfThirtyFacesInAPhonePhotoOnceAndLargestFirst() {
    Scene scene = new Scene(Scene.flat(4000, 3000, 70));
    List<Box> places = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      // The rows are staggered, so that some faces lie on the seams between tiles.
      places.add(scene.paste(person(i + 1), 20 + i % 6 * 620 + i * 12, 50 + i * 80, 110 + 8 * i));
    }

    List<Face> faces = finder.find(Image.decode(scene.image().toJpeg(90), "group"));

    assertThat(faces).hasSize(30).isSortedAccordingTo(Face.LARGEST_FIRST);
    assertThat(places).allMatch(at -> faces.stream().anyMatch(f -> at.contains(f.box().center())));
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 100, 250, 600, 1500})
  void findsAFaceOfAnySize(int width) {
    Scene scene = new Scene(Scene.flat(1500, 1000, 70));
    Box place = scene.paste(person(5), 750 - width / 2, 500 - width * 7 / 10, width);

    assertThat(finder.find(scene.image()))
        .singleElement()
        .matches(face -> face.box().overlap(place.clippedTo(scene.image().size())) > 0.35);
  }

  @Test
  void theSmallestFaceDecidesWhatIsFound() {
    Scene scene = new Scene(Scene.flat(400, 300, 70));
    scene.paste(person(1), 20, 20, 18);
    scene.paste(person(2), 100, 40, 60);
    scene.paste(person(3), 200, 60, 160);
    Image image = scene.image();

    assertThat(finder.withMinFace(12).find(image)).hasSize(3);
    assertThat(finder.find(image)).hasSize(2);
    assertThat(finder.withMinFace(80).find(image)).hasSize(1);
    assertThat(finder.withMinFace(Integer.MAX_VALUE).find(image)).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> finder.withMinFace(0))
        .withMessageContaining("is 0, but must be at least 10");
  }

  @Test
  void refiningFollowsAFaceThatMovedAndLosesOneThatLeft() {
    for (int number = 1; number <= 20; number++) {
      Scene scene = new Scene(Scene.flat(400, 300, 70));
      scene.paste(person(number), 150, 90, 92);
      Image before = scene.image();
      Image after = before.warp(Affine.translation(22, -8), before.size());
      Face was = finder.find(before).get(0);

      Face now = finder.refine(after, was).orElseThrow();

      assertThat(now.box().overlap(finder.find(after).get(0).box())).isGreaterThan(0.7);
      assertThat(finder.refine(Scene.flat(400, 300, 70), was)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void findsTheFacesOfAPhotoThatIsNotUprightAndCutsThemOutUpright(int quarters) {
    Image photo = Image.read(TestData.path("groups/2008_002079.jpg"));
    List<Face> upright = finder.find(photo);

    List<Face> faces = finder.find(photo.turned(quarters));

    assertThat(upright).hasSizeGreaterThan(4);
    for (Face expected : upright) {
      Point eye = photo.turning(quarters).apply(expected.landmarks().get(0));
      assertThat(faces).anyMatch(face -> face.landmarks().get(0).distanceTo(eye) < 3);
    }
  }

  @Test
  void noTwoFindsHaveOneFacesLandmarks() {
    for (int photo : new int[] {378, 417}) {
      List<Face> faces =
          finder.find(
              Image.read(TestData.path("wider/20_Family_Group_Family_Group_20_" + photo + ".jpg")));
      for (Face face : faces) {
        assertThat(faces)
            .filteredOn(other -> other.landmarks().get(2).distanceTo(face.landmarks().get(2)) < 5)
            .hasSize(1);
      }
    }
  }

  @Test
  void isNotSureOfABlurredFace() {
    Image sharp = Image.read(TestData.path("cfp/002/frontal-01.jpg"));
    Face face = finder.find(sharp).get(0);

    assertThat(face.isSure()).isTrue();
    assertThat(finder.find(HeldOutFaces.blurred(sharp, face)).get(0).isSure()).isFalse();
  }

  @Test
  void findsAFaceThatFillsTheFrame() {
    Image face = person(5).crop(new Box(6, 28, 80, 80)).resize(new Size(2000, 2000));

    assertThat(finder.find(face)).singleElement().matches(found -> found.side() > 1400);
  }

  @Test
  void findsTheFacesInAPanorama() {
    Scene scene = new Scene(Scene.flat(14_000, 1200, 70));
    IntStream.range(0, 20)
        .forEach(i -> scene.paste(person(i + 1), 100 + 690 * i, 300 + 20 * i, 80));

    assertThat(finder.find(scene.image())).hasSize(20);
  }

  @Test
  void threadsGetTheSameFaces() {
    Image group = Image.read(TestData.path("groups/2007_007763.jpg"));
    List<Face> alone = finder.find(group);

    assertThat(alone).isNotEmpty();
    assertThat(Parallel.map(Collections.nCopies(8, group), finder::find)).containsOnly(alone);
  }
}
