package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Survey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code local} recipe beside OpenCV's LBPH, from files to names, on Yale B. */
final class LocalBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    Path few = bench.data().resolve("splits/yaleb-light-train.csv");
    Path many = bench.data().resolve("splits/yaleb-light-test.csv");
    compare(bench, few, many);
    compare(bench, many, few);
    Path gallery = bench.scratch().resolve("local.faces");
    List<Object> identify = new ArrayList<>(List.of("identify", gallery));
    Source.read(many).forEach(photo -> identify.add(photo.file()));
    Bench.race(
        "local: `enroll` the few and `identify` the many, two whole processes",
        5,
        () -> {
          Files.deleteIfExists(gallery);
          Bench.output(bench.facespace("enroll", gallery, few, "--recipe", "local", "--aligned"));
          Bench.output(bench.facespace(identify.toArray()));
        },
        "a script with OpenCV's LBPH",
        () -> bench.peer("lbph.py", few, many, 1));
  }

  private static void compare(Bench bench, Path training, Path test) throws Exception {
    List<Labelled> probes = Source.read(test);
    String job =
        "local: enrol %d faces and identify %d"
            .formatted(Source.read(training).size(), probes.size());
    int right = enrolAndIdentify(training, probes);
    double seconds = Bench.seconds(3, () -> enrolAndIdentify(training, probes));
    JsonNode peer = bench.peer("lbph.py", training, test, 3);
    Bench.compare(job, seconds, "OpenCV LBPH", peer.get("seconds").asDouble());
    Bench.report("local: named rightly", 100.0 * right / probes.size(), "%");
    Bench.report("LBPH: named rightly", 100 * peer.get("right").asDouble() / probes.size(), "%");
  }

  /** How many probes have the right best candidate. */
  private static int enrolAndIdentify(Path training, List<Labelled> probes) {
    Model model = Recipe.named("local").aligned().train(training);
    List<Identification> answers = new ArrayList<>();
    List<Path> files = probes.stream().map(Labelled::file).toList();
    Survey.identify(model, files, Query.DEFAULT, result -> answers.addAll(result.faces()));
    int right = 0;
    for (int i = 0; i < probes.size(); i++) {
      right += answers.get(i).candidates().get(0).name().equals(probes.get(i).name()) ? 1 : 0;
    }
    return right;
  }
}
