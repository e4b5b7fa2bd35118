package dev.facespace.internal.web;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Catalog;
import dev.facespace.internal.store.Tables;
import java.util.List;
import java.util.UUID;

/**
 * What is served, and the few values by which a page notices that anything has changed.
 *
 * @param run differs at each start of the server
 */
record StateApi(UUID run, ServedGallery served, Hosting hosting, Jobs jobs, NetworkSetup networks) {
  List<Route> routes() {
    return List.of(
        Route.get(
            "/api/info",
            call -> call.reply(Answers.info(served.gallery().recipe(), served.model()))),
        Route.get("/api/server", this::describeServer),
        Route.get("/api/state", this::state));
  }

  private void describeServer(Call call) {
    Gallery gallery = served.gallery();
    call.reply(
        Json.object()
            .put("gallery", gallery.file().getFileName())
            .put("recipe", gallery.recipe().name())
            .put("fixedModel", gallery.hasFixedModel())
            .put("falseAcceptRate", hosting.query().falseAcceptRate())
            .put("album", hosting.album())
            .put("limits", Limits.toJson()));
  }

  /** The jobs are read first, so that the revision covers all that an ended one has done. */
  private void state(Call call) {
    List<Json> latest = jobs.latest();
    Catalog.Stamp stamp = served.stamp();
    call.reply(
        Json.object()
            .put("run", run)
            .put("revision", stamp.changes() + "." + stamp.grouped() + "." + jobs.news())
            .put("enrolled", Long.toHexString(stamp.enrolled()))
            .put("change", served.gallery().store().read(Tables::lastAction))
            .put("jobs", latest)
            .put("missingNetworks", networks.describeMissing()));
  }
}
