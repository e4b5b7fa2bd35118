package dev.facespace.bench;

import dev.facespace.app.video.LogLine;
import dev.facespace.app.video.VideoSource;
import dev.facespace.app.video.VideoWriter;
import dev.facespace.app.video.Watch;
import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.image.Affine;
import dev.facespace.image.Border;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.track.Tracking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times {@code watch} on 720p H.264 in which two people at a time walk past each other, beside a
 * loop of OpenCV's cascade and LBPH.
 */
final class VideoBenchmark implements Benchmark {
  private static final Size SIZE = new Size(1280, 720);
  private static final int RATE = 30;
  private static final int PEOPLE = 20;
  private static final int PHOTOS = 5;

  /** Seconds that each person takes to cross. */
  private static final int WALK = 4;

  /** The peer's loop costs the same for every frame, so it is timed on the first few. */
  private static final int PEER_FRAMES = 60;

  @Override
  public void run(Bench bench) throws Exception {
    List<Labelled> photos =
        Source.read(bench.data().resolve("splits/lfw-5-train.csv")).subList(0, PEOPLE * PHOTOS);
    Model model = new PhotoTrainer(Recipe.auto()).train(photos, List.of(), note -> {});
    Path saved = bench.scratch().resolve("people.model");
    model.save(saved);
    List<Image> heads = new ArrayList<>();
    for (int person = 0; person < PEOPLE; person++) {
      String folder = "lfw/people/" + photos.get(person * PHOTOS).name();
      Image photo = Image.read(Pictures.find(bench.data().resolve(folder)).get(PHOTOS));
      heads.add(photo.crop(Box.of(photo.size()).scaled(0.7)));
    }
    Image room = Image.read(Pictures.find(bench.data().resolve("nonfaces")).get(0)).resize(SIZE);
    for (boolean panning : List.of(false, true)) {
      int seconds = panning ? 12 : 60;
      Path clip = compose(bench.scratch().resolve(seconds + ".mp4"), seconds, room, panning, heads);
      String job = "720p, %d s, %s camera".formatted(seconds, panning ? "moving" : "fixed");
      if (!panning) {
        double whole = Bench.seconds(1, () -> Bench.output(bench.facespace("watch", saved, clip)));
        Bench.report(job + ": the whole command", seconds / whole, "× real time");
      }
      List<LogLine> lines = new ArrayList<>();
      Watch watch = new Watch(model, Tracking.DEFAULT);
      double ours = Bench.seconds(1, () -> watch.run(VideoSource.file(clip), lines::add));
      double peer =
          bench.peer("watch.py", list(bench, photos), clip, PEER_FRAMES).get("seconds").asDouble();
      Bench.compare(job, ours, "cascade and LBPH", peer * seconds * RATE / PEER_FRAMES);
      Bench.compare(
          job, ours, "the same on every third frame", peer * seconds * RATE / PEER_FRAMES / 3);
      Bench.report(job, seconds / ours, "× real time");
      Bench.report(job + ": visits logged, of " + 2 * seconds / WALK, lines.size(), "visits");
    }
  }

  private static Path list(Bench bench, List<Labelled> photos) throws IOException {
    StringBuilder rows = new StringBuilder();
    photos.forEach(photo -> new CsvWriter(rows).row(photo.file(), photo.name()));
    return Files.writeString(bench.scratch().resolve("photos.csv"), rows);
  }

  private static Path compose(
      Path file, int seconds, Image room, boolean panning, List<Image> heads) {
    try (VideoWriter writer = VideoWriter.create(file)) {
      for (int frame = 0; frame < seconds * RATE; frame++) {
        double time = (double) frame / RATE;
        Affine pan = Affine.translation(panning ? 80 * Math.sin(time) : 0, 0);
        Canvas canvas = Canvas.over(room.warp(pan, SIZE, Border.REPLICATE));
        int pair = (int) time / WALK;
        int walked = (int) (1000 * (time / WALK - pair));
        canvas.draw(Heads.swaying(heads.get(2 * pair % PEOPLE), time), 50 + walked, 220);
        canvas.draw(Heads.swaying(heads.get((2 * pair + 1) % PEOPLE), -time), 1050 - walked, 280);
        writer.write(time, canvas.toImage());
      }
    }
    return file;
  }
}
