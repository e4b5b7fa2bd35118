package dev.facespace.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.subspace.Pca;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaceMapTest {
  private static final SyntheticHeads HEADS = SyntheticHeads.of(3);

  private final FaceMap heads =
      trainedOn(IntStream.range(0, 30).mapToObj(i -> HEADS.picture(i, 0)).toList());

  private static FaceMap trainedOn(List<Image> pictures) {
    float[][] rows = pictures.stream().map(p -> Plane.of(p).values()).toArray(float[][]::new);
    return FaceMap.of(Pca.keepingVariance(0.9).fit(rows), pictures.get(0).size());
  }

  @Test
  void theMapIsDarkestWhereTheFaceIsAndWhiteWhereItIsFlat() {
    Scene scene = new Scene(Scene.flat(240, 160, 0));
    Box place = scene.paste(HEADS.picture(4, 0), 150, 40, 50);

    Image map = heads.map(scene.image());

    assertThat(map.size()).isEqualTo(new Size(240, 160));
    float[] values = Plane.of(map).values();
    int darkest =
        IntStream.range(0, values.length)
            .boxed()
            .min(Comparator.comparingDouble(i -> values[i]))
            .orElseThrow();
    int row = darkest / 240;
    assertThat(new Point(darkest % 240, row).distanceTo(place.center())).isLessThan(5);
    assertThat(values[80 * 240 + 30]).isEqualTo(255);
  }

  @Test
  void flatDarkAndTinyPicturesHoldNothing() {
    FaceMap lenient = heads.withLimit(0.99);
    for (int level : new int[] {0, 128, 255}) {
      assertThat(lenient.find(Scene.flat(120, 90, level))).isEmpty();
    }
    assertThat(lenient.find(Scene.flat(8, 8, 9))).isEmpty();
    assertThat(lenient.map(Scene.flat(2, 1, 9)).pixels()).containsExactly(255, 255);
  }

  @Test
  void oneTrainingPictureFindsItself() {
    Image only = HEADS.picture(0, 0);

    assertThat(trainedOn(List.of(only, only)).find(only))
        .singleElement()
        .matches(face -> face.box().overlap(Box.of(only.size())) > 0.9 && face.confidence() > 0.9);
  }

  @Test
  void refusesWhatItCannotSearch() {
    Image blank = Scene.flat(20, 20, 7);
    assertThatThrownBy(() -> trainedOn(List.of(blank, blank)))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining("blank");
    assertThatThrownBy(() -> heads.withMinFace(10).find(Scene.flat(3000, 2000, 0)))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContaining("Seek faces of");
    assertThatIllegalArgumentException().isThrownBy(() -> heads.withLimit(Double.NaN));
  }

  @Test
  void findsPeopleThatItWasNotTrainedOn() {
    List<Image> all = Pictures.find(TestData.path("orl")).stream().map(Image::read).toList();
    List<Image> others = IntStream.range(28, 40).mapToObj(i -> all.get(10 * i + 7)).toList();

    assertThat(bestFindsInScenes(trainedOn(all.subList(0, 280)), others))
        .isGreaterThanOrEqualTo(10);
  }

  @Test
  void findsAnObjectFromNewAngles() {
    List<Labelled> coil = Source.read(TestData.path("coil20"));
    List<Image> views = coil.subList(36, 72).stream().map(l -> Image.read(l.file())).toList();
    FaceMap map = trainedOn(IntStream.range(0, 18).mapToObj(i -> views.get(2 * i)).toList());
    List<Image> others = IntStream.range(0, 12).mapToObj(i -> views.get(2 * i + 1)).toList();

    assertThat(bestFindsInScenes(map, others)).isGreaterThanOrEqualTo(11);
  }

  /** Pastes each picture into a scene of its own, and counts those that are the best find there. */
  private static int bestFindsInScenes(FaceMap map, List<Image> pictures) {
    List<Path> backgrounds = Pictures.find(TestData.path("nonfaces"));
    int right = 0;
    for (int i = 0; i < pictures.size(); i++) {
      Scene scene = new Scene(Image.read(backgrounds.get(40 + i)).resize(new Size(240, 180)));
      Box place = scene.paste(pictures.get(i), 10 + 11 * i, 70 - 4 * i, 40 + 4 * i);
      boolean found =
          map.find(scene.image()).stream()
              .max(Comparator.comparingDouble(Face::confidence))
              .filter(best -> best.box().overlap(place) > 0.5)
              .isPresent();
      right += found ? 1 : 0;
    }
    System.out.printf("face map: %d of %d%n", right, pictures.size());
    return right;
  }
}
