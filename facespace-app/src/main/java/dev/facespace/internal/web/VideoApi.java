package dev.facespace.internal.web;

import dev.facespace.app.video.Watch;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.track.Tracking;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** Takes an uploaded clip, and gives out its visits as they are found. */
record VideoApi(ServedGallery served, Jobs jobs, Query usual) {
  List<Route> routes() {
    return List.of(
        Route.post("/api/videos", this::start),
        Route.get("/api/videos/{job}/visits.csv", this::sendTable),
        Route.get(
            "/api/videos/{job}/snapshots/{track}", call -> call.replyJpeg(visit(call).snapshot())),
        Route.change("/api/videos/{job}/visits/{track}", this::correct));
  }

  private ClipVisit visit(Call call) {
    return jobs.task(call, ClipTask.class).visit(call.id("track"));
  }

  private void correct(Call call) {
    Optional<Integer> person =
        call.optionalName("name").map(name -> served.read(shown -> shown.person(name)));
    visit(call).correct(person, call.flag("ignored"));
    jobs.announce();
  }

  private void start(Call call) {
    Jobs.accept(call, jobs.start(Job.Kind.VIDEO, () -> Uncheck.get(() -> receive(call))));
  }

  private ClipTask receive(Call call) throws IOException {
    Upload upload = call.upload(Limits.VIDEO_BYTES);
    Model model = served.model().orElseThrow(Problem::nobodyEnrolled);
    Watch watch =
        new Watch(model, Tracking.DEFAULT.withQuery(call.query(usual)))
            .at(call.optionalText("place").orElse(""));
    Map<String, Integer> people = served.read(shown -> shown.tables().catalog().people());
    Path copy = Files.createTempFile(call.scratch(), "upload", "");
    try (OutputStream out = Files.newOutputStream(copy)) {
      upload.copyTo(out);
    } catch (IOException | RuntimeException e) {
      Files.delete(copy);
      throw e;
    }
    return new ClipTask(watch, copy, upload.name(), served.gallery().store(), people);
  }

  private void sendTable(Call call) {
    String table = jobs.task(call, ClipTask.class).toCsv();
    call.context().header("Content-Disposition", "attachment; filename=\"visits.csv\"");
    // Without the byte order mark, spreadsheets garble names beyond ASCII.
    call.reply("text/csv; charset=utf-8", ("\uFEFF" + table).getBytes(StandardCharsets.UTF_8));
  }
}
