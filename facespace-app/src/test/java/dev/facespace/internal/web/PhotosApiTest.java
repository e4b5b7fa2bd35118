package dev.facespace.internal.web;

import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.album.Album;
import dev.facespace.app.video.Watch;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.store.Store;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.TestData;
import dev.facespace.track.Tracking;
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
      for (String path : List.of("", "/face", "/picture", "/clip")) {
        client.get("photos/" + hidden.id() + path).isProblem(404, "no such");
      }
      for (String path : List.of("album/reject", "corrections/name", "corrections/ignore")) {
        Map<String, ?> body = Map.of("faces", List.of(hidden.id()), "name", "Ada");
        client.post(path, body).isProblem(404, "no such");
      }
      assertThat(client.get("directory").json().get("groups")).hasSize(1);
      assertThat(client.get("photos").json().findValuesAsText("file"))
          .hasSize(4)
          .allMatch(file -> Path.of(file).getParent().endsWith("shown"));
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
  void aThumbnailIsDrawnOnceAndAMissingPhotoIsNamed() throws Exception {
    Path album = Photos.album(folder.resolve("album"), FIRST);
    try (Served served = new Served(folder, Recipe.auto(), Optional.of(album))) {
      Client client = served.client;
      client.finish(client.post("album/update", Map.of()));
      JsonNode face = client.get("photos").json().at("/faces/0");
      String address = "photos/" + face.get("id");
      Path file = Path.of(face.get("file").asText());
      byte[] thumbnail = client.get(address + "/face").picture().pixels();

      Files.write(file, new byte[(int) Files.size(file)]);
      assertThat(client.get(address + "/face").picture().pixels()).isEqualTo(thumbnail);
      Files.delete(file);
      client.get(address + "/face").isProblem(410, file.toString());
      client
          .post("corrections/name", Map.of("faces", List.of(face.get("id")), "name", "Ada"))
          .isProblem(410, "moved, changed or deleted");
    }
  }

  @Test
  void visitsFollowTheirPeopleAndForgettingTakesOnlyOnesOwn() throws Exception {
    Path clip =
        Photos.clip(
            Photos.pair(Photos.of(FIRST, 0), Photos.of(SECOND, 0)), folder.resolve("a.mp4"));
    try (Served served = new Served(folder, Recipe.auto(), Optional.empty())) {
      Client client = served.client;
      served.gallery.enroll("Ada", Photos.of(FIRST, 0));
      served.gallery.enroll("Grace", Photos.of(SECOND, 0));
      served.gallery.enroll("Emmy", Photos.of(SECOND, 1));
      JsonNode ended = client.finish(client.post("videos", Files.readAllBytes(clip))).get("job");
      Store store = served.gallery.store();
      ClipTask running =
          new ClipTask(
              new Watch(served.gallery.model(), Tracking.DEFAULT),
              clip,
              "a.mp4",
              store,
              store.read(tables -> tables.catalog().people()));

      running.forget("Ada");
      client.post("forget", Map.of("name", "Ada")).isDone();
      client.post("merge", Map.of("name", "Grace", "into", "Emmy")).isDone();
      client.post("rename", Map.of("name", "Emmy", "to", "Mary")).isDone();
      running.run(new Job(1, Job.Kind.VIDEO, running, () -> {}));

      for (String table :
          List.of(client.get("videos/" + ended + "/visits.csv").text(), running.toCsv())) {
        assertThat(table.lines().skip(1)).singleElement().asString().contains(",known,Mary,");
      }
      served.gallery.forget("Mary");
      assertThat(client.get("jobs/" + ended).text()).contains("unknown").doesNotContain("Mary");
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
