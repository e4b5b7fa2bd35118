package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Roster;
import dev.facespace.recipe.Specimen;
import dev.facespace.recipe.Template;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Measures verdicts from stored templates on strangers who helped to fit nothing, and their speed.
 */
final class TemplatesBenchmark implements Benchmark {
  private static final int DRAWS = 20;
  private static final int MANY = 100_000;

  /**
   * On each value of a real embedding, this makes another that is about as far off as a stranger's.
   */
  private static final double NOISE = 0.04;

  private final Random random = new Random(11);
  private final Recipe recipe = Recipe.auto();
  private final Likeness likeness = recipe.likeness();

  @Override
  public void run(Bench bench) throws Exception {
    for (String group :
        List.of("age-01-03", "age-04-12", "age-13-19", "adult-asian", "adult-black")) {
      List<Path> files = Pictures.find(bench.data().resolve("utk").resolve(group));
      ofOneKind(
          group,
          read(IntStream.range(0, files.size() / 2).mapToObj(i -> files.get(2 * i + 1)).toList()));
    }
    List<Template> strangers =
        templates(read(Pictures.find(bench.data().resolve("lfw/strangers"))));
    pairs("lfw", strangers);
    List<List<Template>> people =
        Subjects.read(recipe, Source.read(bench.data().resolve("lfw/people")))
            .people()
            .values()
            .stream()
            .map(this::templates)
            .toList();
    for (int photos : List.of(1, 4)) {
      for (int count : List.of(1, 4, 30, people.size())) {
        adults(people, strangers, count, photos);
      }
    }
    speed(strangers);
  }

  private List<Specimen> read(List<Path> files) {
    return Subjects.read(recipe, files.stream().map(file -> new Labelled(file, "any")).toList())
        .faces("any");
  }

  private List<Template> templates(List<Specimen> faces) {
    Matrix vectors = likeness.signatures(faces.stream().map(Specimen::appearance).toList());
    return IntStream.range(0, faces.size())
        .mapToObj(i -> Template.of(likeness.network(), vectors.row(i)))
        .toList();
  }

  private <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  private static double share(
      Roster<Integer> roster, List<Template> faces, Predicate<Optional<Integer>> test) {
    return faces.stream()
            .map(face -> roster.identify(face, Query.DEFAULT).person())
            .filter(test)
            .count()
        * 100.0
        / faces.size();
  }

  private Roster<Integer> roster(int people, IntFunction<List<Template>> own) {
    return likeness.roster(
        IntStream.range(0, people).boxed().collect(Collectors.toMap(i -> i, own::apply)));
  }

  private void adults(List<List<Template>> all, List<Template> strangers, int count, int photos) {
    double named = 0;
    double right = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
      List<List<Template>> people =
          shuffled(all).stream().limit(count).map(this::shuffled).toList();
      Roster<Integer> roster = roster(count, i -> people.get(i).subList(0, photos));
      named += share(roster, strangers, Optional::isPresent);
      for (int i = 0; i < count; i++) {
        right +=
            share(roster, people.get(i).subList(photos, photos + 1), Optional.of(i)::equals)
                / count;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| lfw, %d people × %d: strangers named / known named rightly | %.1f%% / %.0f%% |%n",
        count,
        photos,
        named / DRAWS,
        right / DRAWS);
  }

  private void ofOneKind(String group, List<Specimen> all) {
    pairs(group, templates(all));
    for (int count : List.of(1, 4, 30)) {
      double named = 0;
      double byGallery = 0;
      for (int draw = 0; draw < DRAWS; draw++) {
        List<Specimen> faces = shuffled(all);
        List<Template> stored = templates(faces);
        named +=
            share(
                roster(count, i -> List.of(stored.get(i))),
                stored.subList(count, faces.size()),
                Optional::isPresent);
        Model model =
            recipe.fit(
                IntStream.range(0, count)
                    .mapToObj(
                        i -> new Example(new Member(i, "p" + i, "", ""), faces.get(i).appearance()))
                    .toList());
        byGallery +=
            model.identify(faces.subList(count, faces.size()), Query.DEFAULT).stream()
                    .filter(answer -> answer.name().isPresent())
                    .count()
                * 100.0
                / (faces.size() - count);
      }
      System.out.printf(
          Locale.ROOT,
          "| %s, %d people: strangers named by a roster / by a gallery | %.1f%% / %.1f%% |%n",
          group,
          count,
          named / DRAWS,
          byGallery / DRAWS);
    }
  }

  private void pairs(String group, List<Template> faces) {
    long accepted =
        IntStream.range(0, DRAWS * faces.size())
            .filter(
                i ->
                    likeness
                        .verify(
                            faces.get(i / DRAWS),
                            List.of(faces.get((i / DRAWS + 1 + i % DRAWS) % faces.size())),
                            0.01)
                        .same())
            .count();
    System.out.printf(
        Locale.ROOT,
        "| %s: pairs of strangers verified | %.1f%% |%n",
        group,
        100.0 * accepted / (DRAWS * faces.size()));
  }

  private void speed(List<Template> real) throws Exception {
    List<Template> many =
        IntStream.range(0, MANY).mapToObj(i -> changed(real.get(i % real.size()))).toList();
    Bench.report(
        "Preparing a roster of 100,000",
        Bench.seconds(3, () -> roster(MANY, i -> List.of(many.get(i)))),
        "s");
    Roster<Integer> roster = roster(MANY, i -> List.of(many.get(i)));
    double seconds =
        Bench.seconds(3, () -> real.forEach(face -> roster.identify(face, Query.DEFAULT)));
    Bench.report("One template among 100,000", 1000 * seconds / real.size(), "ms");
  }

  private Template changed(Template template) {
    float[] vector = template.vector();
    for (int i = 0; i < vector.length; i++) {
      vector[i] += (float) (NOISE * random.nextGaussian());
    }
    return Template.of(template.network(), vector);
  }
}
