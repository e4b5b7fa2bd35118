package dev.facespace.internal.web;

import java.util.function.Consumer;

/** One request of the API, as {@code openapi.json} describes it, and what answers it. */
record Route(String method, String path, Consumer<Call> handler) {
  static Route get(String path, Consumer<Call> handler) {
    return new Route("GET", path, handler);
  }

  static Route post(String path, Consumer<Call> handler) {
    return new Route("POST", path, handler);
  }

  static Route delete(String path, Consumer<Call> deletion) {
    return new Route("DELETE", path, deletion.andThen(Call::done));
  }

  /** A POST whose whole answer is that it is done. */
  static Route change(String path, Consumer<Call> change) {
    return post(path, change.andThen(Call::done));
  }
}
