package dev.facespace.internal.web;

import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.SECOND;
import static dev.facespace.internal.web.Photos.THIRD;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.recipe.Recipe;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiDocsTest {
  @TempDir Path folder;

  @Test
  void theOpenApiDocumentListsExactlyTheRoutes() throws Exception {
    try (Served served = Served.forDrawings(folder)) {
      JsonNode document = served.client.get("openapi.json").json();
      List<String> described = new ArrayList<>();
      document
          .get("paths")
          .forEachEntry(
              (path, methods) ->
                  methods.forEachEntry(
                      (method, unused) ->
                          described.add(method.toUpperCase(Locale.ROOT) + " " + path)));

      assertThat(served.server.routes())
          .filteredOn(route -> route.path().startsWith("/api/"))
          .extracting(route -> route.method() + " " + route.path())
          .containsExactlyInAnyOrderElementsOf(described);
      assertThat(document.findValuesAsText("$ref"))
          .isNotEmpty()
          .noneMatch(reference -> document.at(reference.substring(1)).isMissingNode());
      assertThat(document.findValuesAsText("operationId")).doesNotHaveDuplicates();
    }
  }

  @Test
  void theCurlExamplesRun() throws Exception {
    Photos.save(Photos.of(FIRST, 0), folder.resolve("ada.jpg"));
    Photos.save(Photos.of(SECOND, 0), folder.resolve("grace.jpg"));
    Photos.save(
        Photos.pair(Photos.of(FIRST, 1), Photos.of(SECOND, 1)), folder.resolve("party.jpg"));
    Photos.clip(Photos.of(FIRST, 0), folder.resolve("clip.mp4"));
    Path album = Photos.album(folder.resolve("album"), THIRD);
    String examples =
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/api.md")))
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining());

    try (Served served = new Served(folder, Recipe.auto(), Optional.of(album))) {
      String script =
          "curl() { command curl -sS --fail --noproxy '*' \"$@\"; }\n"
              + examples.replace("127.0.0.1:8350", served.client.address().getAuthority());
      assertThat(script).doesNotContain(":8350/");
      ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
      shell.environment().put("FACESPACE_TOKEN", served.client.token());
      Process run = shell.redirectErrorStream(true).start();
      String output = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

      assertThat(run.waitFor()).as(output).isZero();
      assertThat(served.client.names()).containsExactly("Ada Lovelace", "Emmy", "Grace Hopper");
      assertThat(folder.resolve("visits.csv")).content().contains("Ada Lovelace,Main corridor");
      assertThat(folder.resolve("report.html")).content().contains("Grace Hopper");
    }
  }
}
