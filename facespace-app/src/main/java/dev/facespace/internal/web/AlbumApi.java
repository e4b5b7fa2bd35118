package dev.facespace.internal.web;

import dev.facespace.album.Album;
import dev.facespace.album.Changes;
import dev.facespace.album.Group;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Catalog.Entry;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Scans the one folder that the server was started with, and lists and corrects its groups. Those
 * of other indexed folders are not shown.
 */
final class AlbumApi {
  private final Library library;
  private final Album album;
  private final Jobs jobs;
  private final NetworkSetup networks;

  AlbumApi(Library library, Jobs jobs, NetworkSetup networks) {
    this.library = library;
    this.album = library.album();
    this.jobs = jobs;
    this.networks = networks;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/api/album", this::overview),
        Route.post(
            "/api/album/update",
            call -> Jobs.accept(call, jobs.join(new Update(library.requiredFolder())))),
        Route.get("/api/album/faces", this::faces),
        Route.post("/api/album/name", this::name),
        Route.change("/api/album/merge", this::merge),
        Route.post(
            "/api/album/split",
            call ->
                call.reply(Json.object().put("group", album.split(ownFaces(call.ids("faces")))))),
        Route.change("/api/album/reject", call -> album.reject(ownFaces(call.ids("faces")))),
        Route.change("/api/album/answer", this::answer));
  }

  /** Each face once. */
  private List<Sighting> own(List<Sighting> faces) {
    Path folder = library.requiredFolder();
    return Group.distinct(faces.stream().filter(face -> face.file().startsWith(folder)).toList());
  }

  private List<Sighting> required(List<Sighting> faces) {
    List<Sighting> own = own(faces);
    if (own.isEmpty()) {
      throw new NotFoundException("It lies outside the album's folder.");
    }
    return own;
  }

  private static long ownFace(ShownFaces shown, long id) {
    return shown.inAlbum(id).orElseThrow(() -> ShownFaces.none(id)).id();
  }

  private List<Long> ownFaces(List<Long> ids) {
    return library.read(shown -> ids.stream().map(id -> ownFace(shown, id)).toList());
  }

  private List<Long> facesOf(int group) {
    return library.read(shown -> shown.inGroup(group)).stream().map(Entry::id).toList();
  }

  private void overview(Call call) {
    List<Sighting> faces = own(album.faces());
    call.reply(
        Json.object()
            .put("faces", faces.size())
            .put("photos", faces.stream().map(Sighting::file).distinct().count())
            .put("alone", faces.stream().filter(face -> face.group().isEmpty()).count())
            .put("groups", Group.of(faces).stream().map(Directory::summary).toList()));
  }

  private void faces(Call call) {
    List<Sighting> faces =
        call.optionalInteger("group")
            .map(number -> required(album.group(number).faces()))
            .orElseGet(() -> own(album.alone()));
    call.reply(Json.object().put("faces", faces.stream().map(AlbumApi::line).toList()));
  }

  private static Json line(Sighting face) {
    return Json.object()
        .put("face", face.id())
        .put("file", face.file())
        .put("box", Answers.box(face.face().box()))
        .put("group", face.group().isPresent() ? face.group().getAsInt() : null)
        .put("name", face.name());
  }

  private void name(Call call) {
    String name = call.name("name");
    Optional<Integer> group = call.optionalInteger("group");
    List<Long> faces = group.map(this::facesOf).orElseGet(() -> ownFaces(call.ids("faces")));
    library.requireEnrollable(faces, name);
    Enrolled enrolled =
        group.isEmpty() ? album.nameFaces(faces, name) : album.name(group.get(), name);
    OptionalInt now = album.face(faces.get(0)).group();
    call.reply(
        EnrollApi.outcome(name, enrolled).put("group", now.isPresent() ? now.getAsInt() : null));
  }

  private void merge(Call call) {
    List<Integer> groups = call.integers("groups");
    groups.forEach(this::facesOf);
    album.merge(groups);
  }

  private void answer(Call call) {
    List<Long> faces = ownFaces(List.of(call.id("face"), call.id("other")));
    var unused = call.text("same");
    album.answer(faces.get(0), faces.get(1), call.flag("same"));
  }

  /** Reads the new and changed photos, and regroups. */
  private final class Update implements Job.Task {
    private final Path folder;
    private volatile Changes changes = new Changes(0, 0, 0, 0, 0);

    Update(Path folder) {
      this.folder = folder;
    }

    @Override
    public String kind() {
      return "album";
    }

    @Override
    public void run(Job job) {
      networks.await();
      changes = album.update(List.of(folder), job);
    }

    @Override
    public Json results() {
      Changes found = changes;
      return Json.object()
          .put("read", found.read())
          .put("unchanged", found.unchanged())
          .put("moved", found.moved())
          .put("removed", found.removed())
          .put("failed", found.failed())
          .put("absent", !found.absent().isEmpty());
    }
  }
}
