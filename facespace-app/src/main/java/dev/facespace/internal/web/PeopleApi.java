package dev.facespace.internal.web;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Member;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Shows a gallery's people and their faces, and changes them. */
record PeopleApi(Gallery gallery, Jobs jobs, ThumbnailCache thumbnails) {
  List<Route> routes() {
    return List.of(
        Route.get("/api/people", call -> list(call, "people", gallery.people(), Answers::person)),
        Route.get(
            "/api/faces",
            call -> list(call, "faces", gallery.faces(call.name("name")), Answers::member)),
        Route.get("/api/faces/{face}", call -> call.replyJpeg(gallery.crop(call.id("face")))),
        Route.get("/api/portrait", this::portrait),
        Route.get(
            "/api/check", call -> list(call, "suspicions", gallery.check(), Answers::suspicion)),
        Route.change("/api/rename", this::rename),
        Route.change("/api/merge", call -> gallery.merge(call.name("name"), call.name("into"))),
        Route.change("/api/move", call -> gallery.move(call.ids("faces"), call.name("to"))),
        Route.post("/api/undo", this::undo),
        Route.change("/api/remove", call -> gallery.remove(call.ids("faces"))),
        Route.change("/api/forget", this::forget));
  }

  private void portrait(Call call) {
    Member first =
        gallery.faces(call.name("name")).stream()
            .findFirst()
            .orElseThrow(() -> new Problem(404, "This person has no enrolled face."));
    call.replyJpeg(gallery.crop(first.id()));
  }

  private void undo(Call call) {
    Optional<String> meant = call.optionalText("change");
    if (meant.isPresent() && !meant.equals(gallery.store().read(Tables::lastAction))) {
      throw new Problem(409, "Another change has been made since, so this one cannot be undone.");
    }
    String action = gallery.undo().orElseThrow(() -> new Problem(409, "There is nothing to undo."));
    call.reply(Json.object().put("undone", action));
  }

  /** Their visits go from the clips. A report is made of everybody, so it goes whole. */
  private void forget(Call call) {
    String name = call.name("name");
    for (ClipTask clip : jobs.tasks(ClipTask.class)) {
      clip.forget(name);
    }
    gallery.forget(name);
    jobs.discard(Job.Kind.REPORT);
    thumbnails.clear();
  }

  private static <T> void list(Call call, String field, List<T> items, Function<T, Json> toJson) {
    call.reply(Json.object().put(field, items.stream().map(toJson).toList()));
  }

  private void rename(Call call) {
    String name = call.name("name");
    String to = call.name("to");
    if (!to.equals(name) && gallery.people().stream().anyMatch(one -> one.name().equals(to))) {
      throw new Problem(
          409, "Somebody is named " + to + " already. Choose another name, or merge the two.");
    }
    gallery.rename(name, to);
  }
}
