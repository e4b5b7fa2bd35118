package dev.facespace.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A gallery with a server on a free port of loopback. A fault of the server's fails the test. */
final class Served implements AutoCloseable {
  static final SyntheticHeads HEADS = SyntheticHeads.of(5);

  final Gallery gallery;
  final WebServer server;
  final Client client;
  private final List<Throwable> faults = Collections.synchronizedList(new ArrayList<>());

  Served(Path folder, Recipe recipe, Optional<Path> album) {
    gallery = Gallery.open(folder.resolve("people.faces"), recipe);
    Hosting hosting =
        new Hosting("127.0.0.1", 0, List.of("Faces.test"), Optional.empty(), Query.DEFAULT, album);
    server = WebServer.start(gallery, hosting, faults::add);
    client = new Client(server.address(), server.address().getQuery().replace("token=", ""));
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
    try (gallery) {
      server.close();
    }
    assertThat(faults).isEmpty();
  }
}
