package dev.facespace.internal.web;

import dev.facespace.album.Suggestion;
import dev.facespace.gallery.Suspicion;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Catalog.Entry;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Member;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The likely mistakes and the album's questions. Finding them takes long in a large gallery, so the
 * last ones found are given, less those that no longer apply.
 */
final class ReviewApi {
  /** Of each kind. Others move up as these are settled. */
  private static final int MOST_LISTED = 36;

  /** Whether a face, with the so many of its group, is who another is. */
  private record Question(long face, long other, int faces) {}

  private final ServedGallery served;
  private final ScheduledExecutorService threads;
  private final Background<List<Suspicion>> mistakes;
  private final Background<List<Question>> questions;

  ReviewApi(ServedGallery served, ScheduledExecutorService threads, Runnable onNews) {
    this.served = served;
    this.threads = threads;
    Supplier<Long> stamp = () -> served.stamp().changes();
    this.mistakes = new Background<>(stamp, served.gallery()::check, threads, onNews);
    this.questions = new Background<>(stamp, this::findQuestions, threads, onNews);
  }

  List<Route> routes() {
    return List.of(Route.get("/api/review", this::list));
  }

  private List<Question> findQuestions() {
    if (served.folder().isEmpty()) {
      return List.of();
    }
    served.album().regroup((stage, done, total) -> stopIfClosed());
    return served.album().suggestions().stream().map(ReviewApi::question).toList();
  }

  private void stopIfClosed() {
    if (threads.isShutdown()) {
      throw new CancellationException();
    }
  }

  private static Question question(Suggestion one) {
    return new Question(one.faces().get(0).id(), one.others().get(0).id(), one.faces().size());
  }

  private void list(Call call) {
    questions.refresh();
    Background.Known<List<Suspicion>> doubts = mistakes.get();
    Background.Known<List<Question>> open = questions.get();
    call.reply(
        served.read(
            shown ->
                Json.object()
                    .put("current", doubts.isCurrent() && open.isCurrent())
                    .put("mistakes", first(doubts, one -> describe(shown, one)))
                    .put("questions", first(open, one -> describe(shown, one)))));
  }

  private static <T> List<Json> first(
      Background.Known<List<T>> known, Function<T, Optional<Json>> describe) {
    return known.value().orElse(List.of()).stream()
        .map(describe)
        .flatMap(Optional::stream)
        .limit(MOST_LISTED)
        .toList();
  }

  private static Optional<Json> describe(ShownFaces shown, Suspicion doubt) {
    Optional<Json> face = ifUnchanged(shown, doubt.face());
    Optional<Json> other = ifUnchanged(shown, doubt.other());
    return face.isEmpty() || other.isEmpty() || doubt.isSettled(shown.tables())
        ? Optional.empty()
        : Optional.of(Answers.suspicion(doubt).put("face", face).put("other", other));
  }

  /** Describes an enrolled face that still has the name which it had. */
  private static Optional<Json> ifUnchanged(ShownFaces shown, Member was) {
    Optional<Enrolments.Entry> face = shown.tables().enrolments().numbered(was.id());
    return face.filter(now -> now.member().name().equals(was.name()))
        .map(now -> shown.describe(now.face()));
  }

  private static Optional<Json> describe(ShownFaces shown, Question question) {
    List<Entry> both =
        Stream.of(question.face(), question.other())
            .flatMap(id -> shown.inAlbum(id).stream())
            .filter(face -> !face.ignored())
            .toList();
    return both.size() < 2 || !isOpen(shown.tables(), both.get(0), both.get(1))
        ? Optional.empty()
        : Optional.of(
            Json.object()
                .put("face", shown.describe(both.get(0)))
                .put("other", shown.describe(both.get(1)))
                .put("faces", question.faces()));
  }

  private static boolean isOpen(Tables tables, Entry face, Entry other) {
    int person =
        other
            .name()
            .flatMap(tables.people()::named)
            .orElseGet(() -> tables.groups().label(other.group()).owner());
    return face.name().isEmpty()
        && (other.name().isPresent() || (other.group() != 0 && other.group() != face.group()))
        && !tables.statements().denies(face.id(), person);
  }
}
