package dev.facespace.internal.web;

import dev.facespace.app.video.LogLine;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Verdict;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A visit in an uploaded clip. It holds its person's id and not their name, so it follows whatever
 * becomes of them in the gallery. Thread-safe.
 */
final class ClipVisit {
  private final Map<String, @Nullable Object> fields;
  private final double start;
  private final byte[] snapshot;
  private final Optional<Integer> recognised;

  /** The enrolled face that it is most like, by which a merged person is found again. */
  private final long nearest;

  private Optional<Integer> person;
  private boolean isIgnored;

  /** Takes the ids of the people as the run's model names them. */
  ClipVisit(LogLine line, Map<String, Integer> people) {
    this.fields = line.fields();
    this.start = line.visit().start();
    this.snapshot = Call.jpeg(line.visit().snapshot());
    this.recognised = line.visit().name().map(people::get);
    this.nearest = line.visit().identification().candidates().get(0).nearest().id();
    this.person = recognised;
    fields.put("name", null);
  }

  double start() {
    return start;
  }

  byte[] snapshot() {
    return snapshot.clone();
  }

  synchronized boolean isIgnored() {
    return isIgnored;
  }

  synchronized boolean isOf(int somebody) {
    return person.equals(Optional.of(somebody));
  }

  synchronized void correct(Optional<Integer> to, boolean ignores) {
    person = to;
    isIgnored = ignores;
  }

  synchronized Optional<String> name(Tables tables) {
    return person
        .flatMap(tables.people()::nameOf)
        .or(
            () ->
                person
                    .filter(any -> person.equals(recognised))
                    .flatMap(any -> tables.enrolments().numbered(nearest))
                    .map(face -> face.member().name()));
  }

  /** As {@code watch} logs it. The scores hold only for the answer that was given then. */
  synchronized Json toJson(Tables tables) {
    Optional<String> name = name(tables);
    Json line = Json.of(fields).put("name", name);
    if (!person.equals(recognised) || name.isPresent() != recognised.isPresent()) {
      line.put("verdict", name.isPresent() ? Verdict.KNOWN : Verdict.UNKNOWN)
          .put("score", null)
          .put("strangerChance", null);
    }
    return line;
  }
}
