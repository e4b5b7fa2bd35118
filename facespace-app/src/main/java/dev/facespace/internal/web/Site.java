package dev.facespace.internal.web;

import dev.facespace.internal.output.Json;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.http.MimeTypes;

/** The app's own files, which ship in the jar, and the way in from the printed address. */
record Site(Guard guard) {
  private static final Pattern FILE = Pattern.compile("([a-z]+/)?[a-z-]+\\.(html|css|js|json|svg)");

  List<Route> routes() {
    return List.of(
        Route.get("/", this::enter),
        Route.get("/assets/<file>", call -> send(call, call.text("file"))),
        Route.get("/api/openapi.json", call -> send(call, "openapi.json")),
        Route.get("/api/health", call -> call.reply(Json.object().put("status", "ok"))),
        Route.change("/api/session", call -> guard.signIn(call.context())),
        Route.delete("/api/session", call -> guard.signOut(call.context())));
  }

  /** Trades the address's token for the cookie, and takes it out of the address bar. */
  private void enter(Call call) throws IOException {
    Context request = call.context();
    String token = request.queryParam("token");
    if (token != null && guard.isToken(token)) {
      guard.signIn(request);
      request.status(303).header("Location", "/");
    } else {
      request.status(token == null ? 200 : 401);
      send(call, "index.html");
    }
  }

  private static void send(Call call, String file) throws IOException {
    URL resource = FILE.matcher(file).matches() ? Site.class.getResource(file) : null;
    if (resource == null) {
      throw new Problem(404, "The app has no such file.");
    }
    call.reply(
        MimeTypes.DEFAULTS.getMimeByExtension(file) + "; charset=utf-8",
        IOUtils.toByteArray(resource));
  }
}
