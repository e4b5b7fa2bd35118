package dev.facespace.app.web;

import dev.facespace.gallery.Gallery;
import dev.facespace.media.Watch;
import dev.facespace.recipe.Query;
import dev.facespace.track.Tracking;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Takes an uploaded clip, and gives out its visits as they are found. */
final class VideoApi {
  private final Gallery gallery;
  private final Jobs jobs;
  private final Query usual;

  VideoApi(Gallery gallery, Jobs jobs, Query usual) {
    this.gallery = gallery;
    this.jobs = jobs;
    this.usual = usual;
  }

  List<Route> routes() {
    return List.of(
        Route.post("/api/videos", call -> jobs.start(call, () -> receive(call))),
        Route.get("/api/videos/{job}/visits.csv", this::sendTable),
        Route.get(
            "/api/videos/{job}/snapshots/{track}",
            call -> call.replyJpeg(jobs.task(call, Viewing.class).snapshot(call.id("track")))));
  }

  private Viewing receive(Call call) throws IOException {
    Upload upload = call.upload(Limits.VIDEO_BYTES);
    Watch watch =
        new Watch(IdentifyApi.requiredModel(gallery), Tracking.DEFAULT.withQuery(call.query(usual)))
            .at(call.optionalText("place").orElse(""));
    Path copy = Files.createTempFile("facespace-upload", "");
    try (OutputStream out = Files.newOutputStream(copy)) {
      upload.copyTo(out);
    } catch (IOException | RuntimeException e) {
      Files.delete(copy);
      throw e;
    }
    return new Viewing(watch, copy, upload.name());
  }

  private void sendTable(Call call) {
    String table = jobs.task(call, Viewing.class).toCsv();
    call.context().header("Content-Disposition", "attachment; filename=\"visits.csv\"");
    // Without the byte order mark, spreadsheets garble names beyond ASCII.
    call.reply("text/csv; charset=utf-8", ("\uFEFF" + table).getBytes(StandardCharsets.UTF_8));
  }
}
