package dev.facespace.internal.web;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Messages;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.nio.file.Path;
import java.sql.SQLException;

/** A refusal, sent as the problem details of RFC 9457. Its message is fit to show to a user. */
final class Problem extends RuntimeException {
  static final String MEDIA_TYPE = "application/problem+json";

  private static final long serialVersionUID = 1L;

  private final int status;
  private final transient Json extensions = Json.object();

  Problem(int status, String detail) {
    super(detail, null, false, false);
    this.status = status;
  }

  /** What the client is told of any failure. The cause of a fault stays on the server. */
  static Problem of(Throwable failure) {
    String message = Messages.of(failure);
    if (failure instanceof Problem problem) {
      return problem;
    } else if (failure instanceof NotFoundException) {
      return new Problem(404, "The gallery has no such person, face or group.");
    } else if (failure instanceof FacespaceException) {
      return new Problem(failure.getCause() instanceof SQLException ? 503 : 422, message);
    } else if (failure instanceof IllegalArgumentException) {
      return new Problem(400, message);
    } else if (failure instanceof HttpResponseException routing) {
      return new Problem(
          routing.getStatus(), "There is no such request. /api/openapi.json lists them all.");
    } else if (failure instanceof OutOfMemoryError) {
      return new Problem(
          503, "There is not enough memory. Use a smaller file, or start with JAVA_OPTS=-Xmx8g.");
    }
    return new Problem(500, "Facespace has a fault. See the terminal in which the server runs.");
  }

  static Problem nobodyEnrolled() {
    return new Problem(409, "Nobody is enrolled yet. Add some people first.");
  }

  /** An album's photo is not where the last scan saw it. */
  static Problem gone(Path photo) {
    return new Problem(
        410, photo + " has been moved, changed or deleted. Look for new photos, and try again.");
  }

  /** Adds members for programs to read. */
  Problem with(Json members) {
    extensions.putAll(members);
    return this;
  }

  int status() {
    return status;
  }

  void sendTo(Context request) {
    if (status == 429) {
      request.header("Retry-After", "1");
    } else if (status == 408 || status == 413) {
      request.header("Connection", "close");
    }
    request.status(status).contentType(MEDIA_TYPE).result(toJson().toBytes());
  }

  Json toJson() {
    return Json.object()
        .put("type", "about:blank")
        .put("title", HttpStatus.forStatus(status).getMessage())
        .put("status", status)
        .put("detail", getMessage())
        .putAll(extensions);
  }
}
