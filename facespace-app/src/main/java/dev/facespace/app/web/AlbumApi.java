package dev.facespace.app.web;

import dev.facespace.album.Album;
import dev.facespace.album.Changes;
import dev.facespace.album.Group;
import dev.facespace.app.Answers;
import dev.facespace.app.Json;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Browses and corrects the groups in the one folder that the server was started with. Photos are
 * asked for by a face's number, never by path, and those of other indexed folders are not shown.
 */
final class AlbumApi {
  private static final int THUMBNAIL = 240;
  private static final int COVER_CHOICES = 5;

  private final Album album;
  private final Jobs jobs;
  private final Optional<Path> given;

  AlbumApi(Gallery gallery, Jobs jobs, Optional<Path> folder) {
    this.album = Album.in(gallery);
    this.jobs = jobs;
    this.given = folder;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/api/album", this::overview),
        Route.post("/api/album/update", call -> jobs.join(call, new Update(folder()))),
        Route.get("/api/album/faces", this::faces),
        Route.get(
            "/api/album/faces/{face}", call -> draw(call, one -> Album.thumbnail(one, THUMBNAIL))),
        Route.get(
            "/api/album/faces/{face}/photo",
            call -> draw(call, one -> one.picture().fittedInto(IdentifyApi.PREVIEW))),
        Route.post("/api/album/name", this::name),
        Route.change("/api/album/merge", this::merge),
        Route.post(
            "/api/album/split",
            call -> call.reply(Json.object().put("group", album.split(ownFaces(call))))),
        Route.change("/api/album/reject", call -> album.reject(ownFaces(call))));
  }

  private Path folder() {
    return Album.asFarAsItExists(
        given.orElseThrow(
            () -> new Problem(404, "There is no album. Start the server with --album FOLDER.")));
  }

  /** Each face once. */
  private List<Sighting> own(List<Sighting> faces) {
    Path folder = folder();
    return Group.distinct(faces.stream().filter(face -> face.file().startsWith(folder)).toList());
  }

  private List<Sighting> required(List<Sighting> faces) {
    List<Sighting> own = own(faces);
    if (own.isEmpty()) {
      throw new NotFoundException("It lies outside the album's folder.");
    }
    return own;
  }

  private Sighting ownFace(long id) {
    return required(album.copies(id)).get(0);
  }

  private List<Long> ownFaces(Call call) {
    return call.ids("faces").stream().map(id -> ownFace(id).id()).toList();
  }

  private int ownGroup(int number) {
    var unused = required(album.group(number).faces());
    return number;
  }

  private void overview(Call call) {
    List<Sighting> faces = own(album.faces());
    call.reply(
        Json.object()
            .put("faces", faces.size())
            .put("photos", faces.stream().map(Sighting::file).distinct().count())
            .put("alone", faces.stream().filter(face -> face.group().isEmpty()).count())
            .put("groups", Group.of(faces).stream().map(AlbumApi::summary).toList()));
  }

  private static Json summary(Group group) {
    return Json.object()
        .put("group", group.number())
        .put("name", group.name())
        .put("faces", group.faces().size())
        .put("cover", cover(group).id());
  }

  /** The most typical face may be a blurred one, so the largest of the first few is shown. */
  private static Sighting cover(Group group) {
    return group.faces().stream()
        .limit(COVER_CHOICES)
        .max(Comparator.comparingDouble(one -> one.face().box().area()))
        .orElseThrow();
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

  private void draw(Call call, Function<Sighting, Image> picture) {
    Sighting face = ownFace(call.id("face"));
    call.replyJpeg(WorkQueue.onWorker(() -> Call.jpeg(picture.apply(face))));
  }

  private void name(Call call) {
    String name = call.name("name");
    Optional<Integer> group = call.optionalInteger("group");
    List<Long> faces =
        group.isEmpty()
            ? ownFaces(call)
            : List.of(required(album.group(group.get()).faces()).get(0).id());
    Enrolled enrolled =
        group.isEmpty() ? album.nameFaces(faces, name) : album.name(group.get(), name);
    OptionalInt now = album.face(faces.get(0)).group();
    call.reply(
        EnrollApi.outcome(name, enrolled).put("group", now.isPresent() ? now.getAsInt() : null));
  }

  private void merge(Call call) {
    album.merge(call.integers("groups").stream().map(this::ownGroup).toList());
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
