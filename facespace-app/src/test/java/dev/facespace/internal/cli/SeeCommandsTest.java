package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.image.Image;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeeCommandsTest {
  @TempDir static Path folder;
  private static Path gallery;
  private static Path face;

  @BeforeAll
  static void enrol() throws IOException {
    Path known = Heads.write(folder.resolve("known"), 3, 3);
    gallery = folder.resolve("people.faces");
    face = known.resolve("p1/0.png");
    Run.of("enroll", gallery, known, "--aligned", "--recipe", "eigenfaces", "--components", 4);
  }

  @Test
  void projectWritesTheSameWeightsInEveryForm() throws IOException {
    Path csv = folder.resolve("weights.csv");
    Path npy = folder.resolve("weights.npy");
    JsonNode line = Run.of("project", gallery, face, "--format", "json").lines().get(0);
    assertThat(line.get("weights")).hasSize(4);
    assertThat(Run.of("project", gallery, face, "-o", csv).status()).isZero();
    assertThat(Files.readString(csv))
        .isEqualTo(Run.of("project", gallery, face, "--format", "csv").out());
    assertThat(Run.of("project", gallery, face, folder.resolve("absent.png"), "-o", npy).status())
        .isEqualTo(1);
    byte[] array = Files.readAllBytes(npy);
    assertThat(ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN).getFloat(array.length - 4))
        .isEqualTo(line.at("/weights/3").floatValue());
  }

  @Test
  void reconstructRebuildsAnEnrolledFaceFromAllComponents() throws IOException {
    List<JsonNode> lines =
        Run.of(
                "reconstruct",
                gallery,
                face,
                "--components",
                "2,8",
                "-o",
                folder.resolve("rebuilt"),
                "--format",
                "json")
            .lines();
    assertThat(lines.get(0).get("pixelError").asDouble()).isGreaterThan(1);
    assertThat(lines.get(1).get("nearest").asText()).isEqualTo("p1");
    assertThat(Image.read(Path.of(lines.get(1).get("rebuilt").asText())).pixels())
        .isEqualTo(Image.read(face).toGrey().pixels());
    assertThat(Path.of(lines.get(1).get("explained").asText())).exists();
  }

  @Test
  void reconstructCompressesAPictureByItsPatches() throws IOException {
    Path small = folder.resolve("small.png");
    JsonNode line =
        Run.of("reconstruct", "--patches", 12, face, "-o", small, "--format", "json")
            .lines()
            .get(0);
    assertThat(line.get("components").asInt()).isEqualTo(6);
    assertThat(Image.read(small).size()).isEqualTo(Image.read(face).size());
    assertThat(folder.resolve("small-explained.png")).exists();
  }

  @Test
  void morphAnimatesThereAndBack() throws IOException {
    Path gif = folder.resolve("morph.gif");
    assertThat(Run.of("morph", gallery, face, "--label", "p2", "--steps", 5, "-o", gif).status())
        .isZero();
    ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
    try (ImageInputStream in = ImageIO.createImageInputStream(gif.toFile())) {
      reader.setInput(in);
      assertThat(reader.getNumImages(true)).isEqualTo(8);
      assertThat(Image.of(reader.read(0)).toGrey().pixels())
          .isEqualTo(Sheets.viewable(Image.read(face).toGrey()).pixels());
      assertThat(Image.of(reader.read(1)).pixels())
          .isEqualTo(Image.of(reader.read(7)).pixels())
          .isNotEqualTo(Image.of(reader.read(4)).pixels());
    }
    assertThat(Run.of("morph", gallery, face, "--eigenface", 9, "-o", gif).err())
        .contains("these faces give 8");
    assertThat(Run.of("morph", gallery, face, "-o", gif).err()).contains("Give one of");
  }

  @Test
  void anOutputReplacesItsOwnKindAndNothingElse() throws IOException {
    Path list = Files.writeString(folder.resolve("list.csv"), "file,name\nknown/p1/0.png,p1\n");
    Map<List<Object>, Path> commands =
        Map.of(
            List.of("report", gallery), gallery,
            List.of("project", gallery, face), list,
            List.of("reconstruct", gallery, face), face,
            List.of("morph", gallery, face, "--toward", face), face);
    for (Map.Entry<List<Object>, Path> command : commands.entrySet()) {
      Function<Path, Run> into =
          file -> Run.of(Stream.concat(command.getKey().stream(), Stream.of("-o", file)).toArray());
      Path precious = command.getValue();
      byte[] before = Files.readAllBytes(precious);
      assertThat(into.apply(precious).err()).contains("left as it is");
      assertThat(precious).hasBinaryContent(before);
      Path own = folder.resolve(command.getKey().get(0) + "-" + precious.getFileName());
      assertThat(List.of(into.apply(own), into.apply(own))).allMatch(run -> run.status() == 0);
    }
  }

  @Test
  void aSpreadsheetsTableGoesThroughTrainInfoProjectAndReport() throws IOException {
    String rows = "x;y;kind\n-1,5;0;a\n-2,5;1;a\n\n1,5;1;b\n2,5;0;b\n";
    Path table = Files.writeString(folder.resolve("table.csv"), "Trial of May;;\n" + rows);
    Path model = folder.resolve("table.model");
    assertThat(Run.of("train", table, "--components", 3, "-o", model).err())
        .contains("gives only 2");
    JsonNode info = Run.of("info", model, "--format", "json").lines().get(0);
    assertThat(info.get("totalVariance").asDouble()).isCloseTo(4.25 + 0.25, within(1e-6));
    assertThat(info.get("columns").toString()).isEqualTo("[\"x\",\"y\"]");
    assertThat(Run.of("project", model, table, "--format", "csv").out().lines())
        .hasSize(5)
        .startsWith("row,label,distance,mahalanobis,logDensity,w1,w2");
    for (Path subject : List.of(model, table)) {
      Run run = Run.of("report", subject, "-o", folder.resolve("table.html"), "--format", "json");
      assertThat(run.lines().get(0).get("figures").toString()).contains("planes", "loadings");
    }
    Files.writeString(table, rows.replace("2,5;0", "2,5;"));
    assertThat(Run.of("train", table, "-o", model).err()).contains("row 6, column 2 (y)");
    assertThat(Run.of("project", gallery, table).err()).contains("a model of a table");
  }
}
