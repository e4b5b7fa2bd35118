package dev.facespace.internal.web;

import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import java.util.List;

/** Names the faces in an uploaded picture. */
record IdentifyApi(Gallery gallery, WorkQueue queue, Query usual) {
  static final Size PREVIEW = new Size(1600, 1600);

  List<Route> routes() {
    return List.of(
        Route.post("/api/identify", queue.admitting(this::identify)),
        Route.post("/api/preview", queue.admitting(IdentifyApi::preview)));
  }

  private void identify(Call call, WorkQueue.Waiting upload) {
    Query query = call.query(usual);
    // A refit that has fallen due runs here, where it may use every core.
    Model model = gallery.modelOrEmpty();
    call.reply(upload.process(picture -> answer(model, picture, upload.name(), query)));
  }

  private Json answer(Model model, Image picture, String file, Query query) {
    List<Identification> answers = model.identify(picture, query);
    return withSize(picture)
        .put("faces", answers.stream().map(found -> describe(file, found)).toList());
  }

  private Json describe(String file, Identification found) {
    Json line = Answers.identification(file, found);
    found.name().flatMap(gallery::identity).map(Answers::identity).ifPresent(line::putAll);
    return line;
  }

  /** An answer that starts with the upright picture's size, in which its boxes are measured. */
  static Json withSize(Image picture) {
    return Json.object().put("width", picture.width()).put("height", picture.height());
  }

  /** Browsers cannot show every format that the library reads. */
  private static void preview(Call call, WorkQueue.Waiting upload) {
    call.replyJpeg(upload.process(picture -> Call.jpeg(picture.fittedInto(PREVIEW))));
  }
}
