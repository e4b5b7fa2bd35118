package dev.facespace.internal.cli;

import dev.facespace.app.report.Report;
import dev.facespace.data.Labelled;
import dev.facespace.evaluate.Evaluation;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Split;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.output.Words;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "demo",
    description = "Run the whole pipeline on synthetic heads. It needs no photos and no download.",
    footer = {"%nExample:", "  facespace demo"})
final class DemoCommand implements Runnable {
  private static final int PEOPLE = 20;
  private static final int TRAINING_SHOTS = 8;
  private static final int TEST_SHOTS = 5;

  @Option(
      names = {"--output", "-o"},
      paramLabel = "FOLDER",
      description = "Where to make its folder. Default: the system's temporary folder.")
  private Path parent = Path.of(System.getProperty("java.io.tmpdir"));

  @ParentCommand private @Nullable Main main;

  private final SyntheticHeads heads = SyntheticHeads.of(1);

  @Override
  public void run() {
    Path folder =
        OutputFile.writing(
            parent, () -> Files.createTempDirectory(OutputFile.folder(parent), "facespace-demo"));
    List<Labelled> known = render(folder.resolve("known"), 0, TRAINING_SHOTS);
    List<Labelled> unseen = render(folder.resolve("unseen"), TRAINING_SHOTS, TEST_SHOTS);
    print(
        "Rendered %d heads under varied light into %s.\nThey are synthetic: no real person is shown."
            .formatted(PEOPLE, folder));
    Recipe fisherfaces = Recipe.named("fisherfaces").aligned();
    compare(Split.given(known, unseen), Recipe.named("eigenfaces").aligned(), fisherfaces);
    try (Gallery gallery = Gallery.open(folder.resolve("heads.faces"), fisherfaces)) {
      gallery.enroll(folder.resolve("known"));
      print("\nA Fisherfaces gallery of " + Words.census(gallery.people()) + " is shown:");
      for (int person = 0; person < 3; person++) {
        show(gallery, name(person) + " again", heads.picture(person, TRAINING_SHOTS));
      }
      show(gallery, "a stranger", heads.picture(PEOPLE, 0));
      show(gallery, "a non-face", heads.nonFace(0));
      Path report = folder.resolve("report.html");
      new OutputFile(report, Report.SIGNATURE).write(Report.of(gallery).html());
      print("\nOpen this report in a browser, to see into the heads' face space:\n  " + report);
    }
    print(
        "\nNow with your own photos, where known/ has a folder or a picture for each name:\n"
            + "  ./facespace identify known/ photos/");
  }

  private void print(String text) {
    Objects.requireNonNull(main).console.print(text);
  }

  private List<Labelled> render(Path folder, int firstShot, int shots) {
    return Parallel.map(
        PEOPLE * shots,
        i -> {
          int shot = firstShot + i % shots;
          Path file = OutputFile.folder(folder.resolve(name(i / shots))).resolve(shot + ".png");
          heads.picture(i / shots, shot).write(file);
          return new Labelled(file, name(i / shots));
        });
  }

  private static String name(int person) {
    return String.format(Locale.ROOT, "head-%02d", person + 1);
  }

  private void compare(Split split, Recipe... recipes) {
    print("\nNew pictures named rightly, after training on " + TRAINING_SHOTS + " of each head:");
    for (Outcome outcome : Evaluation.of(recipes).run(split)) {
      print("  %-15s%s".formatted(outcome.recipe().name(), outcome.accuracy()));
    }
  }

  private void show(Gallery gallery, String what, Image picture) {
    Identification found = gallery.identify(picture, Query.DEFAULT.withTop(1)).get(0);
    print("  %-15s%s".formatted(what, Words.identification(found)));
  }
}
