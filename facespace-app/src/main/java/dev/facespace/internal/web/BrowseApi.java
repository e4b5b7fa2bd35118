package dev.facespace.internal.web;

import dev.facespace.album.Days;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Catalog.Entry;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists the people, and faces in date order: a person's, a group's, or those that a search finds.
 */
record BrowseApi(ServedGallery served) {
  private static final int USUAL_LIMIT = 100;

  private static final Comparator<Entry> OLDEST_FIRST =
      Comparator.comparing((Entry face) -> face.taken().orElse(LocalDateTime.MAX))
          .thenComparingLong(Entry::photo)
          .thenComparingDouble(face -> face.seconds().orElse(0))
          .thenComparingLong(Entry::id);

  private enum Among {
    ALL,
    ALONE,
    IGNORED
  }

  private enum Order {
    OLDEST,
    NEWEST
  }

  List<Route> routes() {
    return List.of(
        Route.get("/api/directory", call -> call.reply(served.directory().toJson())),
        Route.get("/api/photos", this::list),
        Route.get("/api/faces/{face}/id", this::identifyEnrolled));
  }

  private void identifyEnrolled(Call call) {
    long number = call.id("face");
    var face = served.read(shown -> shown.tables().enrolments().numbered(number));
    call.reply(Json.object().put("id", face.orElseThrow(() -> ShownFaces.none(number)).face()));
  }

  private void list(Call call) {
    Optional<String> name = call.optionalName("name");
    List<Entry> all =
        name.map(this::facesOf)
            .or(() -> call.optionalInteger("group").map(n -> served.read(s -> s.inGroup(n))))
            .orElseGet(() -> among(call.choice("among", Among.ALL), call.names("with")));
    List<Entry> found = search(all, call);
    List<Entry> page =
        found.stream()
            .sorted(
                call.choice("order", Order.OLDEST) == Order.OLDEST
                    ? OLDEST_FIRST
                    : OLDEST_FIRST.reversed())
            .skip(call.count("offset", 0))
            .limit(call.count("limit", USUAL_LIMIT))
            .toList();
    call.reply(
        served.read(
            shown ->
                Json.object()
                    .put("unfiltered", all.size())
                    .put("total", found.size())
                    .put("faces", page.stream().map(shown::describe).toList())
                    .put("added", name.map(one -> added(shown, one, all)).orElse(List.of()))));
  }

  private List<Entry> facesOf(String name) {
    return served.read(shown -> shown.ofPerson(shown.person(name)));
  }

  /** A photo is listed by one face: that of the first person searched for, or else its largest. */
  private List<Entry> among(Among part, List<String> names) {
    Set<Long> photos = new HashSet<>();
    return switch (part) {
      case ALL ->
          (names.isEmpty() ? served.directory().visible() : facesOf(names.get(0)))
              .stream().filter(face -> photos.add(face.photo())).toList();
      case ALONE -> served.directory().alone();
      case IGNORED -> served.directory().ignored();
    };
  }

  private List<Entry> search(List<Entry> faces, Call call) {
    Days days =
        new Days(
            call.optionalText("from").map(Days::parse).orElse(Days.ALWAYS).first(),
            call.optionalText("to").map(Days::parse).orElse(Days.ALWAYS).last());
    Stream<Entry> found = faces.stream().filter(face -> days.includes(face.taken()));
    for (String other : call.names("with")) {
      Set<Long> theirs = facesOf(other).stream().map(Entry::photo).collect(Collectors.toSet());
      found = found.filter(face -> theirs.contains(face.photo()));
    }
    return found.toList();
  }

  /** A person's enrolled faces whose photos are not in the album. */
  private static List<Json> added(ShownFaces shown, String name, List<Entry> inAlbum) {
    Set<Long> listed = inAlbum.stream().map(Entry::id).collect(Collectors.toSet());
    return shown.tables().enrolments().of(shown.person(name)).stream()
        .filter(face -> !listed.contains(face.face()))
        .map(ShownFaces::describe)
        .toList();
  }
}
