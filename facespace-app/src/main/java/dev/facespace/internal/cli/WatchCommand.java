package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.app.video.LogLine;
import dev.facespace.app.video.VideoSource;
import dev.facespace.app.video.VideoWriter;
import dev.facespace.app.video.Watch;
import dev.facespace.detect.Detector;
import dev.facespace.image.Image;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Marks;
import dev.facespace.internal.output.Messages;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.track.Tracking;
import dev.facespace.track.Visit;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "watch",
    description = "Log who appears in a video, at a camera or in a stream: a line for each visit.",
    footer = {
      "%nExamples:",
      "  facespace watch people.faces corridor.mp4 --place \"Main corridor\"",
      "  facespace watch people.faces clip.mov --snapshots visits/ --annotate named.mp4",
      "  facespace watch people.faces camera --format csv > visits.csv",
      "  facespace watch people.faces rtsp://door.local/live --format json",
      "%nCtrl-C logs the open visits and stops."
    })
final class WatchCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "GALLERY",
      description = "A gallery, a model, or a folder or list of known people.")
  private String known = "";

  @Parameters(
      index = "1",
      paramLabel = "VIDEO",
      description = "A file, a stream's address, 'camera', or another camera such as 'camera:1'.")
  private String video = "";

  @Option(names = "--place", paramLabel = "TEXT", description = "The place to name in each line.")
  private String place = "";

  @Mixin private RateOption rate = new RateOption();

  @Option(
      names = "--snapshots",
      paramLabel = "FOLDER",
      description = "Write the best picture of each visit here.")
  private @Nullable Path snapshots;

  @Option(
      names = "--annotate",
      paramLabel = "FILE",
      description = "Write a copy with boxes and names, as a new .mp4, .mov or .mkv file.")
  private @Nullable Path annotate;

  @Option(
      names = "--expressions",
      paramLabel = "GALLERY",
      description = "Add each visit's expressions over time, from a gallery of expressions.")
  private @Nullable Path expressions;

  @Option(
      names = "--start-time",
      paramLabel = "TIME",
      description = "When the video began, such as 2026-05-04T09:30. Default: what it says itself.")
  private @Nullable String startTime;

  @Option(names = "--duration", paramLabel = "SECONDS", description = "Stop after so much video.")
  private double duration = Double.POSITIVE_INFINITY;

  @Option(
      names = "--gap",
      paramLabel = "SECONDS",
      description = "How long a face may be missed within one visit. Default: 2.")
  private double gap = Tracking.DEFAULT.gap();

  @Option(
      names = "--min-face",
      paramLabel = "PIXELS",
      description = "The smallest face to look for. Default: follows the video's size.")
  private @Nullable Integer minFace;

  @Override
  void run() {
    if (known.contains("://")) {
      throw new FacespaceException("Give the gallery first, and then the stream's address.");
    }
    VideoSource source = VideoSource.parse(video);
    Tracking settings = settings();
    Optional<OffsetDateTime> start = Optional.ofNullable(startTime).map(WatchCommand::parseTime);
    Watch watch = new Watch(model(Path.of(known)), settings).at(place).lasting(duration);
    start.ifPresent(watch::beginningAt);
    try (Interruption interruption = new Interruption(watch::stop);
        VideoWriter copy = annotate == null ? null : VideoWriter.create(annotate)) {
      Log log = new Log(Optional.ofNullable(copy));
      Watch.Result result = watch.run(source, log);
      log.conclude(result);
      if (copy != null && !log.live) {
        log.annotations.draw(source, result, copy, console, interruption::happened);
        if (interruption.happened()) {
          console.note("Interrupted before " + annotate + " was complete.");
        }
      }
    }
  }

  private Tracking settings() {
    Tracking settings = Tracking.DEFAULT.withQuery(rate.query()).withGap(gap);
    if (minFace != null) {
      settings = settings.withFinder(Detector.best().withMinFace(minFace)::findUpright);
    }
    if (expressions != null) {
      settings = settings.withExpressions(Inputs.model(expressions, console));
    }
    return annotate == null ? settings : settings.withRoutes();
  }

  private Model model(Path path) {
    return Inputs.isSource(path)
        ? new PhotoTrainer(Recipe.auto())
            .train(Inputs.sources(List.of(path), console), List.of(), console)
        : Inputs.model(path, console);
  }

  /** A time without an offset is this machine's. */
  private static OffsetDateTime parseTime(String text) {
    try {
      TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(text.strip().replace(' ', 'T'));
      return time.isSupported(ChronoField.OFFSET_SECONDS)
          ? OffsetDateTime.from(time)
          : LocalDateTime.from(time).atZone(ZoneId.systemDefault()).toOffsetDateTime();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "The start time '" + text + "' is not of the form 2026-05-04T09:30:00+02:00.", e);
    }
  }

  /** Prints each visit, and writes the files that were asked for. */
  private final class Log implements Watch.Listener {
    private Optional<VideoWriter> copy;
    private final Annotations annotations = new Annotations();
    private Optional<Output.Lines> lines = Optional.empty();
    private boolean live;
    private int visits;

    Log(Optional<VideoWriter> copy) {
      this.copy = copy;
    }

    @Override
    public void opened(boolean isLive) {
      live = isLive;
      String columns =
          String.join(" ", LogLine.COLUMNS) + (expressions == null ? "" : " expressions");
      if (snapshots != null) {
        OutputFile.folder(snapshots);
        columns += " snapshot";
      }
      lines = Optional.of(output.open(columns));
      if (live) {
        console.note("Watching. Ctrl-C logs the open visits and stops.");
      }
    }

    @Override
    public void visit(LogLine line) {
      visits++;
      Json fields = Json.of(line.fields());
      if (output.isCsv()) {
        fields.put("expressions", line.expressions());
      }
      Optional<Path> snapshot = Optional.ofNullable(snapshots).flatMap(into -> save(into, line));
      if (snapshots != null) {
        fields.put("snapshot", snapshot);
      }
      lines.orElseThrow().add(fields, words(line) + snapshot.map(file -> "  " + file).orElse(""));
      if (copy.isPresent() && !live) {
        annotations.add(line);
      }
    }

    /** A full disk must not cost the visit its line. */
    private Optional<Path> save(Path folder, LogLine line) {
      try {
        return Optional.of(Snapshots.write(folder, line));
      } catch (FacespaceException e) {
        fail(Messages.of(e));
        return Optional.empty();
      }
    }

    @Override
    public void frame(double seconds, Image picture, Supplier<List<Identification>> faces) {
      if (live) {
        try {
          copy.ifPresent(writer -> writer.write(seconds, Marks.named(picture, faces.get())));
        } catch (FacespaceException e) {
          copy = Optional.empty();
          fail(e.getMessage() + " The log goes on.");
        }
      }
    }

    @Override
    public void note(String message) {
      console.note(message);
    }

    @Override
    public void report(String stage, long done, long total) {
      console.report(stage, done, total);
    }

    void conclude(Watch.Result result) {
      if (visits == 0) {
        note("No face was seen in " + time(result.seconds()) + " of video.");
      }
      if (result.dropped() > 0) {
        note("Dropped " + Words.count(result.dropped(), "frame", "frames") + " to keep up.");
      }
      result.fault().ifPresent(this::fail);
    }

    private void fail(String message) {
      console.markFailure();
      note(message);
    }
  }

  private static String words(LogLine line) {
    Visit visit = line.visit();
    DateTimeFormatter clock = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    return line.time().map(time -> clock.format(time) + "  ").orElse("")
        + (time(visit.start()) + " to " + time(visit.end()) + "  " + line.label())
        + line.place().map(name -> "  at " + name).orElse("")
        + ("  (track " + visit.track())
        + (visit.expressions().isEmpty() ? ")" : "; " + line.expressions() + ")");
  }

  /** Such as 1:02.5, or 1:01:02.5. */
  private static String time(double seconds) {
    long tenths = Math.round(10 * seconds);
    long minutes = tenths / 600;
    String rest = String.format(Locale.ROOT, ":%04.1f", tenths % 600 / 10.0);
    return minutes < 60
        ? minutes + rest
        : String.format(Locale.ROOT, "%d:%02d%s", minutes / 60, minutes % 60, rest);
  }
}
