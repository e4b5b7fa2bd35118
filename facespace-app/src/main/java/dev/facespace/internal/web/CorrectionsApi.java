package dev.facespace.internal.web;

import dev.facespace.internal.store.Catalog.Entry;
import dev.facespace.internal.store.Tables;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Corrects any face that is shown, by its id. The album corrects its own faces, since it knows what
 * follows for their groups. Once an uploaded face is among them, only the plain statement is made.
 */
record CorrectionsApi(ServedGallery served) {
  List<Route> routes() {
    return List.of(
        Route.change("/api/corrections/name", this::name),
        Route.change("/api/corrections/reject", this::reject),
        Route.change("/api/corrections/ignore", this::ignore),
        Route.change("/api/corrections/vouch", this::vouch));
  }

  private void name(Call call) {
    String name = call.name("name");
    List<Long> faces = call.ids("faces");
    if (areInAlbum(faces)) {
      served.requireEnrollable(faces, name);
      var unused = served.album().nameFaces(faces, name);
    } else {
      state(
          "naming faces as " + name,
          faces,
          (t, id) -> t.statements().is(id, t.people().obtain(name)));
    }
  }

  private void reject(Call call) {
    List<Long> faces = call.ids("faces");
    if (areInAlbum(faces)) {
      served.album().reject(faces);
    } else {
      state("rejecting faces", faces, this::takeFromOwner);
    }
  }

  private void takeFromOwner(Tables tables, long id) {
    new ShownFaces(tables, served.folder())
        .inAlbum(id)
        .flatMap(Entry::name)
        .flatMap(tables.people()::named)
        .or(() -> tables.statements().personOf(id))
        .ifPresent(person -> tables.statements().isNot(id, person));
  }

  private void ignore(Call call) {
    List<Long> faces =
        call.optionalInteger("group").map(served::facesOf).orElseGet(() -> call.ids("faces"));
    if (areInAlbum(faces)) {
      served.album().ignore(faces);
    } else {
      state("ignoring faces", faces, (tables, id) -> tables.statements().ignore(id));
    }
  }

  private void vouch(Call call) {
    long id = call.id("face");
    Optional<String> other = call.optionalName("not");
    state(
        "keeping a face under its name",
        List.of(id),
        (tables, face) -> {
          ShownFaces shown = new ShownFaces(tables, served.folder());
          String own = shown.enrolled(face).orElseThrow(() -> ShownFaces.none(id)).member().name();
          if (other.equals(Optional.of(own))) {
            throw new Problem(400, "'not' must be somebody other than " + own + ".");
          }
          tables.confirmations().vouch(face, other.map(shown::person));
        });
  }

  /** Refuses a face that is not shown at all. */
  private boolean areInAlbum(List<Long> faces) {
    return served.read(
        shown -> {
          List<Long> others = faces.stream().filter(id -> shown.inAlbum(id).isEmpty()).toList();
          for (long id : others) {
            if (shown.enrolled(id).isEmpty()) {
              throw ShownFaces.none(id);
            }
          }
          return others.isEmpty();
        });
  }

  private void state(String action, List<Long> faces, BiConsumer<Tables, Long> statement) {
    served.gallery().store().act(action, t -> faces.forEach(id -> statement.accept(t, id)));
  }
}
