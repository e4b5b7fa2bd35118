package dev.facespace.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.data.Pictures;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both finders on public data. Prints the figures of docs/detection.md. */
class DetectionAccuracyTest {
  private record Truth(Box box, boolean counts) {}

  private record Tally(int found, int boxed, int wrong) {}

  private static Detector named(String name) {
    return name.equals("yunet") ? YuNet.standard() : BlazeFace.standard();
  }

  @ParameterizedTest
  @CsvSource({
    "yunet,scenes,0.94,6",
    "yunet,groups,1,2",
    "yunet,wider,0.92,35",
    "blazeface,scenes,0.884,6",
    "blazeface,groups,1,2"
  })
  void findsTheBoxedFaces(String finder, String set, double leastShare, int mostFalse)
      throws IOException {
    Tally tally = tally(named(finder), set, 0, 1);

    System.out.printf("%s, %s: %s%n", finder, set, tally);
    assertThat((double) tally.found / tally.boxed).isGreaterThanOrEqualTo(leastShare);
    assertThat(tally.wrong).isLessThanOrEqualTo(mostFalse);
  }

  @Test
  void findsNearlyAsManyInPhotosThatLieOnTheirSide() throws IOException {
    Tally upright = tally(YuNet.standard(), "wider", 0, 3);
    Tally turned = tally(YuNet.standard(), "wider", 1, 3);

    System.out.printf("yunet, a third of wider: upright %s, on its side %s%n", upright, turned);
    assertThat((double) turned.found / upright.found).isGreaterThanOrEqualTo(0.9);
  }

  private static Tally tally(Detector finder, String set, int quarters, int every)
      throws IOException {
    List<String> rows = Files.readAllLines(TestData.path(set + "/faces.csv"));
    List<Path> all = Pictures.find(TestData.path(set));
    List<Path> files =
        IntStream.range(0, all.size()).filter(i -> i % every == 0).mapToObj(all::get).toList();
    List<List<Face>> faces =
        Parallel.map(
            files,
            file -> {
              Image photo = Image.read(file);
              return finder.find(photo.turned(quarters)).stream()
                  .map(face -> face.moved(photo.turning(quarters).inverse()))
                  .toList();
            });
    int found = 0;
    int boxed = 0;
    int wrong = 0;
    for (int i = 0; i < files.size(); i++) {
      List<Truth> unclaimed = boxes(rows, files.get(i));
      boxed += (int) unclaimed.stream().filter(Truth::counts).count();
      for (Face face : faces.get(i)) {
        Optional<Truth> truth = unclaimed.stream().filter(one -> shows(face, one.box)).findFirst();
        truth.ifPresent(unclaimed::remove);
        found += truth.filter(Truth::counts).isPresent() ? 1 : 0;
        wrong += truth.isPresent() ? 0 : 1;
      }
    }
    return new Tally(found, boxed, wrong);
  }

  @ParameterizedTest
  @ValueSource(strings = {"yunet", "blazeface"})
  void findsAlmostNothingWhereThereIsNoFace(String name) {
    Detector finder = named(name);
    List<Integer> counts =
        Parallel.map(
            Pictures.find(TestData.path("nonfaces")), file -> finder.find(Image.read(file)).size());
    int boxes = counts.stream().mapToInt(count -> count).sum();

    System.out.printf("%s, nonfaces: %d false in %d pictures%n", name, boxes, counts.size());
    assertThat(boxes).isLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "yunet,orl,1",
    "yunet,yale,1",
    "yunet,lfw,0.998",
    "blazeface,orl,1",
    "blazeface,yale,1",
    "blazeface,lfw,0.998"
  })
  void findsThePortraitsSubject(String finder, String set, double leastShare) {
    List<Path> files = Pictures.find(TestData.path(set));
    long found =
        Parallel.map(files, file -> findsSubject(named(finder), file)).stream()
            .filter(hit -> hit)
            .count();

    System.out.printf("%s, %s: the subject in %d of %d%n", finder, set, found, files.size());
    assertThat((double) found / files.size()).isGreaterThanOrEqualTo(leastShare);
  }

  private static boolean findsSubject(Detector finder, Path file) {
    Image image = Image.read(file);
    Box middle = Box.of(image.size()).scaled(0.5);
    return finder.find(image).stream()
        .map(Face::box)
        .anyMatch(box -> middle.contains(box.center()) && box.width() > image.width() / 4.0);
  }

  private static boolean shows(Face face, Box truth) {
    double ratio = face.box().width() / truth.width();
    return truth.contains(face.box().center()) && ratio >= 0.4 && ratio <= 2;
  }

  /**
   * Rows are file, left, top, right, bottom. WIDER's have a width and a height, and marks of which
   * the last is "invalid".
   */
  private static List<Truth> boxes(List<String> rows, Path file) {
    List<Truth> boxes = new ArrayList<>();
    for (String row : rows) {
      if (row.startsWith(file.getFileName() + ",")) {
        double[] at = Arrays.stream(row.split(",")).skip(1).mapToDouble(Double::valueOf).toArray();
        boxes.add(
            at.length == 4
                ? new Truth(new Box(at[0], at[1], at[2] - at[0], at[3] - at[1]), true)
                : new Truth(new Box(at[0], at[1], at[2], at[3]), at[2] >= 40 && at[7] == 0));
      }
    }
    return boxes;
  }
}
