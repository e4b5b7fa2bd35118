package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.evaluate.Evaluation;
import dev.facespace.evaluate.Folds;
import dev.facespace.evaluate.Split;
import dev.facespace.image.Image;
import dev.facespace.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Six expressions of the Yale faces, with each person left out in turn. OpenCV's Fisherfaces cannot
 * find or align a face, so it is given Facespace's crops.
 */
final class ExpressionsBenchmark implements Benchmark {
  private static final int PEOPLE = 15;
  private static final List<String> EXPRESSIONS =
      List.of("normal", "happy", "sad", "sleepy", "surprised", "wink");

  @Override
  public void run(Bench bench) throws Exception {
    List<Labelled> photos = new ArrayList<>();
    List<String> crops = new ArrayList<>(List.of("file,name"));
    for (int number = 1; number <= PEOPLE; number++) {
      String person = "subject" + (number < 10 ? "0" : "") + number;
      Files.createDirectory(bench.scratch().resolve(person));
      for (String expression : EXPRESSIONS) {
        Path file = bench.data().resolve("yale/" + person + "." + expression);
        photos.add(new Labelled(file, expression, Map.of("person", person)));
        String crop = person + "/" + expression + ".png";
        Image picture = Image.read(file);
        Recipe.named("expressions")
            .specimens(picture)
            .get(0)
            .crop()
            .write(bench.scratch().resolve(crop));
        crops.add(crop + "," + expression);
      }
    }
    Split split = Split.of(photos, Folds.groupedBy("person", PEOPLE, 1));
    double ours = Evaluation.of(Recipe.named("expressions")).run(split).get(0).accuracy().share();
    Path list = Files.write(bench.scratch().resolve("crops.csv"), crops);
    double theirs =
        bench.peer("fisher_expressions.py", list).get("right").asDouble() / photos.size();
    Bench.report("expressions: Yale expressions of unseen people", 100 * ours, "%");
    Bench.report("OpenCV Fisherfaces: the same folds", 100 * theirs, "%");
  }
}
