package dev.facespace.app.web;

import static dev.facespace.app.web.Photos.FIRST;
import static dev.facespace.app.web.Photos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.album.Album;
import dev.facespace.gallery.Sighting;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.TestData;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The requests that need real faces. */
class PhotosApiTest {
  @TempDir Path folder;

  @Test
  void ofSeveralFacesTheClearOneIsTakenAndOtherwiseTheCallerChooses() throws Exception {
    byte[] both = Photos.pair(Photos.of(FIRST, 0), Photos.of(SECOND, 0)).toPng();
    try (Served served = new Served(folder, Recipe.auto(), Optional.empty())) {
      Client client = served.client;
      assertThat(client.post("identify", Served.HEADS.nonFace(0).toPng()).json().get("faces"))
          .isEmpty();
      client.post("enroll?name=Ada", Served.HEADS.nonFace(0).toPng()).isProblem(422, "no face");
      JsonNode choices =
          client.post("enroll?name=Ada", both).isProblem(422, "2 faces").get("choices");
      assertThat(choices)
          .containsExactlyElementsOf(client.post("identify", both).json().findValues("box"));
      assertThat(client.post("enroll?name=Ada&ask=unclear", both).json().get("choices"))
          .isEqualTo(choices);
      assertThat(client.names()).isEmpty();

      assertThat(client.post("enroll?name=Mary&face=1", both).json().get("box"))
          .isEqualTo(choices.get(1));
      assertThat(client.post("enroll?name=Mary&ask=several", both).json().get("suggested").asInt())
          .isOne();
      assertThat(client.post("enroll?name=Mary", both).json().get("repeated").asInt()).isOne();
    }
  }

  @Test
  void theAlbumShowsOnlyTheFolderThatWasGiven() throws Exception {
    Path shown = Photos.album(folder.resolve("shown"), FIRST);
    Path other = Photos.album(folder.resolve("shown-not"), SECOND);
    Files.writeString(shown.resolve("broken.jpg"), "text");
    try (Served served = new Served(folder, Recipe.auto(), Optional.of(shown))) {
      Client client = served.client;
      Album album = Album.in(served.gallery);
      album.update(List.of(other), Intake.Listener.STRICT);
      Sighting hidden = album.faces().get(0);

      JsonNode job = client.finish(client.post("album/update", Map.of()));
      assertThat(job.get("read").asInt()).isEqualTo(4);
      assertThat(job.get("notes").toString()).contains("broken.jpg");
      assertThat(client.get("album").json().get("faces").asInt()).isEqualTo(4);
      client.get("album/faces/" + hidden.id() + "/photo").isProblem(404, "no such");
      client.get("album/faces?group=" + hidden.group().orElseThrow()).isProblem(404, "no such");
      client.post("album/reject", Map.of("faces", List.of(hidden.id()))).isProblem(404, "no such");
    }
  }

  @Test
  void aClipsVisitsComeAsJsonSnapshotsAndAHarmlessTable() throws Exception {
    byte[] clip = Files.readAllBytes(Photos.clip(Photos.of(FIRST, 0), folder.resolve("clip.mp4")));
    try (Served served = new Served(folder, Recipe.auto(), Optional.empty())) {
      Client client = served.client;
      served.gallery.enroll("=1+1", Photos.of(FIRST, 0));
      JsonNode job = client.finish(client.post("videos?place=Hall", clip));
      assertThat(job.get("visits").findValuesAsText("name"))
          .as(job.toString())
          .containsExactly("=1+1");
      assertThat(job.at("/visits/0/end").asDouble()).isCloseTo(2, within(0.5));

      String video = "videos/" + job.get("job");
      assertThat(client.get(video + "/visits.csv").text())
          .contains("track,verdict,name", "Hall", "'=1+1");
      assertThat(client.get(video + "/snapshots/1").picture().width()).isPositive();
      client.get("reports/" + job.get("job")).isProblem(404, "no such job");
      HttpRequest.Builder discard = client.request("jobs/" + job.get("job")).DELETE();
      Client.send(discard).isDone();
      client.get(video + "/snapshots/1").isProblem(404, "no such job");
    }
  }

  @Test
  void aJobCanBeCancelled() throws Exception {
    try (Served served =
        new Served(folder, Recipe.auto(), Optional.of(TestData.path("lfw/people")))) {
      Client client = served.client;
      Client.Reply started = client.post("album/update", Map.of());
      JsonNode number = started.json().get("job");
      assertThat(client.post("album/update", Map.of()).json().get("job")).isEqualTo(number);
      client.post("jobs/" + number + "/cancel", Map.of()).isDone();
      assertThat(client.finish(started).get("state").asText()).isEqualTo("cancelled");
    }
  }
}
