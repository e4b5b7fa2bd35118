package dev.facespace.internal.web;

import org.apache.commons.io.function.IOConsumer;

/** One request of the API, as {@code openapi.json} describes it, and what answers it. */
record Route(String method, String path, IOConsumer<Call> handler) {
  static Route get(String path, IOConsumer<Call> handler) {
    return new Route("GET", path, handler);
  }

  static Route post(String path, IOConsumer<Call> handler) {
    return new Route("POST", path, handler);
  }

  static Route delete(String path, IOConsumer<Call> deletion) {
    return new Route("DELETE", path, deletion.andThen(Call::done));
  }

  /** A POST whose whole answer is that it is done. */
  static Route change(String path, IOConsumer<Call> change) {
    return post(path, change.andThen(Call::done));
  }
}
