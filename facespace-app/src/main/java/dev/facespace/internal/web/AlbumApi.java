package dev.facespace.internal.web;

import dev.facespace.album.Album;
import dev.facespace.album.Changes;
import dev.facespace.album.Group;
import dev.facespace.album.Tagging;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Scans the one folder that the server was started with, lists and corrects its groups, and writes
 * its sidecars. Those of other indexed folders are not shown.
 */
record AlbumApi(ServedGallery served, Jobs jobs, NetworkSetup networks) {
  List<Route> routes() {
    return List.of(
        Route.get("/api/album", this::overview),
        Route.post("/api/album/update", this::update),
        Route.post("/api/album/tags", this::writeTags),
        Route.get("/api/album/faces", this::faces),
        Route.post("/api/album/name", this::name),
        Route.change("/api/album/merge", this::merge),
        Route.post("/api/album/split", this::split),
        Route.change(
            "/api/album/reject", call -> served.album().reject(ownFaces(call.ids("faces")))),
        Route.change("/api/album/answer", this::answer));
  }

  /** Each face once. */
  private List<Sighting> own(List<Sighting> faces) {
    Path folder = served.requiredFolder();
    return Group.distinct(faces.stream().filter(face -> face.file().startsWith(folder)).toList());
  }

  private List<Long> ownFaces(List<Long> ids) {
    return served.read(shown -> ids.stream().map(shown::requireInAlbum).toList());
  }

  private void overview(Call call) {
    List<Sighting> faces = own(served.album().faces());
    call.reply(
        Json.object()
            .put("faces", faces.size())
            .put("photos", faces.stream().map(Sighting::file).distinct().count())
            .put("alone", faces.stream().filter(face -> face.group().isEmpty()).count())
            .put("groups", Group.of(faces).stream().map(Directory::summary).toList()));
  }

  private void faces(Call call) {
    Optional<Integer> group = call.optionalInteger("group");
    Album album = served.album();
    List<Sighting> faces = own(group.map(n -> album.group(n).faces()).orElseGet(album::alone));
    if (group.isPresent() && faces.isEmpty()) {
      throw new NotFoundException("It lies outside the album's folder.");
    }
    call.reply(Json.object().put("faces", faces.stream().map(AlbumApi::line).toList()));
  }

  private static Json line(Sighting face) {
    return Json.object()
        .put("face", face.id())
        .put("file", face.file())
        .put("box", Answers.box(face.face().box()))
        .put("group", face.group())
        .put("name", face.name());
  }

  private void name(Call call) {
    String name = call.name("name");
    Optional<Integer> group = call.optionalInteger("group");
    List<Long> faces = group.map(served::facesOf).orElseGet(() -> ownFaces(call.ids("faces")));
    served.requireEnrollable(faces, name);
    Enrolled enrolled =
        group.isEmpty()
            ? served.album().nameFaces(faces, name)
            : served.album().name(group.get(), name);
    call.reply(
        EnrollApi.outcome(name, enrolled).put("group", served.album().face(faces.get(0)).group()));
  }

  private void split(Call call) {
    call.reply(Json.object().put("group", served.album().split(ownFaces(call.ids("faces")))));
  }

  private void merge(Call call) {
    List<Integer> groups = call.integers("groups");
    groups.forEach(served::facesOf);
    served.album().merge(groups);
  }

  private void answer(Call call) {
    List<Long> faces = ownFaces(List.of(call.id("face"), call.id("other")));
    var unused = call.text("same");
    served.album().answer(faces.get(0), faces.get(1), call.flag("same"));
  }

  /** Reads the new and changed photos, and regroups. */
  private void update(Call call) {
    List<Path> folders = List.of(served.requiredFolder());
    Job.Task task =
        Job.Task.of(
            describe(new Changes(0, 0, 0, 0, 0)),
            job -> {
              networks.await();
              return describe(served.album().update(folders, job));
            });
    Jobs.accept(call, jobs.join(Job.Kind.ALBUM, task));
  }

  private static Json describe(Changes found) {
    return Json.object()
        .put("read", found.read())
        .put("unchanged", found.unchanged())
        .put("moved", found.moved())
        .put("removed", found.removed())
        .put("failed", found.failed())
        .put("absent", !found.absent().isEmpty());
  }

  private void writeTags(Call call) {
    Tagging sure = Tagging.of(served.gallery()).within(served.requiredFolder());
    Tagging tagging = call.flag("all") ? sure.withUnsureNames() : sure;
    boolean isDryRun = call.flag("dryRun");
    Job.Task task =
        Job.Task.of(
            describe(new Tagging.Result(List.of(), 0, 0), isDryRun),
            job -> describe(isDryRun ? tagging.dryRun(job) : tagging.write(job), isDryRun));
    Jobs.accept(call, jobs.start(Job.Kind.TAGS, () -> task));
  }

  private static Json describe(Tagging.Result result, boolean isDryRun) {
    return Json.object()
        .put("dryRun", isDryRun)
        .put("written", result.written().size())
        .put("unchanged", result.unchanged())
        .put("unsure", result.unsure());
  }
}
