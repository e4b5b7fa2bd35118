package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.testing.TestData;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Face tags in real photos, with ExifTool as the other program. */
class ExifToolTest {
  private static final String MARIE = "Marie Curie";
  private static final String PIERRE = "Pierre Curie";

  /** For each EXIF orientation, where a point of the upright picture is stored, in fractions. */
  private static final List<Affine> STORING =
      List.of(
          new Affine(1, 0, 0, 0, 1, 0),
          new Affine(-1, 0, 1, 0, 1, 0),
          new Affine(-1, 0, 1, 0, -1, 1),
          new Affine(1, 0, 0, 0, -1, 1),
          new Affine(0, 1, 0, 1, 0, 0),
          new Affine(0, 1, 0, -1, 0, 1),
          new Affine(0, -1, 1, -1, 0, 1),
          new Affine(0, -1, 1, 1, 0, 0));

  /** The middles of the regions that digiKam wrote. */
  private static final Map<String, Point> PLACES =
      Map.of(MARIE, new Point(0.368, 0.308), PIERRE, new Point(0.688, 0.239));

  @TempDir Path root;

  private static String exiftool(Object... words) throws IOException {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "exiftool"))),
        "Install ExifTool to run this test.");
    List<String> command =
        Stream.concat(Stream.of("exiftool", "-q", "-m"), Stream.of(words).map(Object::toString))
            .toList();
    return new String(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .start()
            .getInputStream()
            .readAllBytes(),
        StandardCharsets.UTF_8);
  }

  private List<JsonNode> cluster(Path photos, String gallery) throws IOException {
    Run run = Run.of("cluster", photos, "--gallery", root.resolve(gallery), "--format", "json");
    assertThat(run.status()).as(run.err()).isZero();
    return run.lines();
  }

  private static String whoStandsAt(JsonNode face) {
    return face.at("/box/x").asInt() < 420 ? MARIE : PIERRE;
  }

  private static void assertTagged(List<JsonNode> faces, int count) {
    assertThat(faces)
        .hasSize(count)
        .allSatisfy(
            face -> {
              assertThat(face.get("name").asText())
                  .as(face.toString())
                  .isEqualTo(whoStandsAt(face));
              assertThat(face.get("confirmed").asBoolean()).isTrue();
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"portrait.jpg", "portrait-orientation-6.jpg"})
  void aPhotoManagersTagsNameTheRightFaces(String name) throws IOException {
    Path photo =
        Files.write(
            Files.createDirectory(root.resolve("photos")).resolve(name),
            Files.readAllBytes(TestData.path("tags/" + name)));
    assertTagged(cluster(root.resolve("photos"), "mwg.faces"), 2);

    Path enrolled = root.resolve("enrolled.faces");
    assertThat(Run.of("enroll", enrolled, photo).out()).contains("2 faces of 2 people");
    assertThat(Run.of("identify", enrolled, photo, "--format", "json").lines())
        .hasSize(2)
        .allSatisfy(face -> assertThat(face.get("name").asText()).isEqualTo(whoStandsAt(face)));

    assertThat(
            exiftool(
                "-overwrite_original",
                "-XMP-mwg-rs:all=",
                "-DateTimeOriginal=1904:06:01 23:30:00",
                "-OffsetTimeOriginal=-08:00",
                photo))
        .isEmpty();
    assertTagged(cluster(root.resolve("photos"), "microsoft.faces"), 2);
    Path gallery = root.resolve("microsoft.faces");
    assertThat(
            Run.of(
                    "find",
                    gallery,
                    MARIE,
                    PIERRE,
                    "--from",
                    "1904",
                    "--to",
                    "1904-06-01",
                    "--format",
                    "json")
                .lines())
        .extracting(face -> face.get("taken").asText())
        .containsExactly("1904-06-01T23:30:00", "1904-06-01T23:30:00");
    assertThat(Run.of("find", gallery, MARIE, "--from", "1904-07").out()).isEmpty();
  }

  @Test
  void whatIsWrittenIsReadBackUnderEveryOrientation() throws IOException {
    Image upright = Image.read(TestData.path("tags/portrait.jpg"));
    Path photos = Files.createDirectory(root.resolve("photos"));
    for (int i = 0; i < STORING.size(); i++) {
      Size size = i < 4 ? upright.size() : new Size(700, 840);
      Affine storing =
          Affine.scaling(1.0 / 840, 1.0 / 700)
              .then(STORING.get(i))
              .then(Affine.scaling(size.width(), size.height()));
      upright.warp(storing, size).write(photos.resolve((i + 1) + ".jpg"));
    }
    assertThat(exiftool("-overwrite_original", "-Orientation#<${FileName;s/\\..*//}", photos))
        .isEmpty();
    Path gallery = root.resolve("first.faces");
    Map<Long, String> names = new HashMap<>();
    cluster(photos, "first.faces")
        .forEach(face -> names.put(face.get("face").asLong(), whoStandsAt(face)));
    names.forEach((face, name) -> Run.of("album", "name", gallery, "--face", face, name));
    assertThat(Run.of("album", "tag", gallery).out().lines()).hasSize(8);

    JsonNode sidecars =
        new ObjectMapper().readTree(exiftool("-json", "-struct", "-ext", "xmp", photos));
    assertThat(sidecars).hasSize(8);
    for (JsonNode sidecar : sidecars) {
      int orientation = sidecar.get("FileName").asText().charAt(0) - '0';
      assertThat(sidecar.has("Warning")).isFalse();
      assertThat(sidecar.get("Subject"))
          .extracting(JsonNode::asText)
          .containsExactlyInAnyOrder(MARIE, PIERRE);
      assertThat(sidecar.at("/RegionInfo/AppliedToDimensions/W").asInt())
          .isEqualTo(orientation <= 4 ? 840 : 700);
      assertThat(sidecar.at("/RegionInfo/RegionList"))
          .hasSize(2)
          .allSatisfy(
              region -> {
                Point expected =
                    STORING
                        .get(orientation - 1)
                        .apply(Objects.requireNonNull(PLACES.get(region.get("Name").asText())));
                assertThat(
                        new Point(region.at("/Area/X").asDouble(), region.at("/Area/Y").asDouble())
                            .distanceTo(expected))
                    .isLessThan(0.03);
                assertThat(region.at("/Area/W").asDouble() < region.at("/Area/H").asDouble())
                    .isEqualTo(orientation <= 4);
              });
    }

    // Each by itself, since copies of a photo would share their names.
    for (int i = 1; i <= STORING.size(); i++) {
      Path alone = Files.createDirectory(root.resolve("alone" + i));
      for (String name : List.of(i + ".jpg", i + ".jpg.xmp")) {
        Files.copy(photos.resolve(name), alone.resolve(name));
      }
      assertTagged(cluster(alone, i + ".faces"), 2);
    }
  }
}
