package dev.facespace.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.Parallel;
import dev.facespace.data.Pictures;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default finder on public data. Prints the figures of docs/detection.md. */
class DetectionAccuracyTest {
  private final FaceFinder finder = BlazeFace.standard();

  @ParameterizedTest
  @CsvSource({"scenes,230,6", "groups,43,2"})
  void findsTheBoxedFaces(String set, int leastFound, int mostFalse) throws IOException {
    List<String> rows = Files.readAllLines(TestData.path(set + "/faces.csv"));
    List<Path> files = Pictures.find(TestData.path(set));
    List<List<Face>> faces = Parallel.map(files, file -> finder.find(Image.read(file)));
    int found = 0;
    int wrong = 0;
    for (int i = 0; i < files.size(); i++) {
      List<Box> unclaimed = boxes(rows, files.get(i));
      for (Face face : faces.get(i)) {
        Optional<Box> truth = unclaimed.stream().filter(box -> shows(face, box)).findFirst();
        truth.ifPresent(unclaimed::remove);
        found += truth.isPresent() ? 1 : 0;
        wrong += truth.isPresent() ? 0 : 1;
      }
    }

    System.out.printf("%s: %d of %d found, %d false%n", set, found, rows.size() - 1, wrong);
    assertThat(found).isGreaterThanOrEqualTo(leastFound);
    assertThat(wrong).isLessThanOrEqualTo(mostFalse);
  }

  @Test
  void findsAlmostNothingWhereThereIsNoFace() {
    List<Integer> counts =
        Parallel.map(
            Pictures.find(TestData.path("nonfaces")), file -> finder.find(Image.read(file)).size());
    int boxes = counts.stream().mapToInt(count -> count).sum();

    System.out.printf("nonfaces: %d false in %d pictures%n", boxes, counts.size());
    assertThat(boxes).isLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"orl,1", "yale,1", "lfw,0.998"})
  void findsThePortraitsSubject(String set, double leastShare) {
    List<Path> files = Pictures.find(TestData.path(set));
    long found = Parallel.map(files, this::findsSubject).stream().filter(hit -> hit).count();

    System.out.printf("%s: the subject in %d of %d%n", set, found, files.size());
    assertThat((double) found / files.size()).isGreaterThanOrEqualTo(leastShare);
  }

  private boolean findsSubject(Path file) {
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

  /** Rows are file, left, top, right, bottom. */
  private static List<Box> boxes(List<String> rows, Path file) {
    List<Box> boxes = new ArrayList<>();
    for (String row : rows) {
      if (row.startsWith(file.getFileName() + ",")) {
        double[] at = Arrays.stream(row.split(",")).skip(1).mapToDouble(Double::valueOf).toArray();
        boxes.add(new Box(at[0], at[1], at[2] - at[0], at[3] - at[1]));
      }
    }
    return boxes;
  }
}
