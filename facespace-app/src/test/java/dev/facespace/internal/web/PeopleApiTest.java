package dev.facespace.internal.web;

import static dev.facespace.internal.web.Client.encode;
import static dev.facespace.internal.web.Served.head;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.internal.cli.Main;
import dev.facespace.recipe.Person;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeopleApiTest {
  @TempDir Path folder;
  private Served served;
  private Client client;

  @BeforeEach
  void start() {
    served = Served.forDrawings(folder);
    client = served.client;
  }

  @AfterEach
  void stop() {
    served.close();
  }

  private String command(String name, String... arguments) {
    StringWriter out = new StringWriter();
    Stream<String> words =
        Stream.concat(Stream.of(name, served.gallery.file().toString()), Stream.of(arguments));
    assertThat(Main.run(out, new StringWriter(), words.toArray(String[]::new))).isZero();
    return out.toString();
  }

  @Test
  void aBodyAndAFormGiveTheCommandLinesObjects() throws Exception {
    served.withHeads("Ada", "Grace", "Emmy");
    String file = Files.write(folder.resolve("probe.png"), head(1, 7)).toString();
    JsonNode line =
        Client.JSON.readTree(command("identify", file, "--top", "2", "--format", "json"));

    assertThat(client.post("identify?top=2&file=" + encode(file), head(1, 7)).json().get("faces"))
        .containsExactly(line);
    assertThat(
            client
                .post("identify", Client.FORM, Client.form(file, head(1, 7), "top", "2"))
                .json()
                .get("faces"))
        .containsExactly(line);
    assertThat(client.get("info").json())
        .isEqualTo(Client.JSON.readTree(command("info", "--format", "json")));
  }

  @Test
  void anEmptyGalleryBoxesAFaceAsUnknownAndThenLearnsIt() throws Exception {
    assertThat(client.post("identify", head(0, 0)).json().at("/faces/0/verdict").asText())
        .isEqualTo("unknown");
    client.get("space").isProblem(409, "Nobody is enrolled");
    client.post("videos", head(0, 0)).isProblem(409, "Nobody is enrolled");

    assertThat(client.post("enroll?name=Ada&face=0", head(0, 0)).json().get("added").asInt())
        .isOne();
    assertThat(client.post("enroll?name=Ada", head(0, 0)).json().get("repeated").asInt()).isOne();
    assertThat(client.post("identify", head(0, 0)).json().at("/faces/0/name").asText())
        .isEqualTo("Ada");
  }

  @Test
  void aChangeFromTheCommandLineShows() throws Exception {
    served.withHeads("Ada", "Grace");
    assertThat(client.get("space").json().get("faces")).hasSize(6);

    command("enroll", Files.write(folder.resolve("Emmy.png"), head(2, 0)).toString());
    command("forget", "Ada");

    assertThat(client.names()).containsExactly("Emmy", "Grace");
    assertThat(client.post("identify", head(2, 0)).json().at("/faces/0/name").asText())
        .isEqualTo("Emmy");
    assertThat(client.get("space").json().findValuesAsText("name")).containsOnly("Emmy", "Grace");
  }

  @Test
  void peopleAreRenamedMergedThinnedAndForgotten() throws Exception {
    served.withHeads("Ada", "Grace", "Emmy");
    client.post("rename", Map.of("name", "Ada", "to", " Grace ")).isProblem(409, "merge");
    client.post("rename", Map.of("name", "Ada", "to", "Mary")).isDone();
    client.post("merge", Map.of("name", "Emmy", "into", "Grace")).isDone();
    client.post("remove", Map.of("faces", List.of(4, 5))).isDone();
    client.post("remove", Map.of("faces", List.of(6, 99))).isProblem(404, "no such");
    String report = "reports/" + client.finish(client.post("reports", Map.of())).get("job");
    assertThat(client.get(report).text()).contains("Mary");
    client.post("forget", Map.of("name", "Mary")).isDone();
    client.get(report).isProblem(404, "no longer kept");

    assertThat(served.gallery.people()).containsExactly(new Person("Grace", 4));
    client.get("faces/1").isProblem(404, "no such");
    client.get("faces?name=Mary").isProblem(404, "no such");
  }

  @Test
  void anyNameStaysText() throws Exception {
    for (String name : List.of("..", "a/b?c=d&e#f %41+", "<b>'; DROP TABLE faces", "Zoë 李")) {
      client.post("enroll", Client.FORM, Client.form("Zoë.png", head(0, 0), "name", name)).json();
      JsonNode face = client.get("faces?name=" + encode(name)).json().at("/faces/0");
      assertThat(face.get("name").asText()).isEqualTo(name);
      assertThat(face.get("source").asText()).isEqualTo("Zoë.png");
      assertThat(client.get("portrait?name=" + encode(name)).picture().width()).isPositive();
      client.post("forget", Map.of("name", name)).isDone();
    }
  }

  @Test
  void badRequestsAreToldWhatIsWrong() throws Exception {
    byte[] picture = head(0, 0);
    client.post("identify", "hello".getBytes(UTF_8)).isProblem(415, "not a picture");
    client.post("identify", Arrays.copyOf(picture, 200)).isProblem(422, "cut off");
    client.post("identify?top=0", picture).isProblem(400, "at least 1");
    client.post("identify?top=many", picture).isProblem(400, "whole number");
    client.post("identify?falseAcceptRate=NaN", picture).isProblem(400, "at most 1");
    client.post("identify", Client.FORM, picture).isProblem(400, "form");
    client.post("identify", "multipart/form-data", picture).isProblem(400, "form");
    client.post("identify", Client.FORM, "--cut--\r\n".getBytes(UTF_8)).isProblem(400, "0 files");
    client.post("enroll", picture).isProblem(400, "'name' is missing");
    client.post("enroll?name=%20", picture).isProblem(422, "empty");
    client.post("enroll?name=Ada&face=1", picture).isProblem(422, "0 to 0");
    client.post("enroll?name=Ada&ask=me", picture).isProblem(400, "never");
    client.post("forget", "{\"name\":".getBytes(UTF_8)).isProblem(400, "not JSON");
    client.post("forget", Map.of("name", List.of("Ada"))).isProblem(400, "single value");
    client.get("photos?from=May").isProblem(400, "2019-07");
    client.get("photos?limit=-1").isProblem(400, "at least 0");
    client.get("photos?name=Ada").isProblem(404, "no such");
    client.get("album").isProblem(404, "--album");
    client.get("jobs/1").isProblem(404, "no such job");
    client.get("nothing").isProblem(404, "openapi.json");
    client.get("identify").isProblem(405, "openapi.json");
    assertThat(client.names()).isEmpty();
  }

  @Test
  void aFoldersPhotosAreNamedAsTheCommandLineNamesThem() throws Exception {
    String start = Base64.getEncoder().encodeToString(Arrays.copyOf(head(0, 0), 48));
    List<Map<String, String>> files = new ArrayList<>();
    Stream.of("Zoë/2020/a.jpg", "Zoë/notes.txt", "Zoë/._a.jpg", "Ada.jpg", "Ada (2).jpg")
        .forEach(path -> files.add(Map.of("path", path)));
    files.add(Map.of("path", "subject01.happy", "start", start));

    assertThat(client.post("names", Map.of("files", files)).json().get("photos"))
        .extracting(photo -> photo.get("path").asText() + " " + photo.get("name").asText())
        .containsExactly(
            "Zoë/2020/a.jpg Zoë", "Ada (2).jpg Ada", "Ada.jpg Ada", "subject01.happy subject01");
  }

  @Test
  void allComponentsRebuildAFaceAndNoneGiveTheMean() throws Exception {
    served.withHeads("Ada", "Grace", "Emmy");
    JsonNode space = client.get("space").json();
    assertThat(space.get("components").asInt()).isEqualTo(8);
    JsonNode face = space.at("/faces/4");
    String weights = face.get("pca").toString().replaceAll("[\\[\\]]", "");

    assertThat(drawn("weights=" + weights)).isEqualTo(drawn("face=" + face.get("face")));
    assertThat(drawn("components=8&face=" + face.get("face")))
        .isEqualTo(drawn("face=" + face.get("face")));
    assertThat(drawn("components=0&face=" + face.get("face")))
        .isEqualTo(drawn(""))
        .isNotEqualTo(drawn("weights=2"));
    client.get("space/picture?components=9").isProblem(400, "0 to 8");
    client.get("space/picture?weights=NaN").isProblem(400, "within");
    client.get("space/axes/8").isProblem(404, "8 axes");
  }

  private byte[] drawn(String query) throws Exception {
    return client.get("space/picture?" + query).picture().pixels();
  }

  @Test
  void aFaceMovesToAnotherNameAndTheLastChangeIsUndone() throws Exception {
    client.post("undo", Map.of()).isProblem(409, "nothing to undo");
    served.withHeads("Ada", "Grace");
    assertThat(client.post("enroll?name=Emmy", head(0, 0)).json().get("moved").asInt()).isOne();
    String earlier = client.get("state").json().get("change").asText();
    client.post("move", Map.of("faces", List.of(2, 3), "to", "Emmy"));
    assertThat(client.names()).containsExactly("Emmy", "Grace");
    client.post("undo", Map.of("change", earlier)).isProblem(409, "Another change");
    assertThat(client.post("undo", Map.of()).json().get("undone").asText()).contains("move");
    assertThat(client.names()).containsExactly("Ada", "Emmy", "Grace");
  }
}
