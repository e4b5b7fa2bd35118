package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.Parallel;
import dev.facespace.data.CsvWriter;
import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.evaluate.Evaluation;
import dev.facespace.evaluate.Folds;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Split;
import dev.facespace.image.Image;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How often expressions, poses, and people in several poses are named rightly. */
final class ViewsBenchmark implements Benchmark {
  private static final List<String> MOODS =
      List.of("normal", "happy", "sad", "sleepy", "surprised", "wink");

  @Override
  public void run(Bench bench) throws Exception {
    Recipe subspaces = Recipe.named("subspaces");
    onSplit(bench, "smiles", Recipe.named("expressions").aligned());
    onSplit(bench, "poses", subspaces.aligned(), subspaces.aligned().probabilistic());
    unseenPeople(bench);
    for (String recipe : List.of("eigenfaces", "fisherfaces", "local")) {
      byView(bench, Recipe.named(recipe).aligned());
    }
  }

  private static void onSplit(Bench bench, String set, Recipe... recipes) {
    Path splits = bench.data().resolve("splits");
    Split split =
        Split.given(
            Source.read(splits.resolve(set + "-train.csv")),
            Source.read(splits.resolve(set + "-test.csv")));
    for (Outcome outcome : Evaluation.of(recipes).run(split)) {
      Bench.report(set + ", " + outcome.recipe(), 100 * outcome.accuracy().share(), "%");
    }
  }

  /** Yale's six expressions, with one person held out at a time. */
  private static void unseenPeople(Bench bench) throws Exception {
    List<Labelled> photos = new ArrayList<>();
    for (Path file : Pictures.find(bench.data().resolve("yale"))) {
      String[] parts = String.valueOf(file.getFileName()).split("\\.", -1);
      if (MOODS.contains(parts[1])) {
        photos.add(new Labelled(file, parts[1], Map.of("person", parts[0])));
      }
    }
    Split split = Split.of(photos, Folds.groupedBy("person", photos.size() / MOODS.size(), 1));
    Recipe recipe = Recipe.named("expressions");
    Outcome outcome = Evaluation.of(recipe).run(split).get(0);
    Bench.report("yale's expressions on unseen people", 100 * outcome.accuracy().share(), "%");

    StringBuilder list = new StringBuilder();
    for (int i = 0; i < photos.size(); i++) {
      Path crop = bench.scratch().resolve(i + ".png");
      recipe.specimens(Image.read(photos.get(i).file())).get(0).crop().write(crop);
      new CsvWriter(list)
          .row(
              photos.get(i).file(),
              crop,
              MOODS.indexOf(photos.get(i).name()),
              split.folds().get(i));
    }
    JsonNode peer =
        bench.peer("expressions.py", Files.writeString(bench.scratch().resolve("folds.csv"), list));
    Bench.report("OpenCV's Fisherfaces, whole pictures", peer.path("whole").asDouble(), "%");
    Bench.report("OpenCV's Fisherfaces, Facespace's crops", peer.path("cropped").asDouble(), "%");
  }

  /** A file of {@code poses} is named for its person, pose, expression and eyes. */
  private static void byView(Bench bench, Recipe recipe) {
    List<Labelled> photos = Source.read(bench.data().resolve("poses"));
    List<Specimen> faces =
        Parallel.map(photos, photo -> recipe.specimens(Image.read(photo.file())).get(0));
    List<String[]> parts =
        photos.stream()
            .map(photo -> String.valueOf(photo.file().getFileName()).split("[_.]", -1))
            .toList();
    Map<Boolean, List<Integer>> enrolled =
        IntStream.range(0, photos.size())
            .boxed()
            .collect(Collectors.partitioningBy(i -> parts.get(i)[2].equals("neutral")));
    List<Integer> tested = enrolled.getOrDefault(false, List.of());
    for (boolean perView : List.of(false, true)) {
      List<Example> examples =
          enrolled.getOrDefault(true, List.of()).stream()
              .map(
                  i ->
                      new Example(
                          new Member(i, photos.get(i).name(), "", perView ? parts.get(i)[1] : ""),
                          faces.get(i).appearance()))
              .toList();
      List<Identification> answers =
          recipe.fit(examples).identify(tested.stream().map(faces::get).toList(), Query.DEFAULT);
      String job =
          "poses' people, " + recipe.name() + (perView ? ", a space for each view" : ", one space");
      share(
          job,
          tested,
          i -> answers.get(i).candidates().get(0).name().equals(photos.get(tested.get(i)).name()));
      if (perView) {
        share(
            "Its choice of view",
            tested,
            i -> answers.get(i).view().equals(Optional.of(parts.get(tested.get(i))[1])));
      }
    }
  }

  private static void share(String job, List<Integer> tested, IntPredicate right) {
    Bench.report(
        job, 100.0 * IntStream.range(0, tested.size()).filter(right).count() / tested.size(), "%");
  }
}
