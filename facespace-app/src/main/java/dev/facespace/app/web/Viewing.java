package dev.facespace.app.web;

import dev.facespace.FacespaceException;
import dev.facespace.app.Json;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.media.LogLine;
import dev.facespace.media.VideoSource;
import dev.facespace.media.Watch;
import dev.facespace.track.Visit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** One run over an uploaded clip, which is deleted when the run ends. Thread-safe. */
final class Viewing implements Job.Task {
  private record Kept(double start, Json line, List<Object> row, ByteBuffer snapshot) {}

  private final Watch watch;
  private final Path clip;
  private final String name;
  private final Map<Long, Kept> byTrack = new ConcurrentSkipListMap<>();
  private volatile double seconds;

  Viewing(Watch watch, Path clip, String name) {
    this.watch = watch;
    this.clip = clip;
    this.name = name;
  }

  @Override
  public String kind() {
    return "video";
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
        Visit visit = line.visit();
        ByteBuffer snapshot = ByteBuffer.wrap(Call.jpeg(visit.snapshot()));
        byTrack.put(
            (long) visit.track(),
            new Kept(visit.start(), Json.of(line.fields()), line.toCsv(), snapshot));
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

  private Stream<Kept> visits() {
    return byTrack.values().stream().sorted(Comparator.comparingDouble(Kept::start));
  }

  @Override
  public Json results() {
    return Json.object()
        .put("file", name)
        .put("seconds", seconds)
        .put("visits", visits().map(Kept::line).toList());
  }

  String toCsv() {
    StringBuilder text = new StringBuilder();
    CsvWriter table = new CsvWriter(text);
    table.row(LogLine.COLUMNS);
    visits().forEach(visit -> table.row(visit.row()));
    return text.toString();
  }

  byte[] snapshot(long track) {
    Kept visit = byTrack.get(track);
    if (visit == null) {
      throw new Problem(404, "The video has no visit with the track " + track + ".");
    }
    return visit.snapshot().array();
  }
}
