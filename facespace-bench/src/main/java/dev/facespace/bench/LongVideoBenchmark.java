package dev.facespace.bench;

import dev.facespace.app.video.LogLine;
import dev.facespace.app.video.VideoSource;
import dev.facespace.app.video.VideoWriter;
import dev.facespace.app.video.Watch;
import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.track.Tracking;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;

/** Measures memory over 100,000 frames, in which one person stays while others come and go. */
final class LongVideoBenchmark implements Benchmark {
  private static final int FRAMES = 100_000;
  private static final int RATE = 100;
  private static final int READINGS = 5;
  private static final Size PHOTO = new Size(96, 96);

  @Override
  public void run(Bench bench) {
    List<Labelled> photos =
        Source.read(bench.data().resolve("splits/lfw-1-train.csv")).subList(0, 20);
    Model model = new PhotoTrainer(Recipe.auto()).train(photos, List.of(), note -> {});
    List<Image> heads =
        photos.stream().map(photo -> Image.read(photo.file()).resize(PHOTO)).toList();
    Path clip = bench.scratch().resolve("long.mkv");
    try (VideoWriter writer = VideoWriter.create(clip)) {
      for (int frame = 0; frame < FRAMES; frame++) {
        int second = frame / RATE;
        Canvas canvas = Canvas.blank(new Size(192, 96), Canvas.BLACK).draw(heads.get(0), 0, 0);
        if (second % 5 < 2) {
          canvas.draw(heads.get(1 + second / 5 % (heads.size() - 1)), 96, 0);
        }
        writer.write((double) frame / RATE, canvas.toImage());
      }
    }
    new Watch(model, Tracking.DEFAULT).run(VideoSource.file(clip), new Gauge());
  }

  private static final class Gauge implements Watch.Listener {
    private int visits;
    private long next = FRAMES / READINGS;

    @Override
    public void visit(LogLine line) {
      visits++;
    }

    @Override
    public void report(String stage, long seconds, long total) {
      if ((seconds + 1) * RATE >= next) {
        String job = "After %d frames and %d visits: ".formatted(next, visits);
        next += FRAMES / READINGS;
        System.gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        Bench.report(job + "live heap", heap / 1048576.0, "MB");
        try {
          Bench.report(job + "resident", Bench.megabytes(ProcessHandle.current(), "VmRSS"), "MB");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }
}
