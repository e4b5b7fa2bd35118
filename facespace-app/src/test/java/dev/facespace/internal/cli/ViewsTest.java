package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Galleries with a space for each view, and expressions beside names. */
class ViewsTest {
  @TempDir Path folder;

  private Path list(String name, String header, Stream<String> rows) throws IOException {
    return Files.write(folder.resolve(name), Stream.concat(Stream.of(header), rows).toList());
  }

  /** The second view is upside down, which no change of light comes near. */
  private Path head(int person, int shot, String view) {
    Image picture = Heads.picture(person, shot);
    Affine turn = new Affine(1, 0, 0, 0, -1, picture.height());
    Path file = folder.resolve(person + "-" + shot + "-" + view + ".png");
    (view.equals("upright") ? picture : picture.warp(turn, picture.size())).write(file);
    return file;
  }

  @Test
  void aGalleryPicksTheViewAndNamesTheFaceWithinIt() throws IOException {
    List<String> views = List.of("upright", "turned");
    Path list =
        list(
            "views.csv",
            "file,name,view",
            views.stream()
                .flatMap(
                    view ->
                        IntStream.range(0, 24)
                            .mapToObj(i -> head(i % 3, i / 3, view) + ",p" + i % 3 + "," + view)));
    Path gallery = folder.resolve("views.faces");
    Run.of("enroll", gallery, list, "--aligned", "--recipe", "fisherfaces");
    for (String view : views) {
      for (int person = 0; person < 3; person++) {
        JsonNode line =
            Run.of("identify", gallery, head(person, 9, view), "--format", "json").lines().get(0);
        assertThat(line.get("view").asText()).isEqualTo(view);
        assertThat(line.at("/candidates/0/name").asText()).isEqualTo("p" + person);
        assertThat(line.get("nearest").asText()).endsWith(view + ".png");
      }
    }
    assertThat(Run.of("report", gallery, "-o", folder.resolve("r.html"), "--format", "json").out())
        .contains("\"views\"");
    assertThat(Run.of("project", gallery, head(0, 0, "upright")).err())
        .contains("for each label or view");
  }

  @Test
  void identifyAddsTheExpressionOfAPersonWhomItsGalleryHasNotSeen() throws IOException {
    Path yale = TestData.path("yale");
    Path moods =
        list(
            "moods.csv",
            "file,name",
            IntStream.rangeClosed(2, 9)
                .boxed()
                .flatMap(
                    person ->
                        Stream.of("happy", "sleepy")
                            .map(
                                mood ->
                                    yale.resolve("subject0" + person + "." + mood) + "," + mood)));
    Path expressions = folder.resolve("moods.faces");
    assertThat(Run.of("enroll", expressions, moods, "--recipe", "expressions").status()).isZero();
    Path people =
        list(
            "people.csv",
            "file,name",
            Stream.of(
                yale.resolve("subject01.normal") + ",one",
                yale.resolve("subject02.normal") + ",two"));
    List<JsonNode> lines =
        Run.of(
                "identify",
                people,
                yale.resolve("subject01.happy"),
                yale.resolve("subject01.sleepy"),
                "--expressions",
                expressions,
                "--format",
                "json")
            .lines();
    assertThat(lines)
        .extracting(line -> line.get("expression").asText())
        .containsExactly("happy", "sleepy");
    assertThat(lines).extracting(line -> line.get("name").asText()).containsOnly("one");
  }
}
