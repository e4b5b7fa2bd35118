package dev.facespace.internal.web;

import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.EnrolmentBatch;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Specimen;
import java.util.List;
import java.util.Optional;

/** Enrols a face from an uploaded picture, and says whom a folder's files would be named after. */
final class EnrollApi {
  /** When a picture of several faces is handed back for somebody to choose among them. */
  private enum Ask {
    NEVER,
    UNCLEAR,
    SEVERAL
  }

  /** What becomes of a face that the user has taken from this name before. */
  private enum Corrections {
    OVERRULE,
    KEEP
  }

  private record Seen(Json size, Intake.Faces faces) {}

  private final Gallery gallery;
  private final WorkQueue queue;
  private Optional<String> batchName = Optional.empty();
  private EnrolmentBatch batch;

  EnrollApi(Gallery gallery, WorkQueue queue) {
    this.gallery = gallery;
    this.queue = queue;
    this.batch = new EnrolmentBatch(gallery);
  }

  List<Route> routes() {
    return List.of(
        Route.post("/api/enroll", queue.admitting(this::enroll)),
        Route.post("/api/names", call -> call.reply(FolderOutline.names(call))));
  }

  private void enroll(Call call, WorkQueue.Waiting upload) {
    String name = call.name("name");
    Optional<Integer> place = call.optionalInteger("face");
    Ask ask = call.choice("ask", Ask.NEVER);
    boolean overrules = call.choice("corrections", Corrections.OVERRULE) == Corrections.OVERRULE;
    Intake intake = gallery.intake(gallery.recipe());
    Seen seen =
        upload.process(picture -> new Seen(IdentifyApi.withSize(picture), intake.faces(picture)));
    List<Specimen> all = seen.faces().all();
    if (all.isEmpty()) {
      throw new Problem(422, upload.name() + " shows no face. Try a sharper or closer photo.");
    }
    Optional<Specimen> chosen =
        place.map(at -> faceAt(all, at)).or(() -> intake.choose(seen.faces(), name, List.of()));
    boolean asked = ask == Ask.SEVERAL && place.isEmpty() && all.size() > 1;
    if (chosen.isPresent() && !asked) {
      NewFace face = new NewFace(name, chosen.get(), upload.name());
      Optional<Enrolled> enrolled = batch(call.optionalText("batch")).add(face, overrules);
      call.reply(
          outcome(name, enrolled.orElse(new Enrolled(0, 0)))
              .put("corrected", enrolled.isEmpty())
              .put("box", Answers.box(chosen.get().face().box())));
      return;
    }
    Json choice =
        seen.size()
            .put("choices", all.stream().map(one -> Answers.box(one.face().box())).toList())
            .put("suggested", chosen.map(all::indexOf));
    if (ask == Ask.NEVER) {
      String detail = "%s shows %s faces and none is clearly %s's. Choose one with 'face'.";
      throw new Problem(422, detail.formatted(upload.name(), all.size(), name)).with(choice);
    }
    call.reply(outcome(name, new Enrolled(0, 0)).putAll(choice));
  }

  /** Uploads that follow each other under one name make one batch. */
  private synchronized EnrolmentBatch batch(Optional<String> name) {
    if (name.isEmpty() || !name.equals(batchName)) {
      batch = new EnrolmentBatch(gallery);
      batchName = name;
    }
    return batch;
  }

  private static Specimen faceAt(List<Specimen> all, int place) {
    if (place < 0 || place >= all.size()) {
      throw new Problem(
          422,
          "'face' is %s, but must be 0 to %s for this picture.".formatted(place, all.size() - 1));
    }
    return all.get(place);
  }

  static Json outcome(String name, Enrolled enrolled) {
    return Json.object()
        .put("name", name)
        .put("added", enrolled.added())
        .put("repeated", enrolled.repeated())
        .put("moved", enrolled.moved())
        .put("enrolled", enrolled.faces().stream().map(Answers::enrolled).toList());
  }
}
