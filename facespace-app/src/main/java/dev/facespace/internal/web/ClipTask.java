package dev.facespace.internal.web;

import dev.facespace.FacespaceException;
import dev.facespace.app.video.LogLine;
import dev.facespace.app.video.VideoSource;
import dev.facespace.app.video.Watch;
import dev.facespace.internal.output.Columns;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** One run over an uploaded clip, which is deleted when the run ends. Thread-safe. */
final class ClipTask implements Job.Task {
  private final Watch watch;
  private final Path clip;
  private final String name;
  private final Store store;
  private final Map<String, Integer> people;
  private final Map<Long, ClipVisit> byTrack = new ConcurrentSkipListMap<>();
  private final Set<Integer> forgotten = ConcurrentHashMap.newKeySet();
  private volatile double seconds;

  /** Takes the ids of the people whom the watch's model knows. */
  ClipTask(Watch watch, Path clip, String name, Store store, Map<String, Integer> people) {
    this.watch = watch;
    this.clip = clip;
    this.name = name;
    this.store = store;
    this.people = people;
  }

  @Override
  public void run(Job job) throws IOException {
    try {
      Watch.Result result = watch.run(VideoSource.file(clip, name), listener(job));
      seconds = result.seconds();
      if (result.fault().isPresent()) {
        throw new FacespaceException(result.fault().get());
      }
    } finally {
      Files.delete(clip);
    }
  }

  private Watch.Listener listener(Job job) {
    return new Watch.Listener() {
      @Override
      public void visit(LogLine line) {
        byTrack.put((long) line.visit().track(), new ClipVisit(line, people));
        dropForgotten();
        job.announce();
      }

      @Override
      public void report(String stage, long done, long total) {
        seconds = (double) done;
        job.show(stage, done, total);
        if (job.isCancelled()) {
          watch.stop();
        }
      }
    };
  }

  /** Drops the visits of somebody who is about to be forgotten, and those that are yet to come. */
  void forget(String person) {
    store.read(
        tables -> {
          tables.people().named(person).ifPresent(forgotten::add);
          return byTrack.values().removeIf(one -> one.name(tables).equals(Optional.of(person)));
        });
  }

  private void dropForgotten() {
    byTrack.values().removeIf(visit -> forgotten.stream().anyMatch(visit::isOf));
  }

  private Stream<ClipVisit> visits() {
    return byTrack.values().stream()
        .filter(visit -> !visit.isIgnored())
        .sorted(Comparator.comparingDouble(ClipVisit::start));
  }

  private List<Json> lines() {
    return store.read(tables -> visits().map(visit -> visit.toJson(tables)).toList());
  }

  @Override
  public Json summary() {
    return Json.object()
        .put("file", name)
        .put("seconds", seconds)
        .put("visitCount", visits().count());
  }

  @Override
  public Json results() {
    return summary().put("visits", lines());
  }

  String toCsv() {
    return new Columns(LogLine.COLUMNS).csv(lines().stream());
  }

  ClipVisit visit(long track) {
    ClipVisit visit = byTrack.get(track);
    if (visit == null) {
      throw new Problem(404, "The video has no visit with the track " + track + ".");
    }
    return visit;
  }
}
