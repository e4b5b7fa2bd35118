package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Measures the share of strangers who get a name, for galleries of many sizes. None of these
 * strangers played a part in fitting a constant.
 */
final class StrangersBenchmark implements Benchmark {
  private static final int DRAWS = 10;

  private final Random random = new Random(11);

  @Override
  public void run(Bench bench) {
    Recipe auto = Recipe.auto();
    Subjects lfw = Subjects.read(auto, Source.read(bench.data().resolve("lfw/people")));
    List<Labelled> others =
        Pictures.find(bench.data().resolve("lfw/strangers")).stream()
            .map(file -> new Labelled(file, "stranger"))
            .toList();
    List<Specimen> strangers = Subjects.read(auto, others).faces("stranger");
    measure("lfw", lfw, List.of(1, 3, 30, 298), 4, enrolled -> strangers);
    for (String set : List.of("orl", "yaleb")) {
      List<Labelled> photos = Source.read(bench.data().resolve(set));
      Set<String> fitted = Subjects.fittingHalf(photos);
      for (String name : List.of("auto", "local", "fisherfaces", "eigenfaces", "subspaces")) {
        Subjects all = Subjects.read(Recipe.named(name).aligned(), photos);
        List<Integer> sizes = List.of(1, 3, set.equals("orl") ? 30 : 12);
        measure(set, all, sizes, 5, enrolled -> leftOut(all, enrolled, fitted));
      }
    }
  }

  private static List<Specimen> leftOut(Subjects all, List<String> enrolled, Set<String> fitted) {
    return all.people().keySet().stream()
        .filter(name -> !enrolled.contains(name) && !fitted.contains(name))
        .flatMap(name -> all.faces(name).stream())
        .toList();
  }

  private void measure(
      String set,
      Subjects all,
      List<Integer> sizes,
      int manyPhotos,
      Function<List<String>, List<Specimen>> strangers) {
    for (int photos : List.of(1, manyPhotos)) {
      StringJoiner cells = new StringJoiner(" | ");
      for (int people : sizes) {
        List<Boolean> named = new ArrayList<>();
        List<Boolean> right = new ArrayList<>();
        for (int draw = 0; draw < (people > 100 ? 2 : DRAWS); draw++) {
          List<String> names = new ArrayList<>(all.people().keySet());
          Collections.shuffle(names, random);
          List<String> enrolled = names.subList(0, people);
          Map<String, List<Specimen>> tests = new HashMap<>();
          Model model = all.recipe().fit(deal(all, enrolled, photos, tests));
          model
              .identify(strangers.apply(enrolled), Query.DEFAULT)
              .forEach(a -> named.add(a.name().isPresent()));
          tests.forEach(
              (name, faces) ->
                  model
                      .identify(faces, Query.DEFAULT)
                      .forEach(a -> right.add(a.name().equals(Optional.of(name)))));
        }
        cells.add(
            String.format(
                Locale.ROOT, "%d: %.1f%% / %.0f%%", people, percent(named), percent(right)));
      }
      System.out.printf(
          "| `%s` on %s, %d each: strangers named / known named rightly | %s |%n",
          all.recipe().name(), set, photos, cells);
    }
  }

  /** Enrols some of each person's photos at random, and keeps the rest to test. */
  private List<Example> deal(
      Subjects all, List<String> names, int photos, Map<String, List<Specimen>> tests) {
    List<Example> examples = new ArrayList<>();
    for (String name : names) {
      List<Specimen> faces = new ArrayList<>(all.faces(name));
      Collections.shuffle(faces, random);
      for (Specimen face : faces.subList(0, photos)) {
        examples.add(new Example(new Member(examples.size(), name, "", ""), face.appearance()));
      }
      tests.put(name, faces.subList(photos, Math.min(faces.size(), photos + 20)));
    }
    return examples;
  }

  private static double percent(List<Boolean> outcomes) {
    return 100.0 * Collections.frequency(outcomes, true) / outcomes.size();
  }
}
