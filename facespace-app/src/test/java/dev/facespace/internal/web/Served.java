package dev.facespace.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A gallery with a server on a free port of loopback. A fault of the server's fails the test. */
final class Served implements AutoCloseable {
  static final SyntheticHeads HEADS = SyntheticHeads.of(5);

  Gallery gallery;
  WebServer server;
  Client client;

  private final List<Throwable> faults = Collections.synchronizedList(new ArrayList<>());
  private final Path file;
  private final Recipe recipe;
  private final Optional<Path> album;
  private boolean isRunning;

  Served(Path folder, Recipe recipe, Optional<Path> album) {
    this.file = folder.resolve("people.faces");
    this.recipe = recipe;
    this.album = album;
    start(0, Optional.empty(), Limits.PATIENCE);
  }

  private void start(int port, Optional<String> token, Duration patience) {
    gallery = Gallery.open(file, recipe);
    Hosting hosting =
        new Hosting("127.0.0.1", port, List.of("Faces.test"), token, Query.DEFAULT, album);
    server = WebServer.start(gallery, hosting, faults::add, patience);
    URI address = server.address();
    client = new Client(address, token.orElseGet(() -> address.getQuery().replace("token=", "")));
    isRunning = true;
  }

  /** Stops the server if it runs, and starts it at the same address. */
  void restart() {
    restart(client.token(), Limits.PATIENCE);
  }

  void restart(String token, Duration patience) {
    close();
    start(client.address().getPort(), Optional.of(token), patience);
  }

  /** An empty gallery for drawn heads, which needs no data and no network. */
  static Served forDrawings(Path folder) {
    return new Served(folder, Recipe.named("eigenfaces").aligned(), Optional.empty());
  }

  static byte[] head(int person, int shot) {
    return HEADS.picture(person, shot).toPng();
  }

  /** Enrols three drawings under each name. */
  Served withHeads(String... names) {
    for (int i = 0; i < 3 * names.length; i++) {
      gallery.enroll(names[i / 3], HEADS.picture(i / 3, i % 3));
    }
    return this;
  }

  @Override
  public void close() {
    if (isRunning) {
      isRunning = false;
      server.close();
      gallery.close();
    }
    assertThat(faults).isEmpty();
  }
}
