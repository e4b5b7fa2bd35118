package dev.facespace.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.detect.Framing;
import dev.facespace.detect.Landmarks;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.match.Distance;
import dev.facespace.testing.TestData;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResNetTest {
  private final Embedding resNet = Embedding.resNet();

  @BeforeEach
  void needsTheNetworks() {
    TestData.networks();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 128, 255})
  void aTinyFlatPictureGivesAUnitVector(int level) {
    float[] values = resNet.extract(Image.grey(1, 1, new byte[] {(byte) level}));

    assertThat(Distance.EUCLIDEAN.between(values, new float[128])).isCloseTo(1, within(1e-5));
  }

  @Test
  void aFaceAndItsMirrorImageGiveTheSameValuesOnAnyThread() {
    Image face = SyntheticHeads.of(1).picture(0, 0).resize(Framing.EMBEDDING.size());
    float[] values = resNet.extract(face);

    assertThat(Parallel.map(Collections.nCopies(8, face.mirrored()), resNet::extract))
        .allSatisfy(other -> assertThat(other).containsExactly(values));
  }

  /** Of the large test set, every third picture is taken. */
  @ParameterizedTest
  @CsvSource({"orl-1,1,0.997", "yaleb-light,3,0.99"})
  void recognisesCropsByTheirNearestNeighbour(String split, int every, double leastShare) {
    List<Labelled> known = Source.read(TestData.path("splits/" + split + "-train.csv"));
    List<Labelled> all = Source.read(TestData.path("splits/" + split + "-test.csv"));
    List<Labelled> probes =
        IntStream.range(0, all.size() / every).mapToObj(i -> all.get(i * every)).toList();
    List<float[]> gallery = Parallel.map(known, this::embed);

    List<Boolean> right =
        Parallel.map(probes, p -> known.get(nearest(gallery, embed(p))).name().equals(p.name()));

    assertThat((double) Collections.frequency(right, true) / probes.size())
        .isGreaterThanOrEqualTo(leastShare);
  }

  private float[] embed(Labelled picture) {
    Image crop = Image.read(picture.file());
    return resNet.extract(Framing.EMBEDDING.crop(crop, Landmarks.inCrop(crop)));
  }

  private static int nearest(List<float[]> gallery, float[] probe) {
    return gallery.indexOf(
        Collections.min(
            gallery, Comparator.comparingDouble(row -> Distance.EUCLIDEAN.between(row, probe))));
  }
}
