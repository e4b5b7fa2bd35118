package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.PhotoTrainer;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;

/** The {@code auto} recipe beside the face_recognition package, from file to verdict, on LFW. */
final class AutoBenchmark implements Benchmark {
  private static final int PHOTOS = 500;

  @Override
  public void run(Bench bench) throws Exception {
    Path test = bench.data().resolve("splits/lfw-5-test.csv");
    List<Labelled> known = Source.read(bench.data().resolve("splits/lfw-5-train.csv"));
    Model model = new PhotoTrainer(Recipe.auto()).train(known, List.of(), note -> {});
    List<Labelled> probes = Source.read(test).subList(0, PHOTOS);

    int faces = identify(model, probes);
    double seconds = Bench.seconds(3, () -> identify(model, probes));
    JsonNode peer = bench.peer("dlib_identify.py", test, PHOTOS, model.members().size());

    String job =
        "auto: identify %d photos among %d faces".formatted(PHOTOS, model.members().size());
    Bench.compare(job, seconds, "face_recognition", peer.get("seconds").asDouble());
    Bench.report("auto: found in those photos", faces, "faces");
    Bench.report("face_recognition: found in those photos", peer.get("faces").asDouble(), "faces");
  }

  /** Gives every face in every photo a verdict, and counts them. */
  private static int identify(Model model, List<Labelled> photos) {
    return Parallel.map(photos, photo -> model.identify(Image.read(photo.file()))).stream()
        .mapToInt(List::size)
        .sum();
  }
}
