package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.detect.YuNet;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.track.Tracker;
import dev.facespace.track.Tracking;
import dev.facespace.track.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Measures who gets a name in a visit, beside the still photo that the visit is made from. */
final class VisitsBenchmark implements Benchmark {
  /** As many as a visit of any length keeps, and far enough apart that each is described. */
  private static final int FRAMES = 12;

  private static final int KNOWN = 120;

  /** The answers for one photo, and for the clip that is made from it. */
  private record Trial(String name, List<Identification> still, List<Identification> visits) {}

  @Override
  public void run(Bench bench) {
    List<Labelled> enrolled = Source.read(bench.data().resolve("splits/lfw-5-train.csv"));
    Model model = new PhotoTrainer(Recipe.auto()).train(enrolled, List.of(), note -> {});
    List<Labelled> strangers =
        Pictures.find(bench.data().resolve("lfw/strangers")).stream()
            .map(file -> new Labelled(file, "stranger"))
            .toList();
    List<Trial> trials = Parallel.map(strangers, photo -> trial(model, photo));
    for (double rate : List.of(0.01, 0.05)) {
      Predicate<Identification> named = answer -> answer.strangerChance().orElse(1) <= rate;
      String job = "Strangers named at a rate of " + rate;
      report(job + ", photos", trials, trial -> trial.still.stream().anyMatch(named));
      report(job + ", visits", trials, trial -> trial.visits.stream().anyMatch(named));
    }
    report("Strangers with exactly one visit", trials, trial -> trial.visits.size() == 1);

    List<Labelled> all = Source.read(bench.data().resolve("splits/lfw-5-test.csv"));
    List<Labelled> spread =
        IntStream.range(0, KNOWN).mapToObj(i -> all.get(i * all.size() / KNOWN)).toList();
    List<Trial> known = Parallel.map(spread, photo -> trial(model, photo));
    report("Known people named, photos", known, trial -> names(trial.still, trial.name));
    report("Known people named, visits", known, trial -> names(trial.visits, trial.name));
  }

  /** The face sways, and its detail comes and goes by a factor of two. */
  private static Trial trial(Model model, Labelled photo) {
    Image whole = Image.read(photo.file());
    Image head = whole.crop(Box.of(whole.size()).scaled(0.6));
    List<Visit> visits = new ArrayList<>();
    Tracker tracker =
        new Tracker(
            model,
            Tracking.DEFAULT.withFinder(YuNet.standard().withMinFace(60)::findUpright),
            visits::add);
    for (int second = 0; second < FRAMES; second++) {
      int side = (int) (head.width() * (0.75 + 0.25 * Math.sin(second)));
      tracker.see(
          second, Heads.swaying(head, second).resize(new Size(side, side)).resize(head.size()));
    }
    tracker.finish(FRAMES);
    return new Trial(
        photo.name(),
        model.identify(head, Query.DEFAULT).stream().limit(1).toList(),
        visits.stream().map(Visit::identification).toList());
  }

  private static boolean names(List<Identification> answers, String name) {
    return answers.stream().anyMatch(answer -> answer.name().equals(Optional.of(name)));
  }

  private static void report(String job, List<Trial> trials, Predicate<Trial> counted) {
    Bench.report(job, 100.0 * trials.stream().filter(counted).count() / trials.size(), "%");
  }
}
