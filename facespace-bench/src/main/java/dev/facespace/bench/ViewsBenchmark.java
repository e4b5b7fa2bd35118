package dev.facespace.bench;

import dev.facespace.data.Pictures;
import dev.facespace.detect.Face;
import dev.facespace.detect.YuNet;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Naming the people of {@code poses} with one space, and with a space for each view. Neutral faces
 * are enrolled, and the other expressions are tested.
 */
final class ViewsBenchmark implements Benchmark {
  /** A file is named for its person, pose, expression and eyes. */
  private record Shot(
      String person, String pose, boolean enrolled, Image picture, Optional<Face> found) {
    static Shot read(Path file) {
      String[] parts = String.valueOf(file.getFileName()).split("_", -1);
      Image picture = Image.read(file);
      Optional<Face> found = MainFace.likeliest(YuNet.standard().find(picture), picture.size());
      return new Shot(parts[0], parts[1], parts[2].equals("neutral"), picture, found);
    }
  }

  private record Seen(Shot shot, Specimen face) {}

  @Override
  public void run(Bench bench) {
    List<Shot> shots = Parallel.map(Pictures.find(bench.data().resolve("poses")), Shot::read);
    long tests = shots.stream().filter(shot -> !shot.enrolled()).count();
    Bench.report("poses: test pictures", (double) tests, "");
    Bench.report(
        "With no face found",
        (double) shots.stream().filter(s -> !s.enrolled() && s.found().isEmpty()).count(),
        "");
    for (String name : List.of("eigenfaces", "fisherfaces", "local")) {
      for (Recipe recipe : List.of(Recipe.named(name).aligned(), Recipe.named(name))) {
        List<Seen> faces =
            Parallel.map(shots, shot -> see(recipe, shot)).stream()
                .flatMap(Optional::stream)
                .toList();
        measure(recipe, faces, false, tests);
        measure(recipe, faces, true, tests);
      }
    }
  }

  private static Optional<Seen> see(Recipe recipe, Shot shot) {
    return (recipe.findsFaces() ? shot.found() : Optional.of(Face.whole(shot.picture())))
        .map(face -> new Seen(shot, recipe.specimen(shot.picture(), face)));
  }

  private static void measure(Recipe recipe, List<Seen> faces, boolean perView, long tests) {
    List<Example> examples = new ArrayList<>();
    for (Seen seen : faces) {
      if (seen.shot().enrolled()) {
        Member member =
            new Member(
                examples.size(), seen.shot().person(), "", perView ? seen.shot().pose() : "");
        examples.add(new Example(member, seen.face().appearance()));
      }
    }
    List<Seen> tested = faces.stream().filter(seen -> !seen.shot().enrolled()).toList();
    List<Identification> answers =
        recipe.fit(examples).identify(tested.stream().map(Seen::face).toList(), Query.DEFAULT);
    int named = 0;
    int placed = 0;
    for (int i = 0; i < tested.size(); i++) {
      Shot shot = tested.get(i).shot();
      named += answers.get(i).candidates().get(0).name().equals(shot.person()) ? 1 : 0;
      placed += answers.get(i).view().equals(Optional.of(shot.pose())) ? 1 : 0;
    }
    Bench.report(
        recipe + (perView ? ", a space for each view" : ", one space"), 100.0 * named / tests, "%");
    if (perView) {
      Bench.report("Its choice of view", 100.0 * placed / tests, "%");
    }
  }
}
