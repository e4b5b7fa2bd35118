package dev.facespace.internal.cli;

import dev.facespace.Progress;
import dev.facespace.app.video.LogLine;
import dev.facespace.app.video.VideoReader;
import dev.facespace.app.video.VideoSource;
import dev.facespace.app.video.VideoWriter;
import dev.facespace.app.video.Watch;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.track.Visit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * Draws a recording's visits on a copy of it. This is a second pass, so that each face carries its
 * visit's final name from its first frame on. Not thread-safe.
 */
final class Annotations {
  /** Positions further apart than this many seconds have a miss between them. */
  private static final double MISS = 0.35;

  /** A visit without its snapshot. */
  private record Tag(
      String label,
      int colour,
      double end,
      NavigableMap<Double, Box> route,
      List<Visit.Expression> expressions) {}

  /** The tags that are yet to show, the earliest first. */
  private final Queue<Tag> coming =
      new PriorityQueue<>(Comparator.comparing(tag -> tag.route.firstKey()));

  /**
   * Adds a visit that was tracked {@linkplain dev.facespace.track.Tracking#withRoutes with routes}.
   */
  void add(LogLine line) {
    Visit visit = line.visit();
    int colour = visit.name().isPresent() ? Canvas.GREEN : Canvas.ORANGE;
    NavigableMap<Double, Box> route = new TreeMap<>();
    visit.route().forEach(position -> route.put(position.seconds(), position.box()));
    coming.add(new Tag(line.label(), colour, visit.end(), route, visit.expressions()));
  }

  /** Copies the recording as far as it was watched, or until {@code stopped} is true. */
  void draw(
      VideoSource source,
      Watch.Result watched,
      VideoWriter copy,
      Progress progress,
      BooleanSupplier stopped) {
    List<Tag> showing = new ArrayList<>();
    try (VideoReader reader = VideoReader.open(source, stopped)) {
      while (!stopped.getAsBoolean() && reader.end() < watched.seconds() && reader.next()) {
        double seconds = reader.seconds();
        while (!coming.isEmpty() && coming.element().route.firstKey() <= seconds) {
          showing.add(coming.remove());
        }
        showing.removeIf(tag -> tag.end <= seconds);
        copy.write(seconds, marked(reader.image(), showing, seconds));
        progress.report("Annotating", (long) seconds, (long) Math.ceil(watched.seconds()));
      }
    }
  }

  private static Image marked(Image picture, List<Tag> showing, double seconds) {
    if (showing.isEmpty()) {
      return picture;
    }
    Canvas canvas = Canvas.over(picture);
    for (Tag tag : showing) {
      String label =
          tag.expressions.stream()
              .filter(stretch -> seconds < stretch.end())
              .findFirst()
              .map(stretch -> tag.label + ", " + stretch.label())
              .orElse(tag.label);
      place(tag.route, seconds).ifPresent(box -> canvas.box(box, label, tag.colour));
    }
    return canvas.toImage();
  }

  /** Between two positions the box glides from one to the other. */
  private static Optional<Box> place(NavigableMap<Double, Box> route, double seconds) {
    Map.Entry<Double, Box> before = route.floorEntry(seconds);
    Map.Entry<Double, Box> after = route.higherEntry(seconds);
    double since = seconds - before.getKey();
    Box from = before.getValue();
    if (after == null || after.getKey() - before.getKey() > MISS) {
      return since < MISS / 2 ? Optional.of(from) : Optional.empty();
    }
    double share = since / (after.getKey() - before.getKey());
    Box to = after.getValue();
    return Optional.of(
        new Box(
            between(from.x(), to.x(), share),
            between(from.y(), to.y(), share),
            between(from.width(), to.width(), share),
            between(from.height(), to.height(), share)));
  }

  private static double between(double from, double to, double share) {
    return from + share * (to - from);
  }
}
