package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.data.Source;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;

/** {@code train} as a whole process beside a Python script, and batches beside OpenCV's. */
final class TrainBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    Path yaleb = Photos.yalebWithMirrors(bench);
    train(bench, "400 × 10,304", bench.data().resolve("orl"));
    train(bench, "2,396 × 32,256", yaleb);
    identify(bench, "orl-5");
    identify(bench, "yaleb-light");
  }

  private static void train(Bench bench, String size, Path folder) throws Exception {
    Path model = bench.scratch().resolve("model");
    for (String recipe : List.of("eigenfaces", "fisherfaces")) {
      ProcessBuilder train =
          bench.facespace(
              "train",
              folder,
              "--aligned",
              "--recipe",
              recipe,
              "--components",
              150,
              "--output",
              model);
      Bench.race(
          "`train` `%s` from PGM files, whole process, %s".formatted(recipe, size),
          5,
          () -> Bench.output(train),
          "Pillow and scikit-learn",
          () -> bench.peer("train.py", recipe, folder, bench.scratch().resolve("pickle")));
    }
  }

  /** Both sides start from decoded pictures, and keep every component. */
  private static void identify(Bench bench, String split) throws Exception {
    Path training = bench.data().resolve("splits/" + split + "-train.csv");
    Path test = bench.data().resolve("splits/" + split + "-test.csv");
    List<Image> probes = Parallel.map(Source.read(test), photo -> Image.read(photo.file()));
    JsonNode peer = bench.peer("predict.py", training, test);
    for (String name : List.of("eigenfaces", "fisherfaces")) {
      Model model = Recipe.named(name).aligned().withComponents(10_000).train(training);
      Bench.Work all = () -> model.identifyAll(probes, Query.DEFAULT);
      Bench.seconds(15, all);
      Bench.compare(
          "Identify %d pictures with `%s`, %s".formatted(probes.size(), name, split),
          Bench.seconds(9, all),
          "OpenCV's `predict`",
          peer.get(name).asDouble());
    }
  }
}
