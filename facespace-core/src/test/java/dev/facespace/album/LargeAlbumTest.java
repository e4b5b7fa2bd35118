package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.Progress;
import dev.facespace.detect.Face;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Box;
import dev.facespace.image.Size;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.internal.store.AlbumFiles.DiskFile;
import dev.facespace.internal.store.AlbumFiles.ReadFile;
import dev.facespace.internal.store.Photos.FoundFaces;
import dev.facespace.linalg.Matrix;
import dev.facespace.testing.TestData;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An album of made-up signatures that is too large to be searched exactly, or grouped afresh. */
class LargeAlbumTest {
  private static final int PEOPLE = 2100;

  @TempDir Path root;
  private final Random random = new Random(1);

  /** Each photo lies in a folder that has its person's number. */
  private void add(Gallery gallery, IntStream people) {
    gallery.store().write(tables -> people.forEach(person -> tables.files().add(photo(person))));
  }

  private ReadFile photo(int person) {
    SplittableRandom own = new SplittableRandom(person);
    float[] signature = new float[128];
    for (int j = 0; j < signature.length; j++) {
      signature[j] = (float) (own.nextGaussian() + 0.1 * random.nextGaussian());
    }
    byte[] hash = new byte[PerceptualHash.BYTES];
    random.nextBytes(hash);
    String name = person + "/" + random.nextLong();
    Face face = new Face(new Box(0, 0, 100, 100), 1, List.of());
    Matrix row = Matrix.of(new float[][] {signature}).withUnitRows();
    FoundFaces picture =
        new FoundFaces(PerceptualHash.fromBytes(hash), new Size(100, 100), List.of(face), row);
    return new ReadFile(new DiskFile(root.resolve(name), root, 0, 0), name, 0, picture);
  }

  private List<Sighting> facesOf(Album album, int person) {
    album.regroup(Progress.NONE);
    return album.faces().stream()
        .filter(face -> face.file().startsWith(root.resolve("" + person)))
        .toList();
  }

  private static Set<OptionalInt> groups(List<Sighting> faces) {
    return faces.stream().map(Sighting::group).collect(Collectors.toSet());
  }

  @Test
  void everybodyGetsAGroupWhichNewFacesJoinAndCorrectedOnesLeave() {
    TestData.networks();
    try (Gallery gallery = Gallery.open(root.resolve("album.faces"))) {
      Album album = Album.in(gallery);
      add(
          gallery,
          IntStream.concat(IntStream.of(-1), IntStream.range(0, 5 * PEOPLE).map(i -> i % PEOPLE)));
      List<Sighting> first = facesOf(album, 0);
      assertThat(album.groups())
          .hasSize(PEOPLE)
          .allMatch(
              group ->
                  group.size() == 5
                      && group.faces().stream()
                              .map(face -> face.file().getParent())
                              .distinct()
                              .count()
                          == 1);

      add(gallery, IntStream.of(0, -1, -2, -2));
      album.reject(List.of(first.get(0).id()));
      List<Sighting> rest =
          facesOf(album, 0).stream().filter(face -> face.id() != first.get(0).id()).toList();
      assertThat(rest).hasSize(5);
      assertThat(groups(rest)).isEqualTo(groups(first));
      assertThat(album.alone()).extracting(Sighting::id).containsExactly(first.get(0).id());
      assertThat(album.groups()).hasSize(PEOPLE + 2);

      gallery.undo();
      assertThat(groups(facesOf(album, 0))).isEqualTo(groups(first));
    }
  }
}
