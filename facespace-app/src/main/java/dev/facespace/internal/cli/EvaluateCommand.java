package dev.facespace.internal.cli;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pairs;
import dev.facespace.evaluate.Acceptance;
import dev.facespace.evaluate.Distortion;
import dev.facespace.evaluate.Evaluation;
import dev.facespace.evaluate.Folds;
import dev.facespace.evaluate.PairTrials;
import dev.facespace.evaluate.Split;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = "Measure recipes on named photos: accuracy, ranks, confusions, strangers, pairs.",
    footer = {
      "%nExamples:",
      "  facespace evaluate faces/ --folds 5",
      "  facespace evaluate train.csv --test test.csv --aligned --recipe eigenfaces,fisherfaces",
      "  facespace evaluate orl/ --aligned --recipe eigenfaces --components 10..50:10",
      "  facespace evaluate train.csv --test test.csv --strangers others/",
      "  facespace evaluate lfw/ --pairs pairs.txt"
    })
final class EvaluateCommand extends Subcommand {
  private static final int USUAL_FOLDS = 5;

  @Parameters(paramLabel = "SOURCE", description = "A folder or a CSV list of named photos.")
  private Path source = Path.of("");

  @Option(names = "--test", paramLabel = "SOURCE", description = "Train on SOURCE; test on these.")
  private @Nullable Path test;

  @Option(
      names = "--folds",
      paramLabel = "K",
      description = "Stratified folds. The default, with 5.")
  private @Nullable Integer folds;

  @Option(names = "--leave-one-out", description = "Test each picture against all the others.")
  private boolean leaveOneOut;

  @Option(names = "--pairs", paramLabel = "FILE", description = "Verify pairs, in LFW's format.")
  private @Nullable Path pairs;

  @Option(
      names = "--group-by",
      paramLabel = "COLUMN",
      description = "Keep pictures that share this column of the list in one fold.")
  private @Nullable String groupBy;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The random seed for the folds. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--strangers",
      paramLabel = "SOURCE",
      description = "Also measure how many of these people get a name.")
  private List<Path> strangers = new ArrayList<>();

  @Mixin private RateOption rate = new RateOption();

  @Option(
      names = "--distort",
      paramLabel = "CHANGE",
      split = ",",
      description = "Also test after each change, such as shift=0.05.")
  private List<String> distortions = new ArrayList<>();

  @Option(names = "--scores", paramLabel = "CSV", description = "Write every score to this file.")
  private @Nullable Path scores;

  @Option(names = "--roc", paramLabel = "CSV", description = "Write the ROC curve to this file.")
  private @Nullable Path roc;

  @Mixin private RecipeOptions options = new RecipeOptions();

  @Override
  void run() {
    checkCombination();
    List<Recipe> recipes = options.recipes("auto");
    double limit = rate.query().falseAcceptRate();
    Scorecard card = new Scorecard(console, output, limit);
    List<Acceptance> acceptances;
    if (pairs != null) {
      acceptances = PairTrials.run(recipes, Pairs.read(pairs, source), limit, console);
      card.printPairs(acceptances);
      if (scores != null) {
        ScoreFiles.writeAttempts(scores, acceptances);
      }
    } else {
      List<Distortion> changes = distortions.stream().map(Distortion::parse).toList();
      Evaluation evaluation =
          new Evaluation(recipes, changes, scores == null ? 10 : Integer.MAX_VALUE);
      Evaluation.Results results =
          evaluation.run(split(), Inputs.unnamed(strangers, console), limit, console);
      acceptances = results.acceptances();
      card.print(results.outcomes(), acceptances);
      if (scores != null) {
        ScoreFiles.writeScores(scores, results.outcomes());
      }
    }

    if (roc != null) {
      ScoreFiles.writeCurves(roc, acceptances);
    }
  }

  private void checkCombination() {
    if (Stream.of(test != null, folds != null, leaveOneOut, pairs != null).filter(on -> on).count()
        > 1) {
      throw new IllegalArgumentException(
          "Give only one of --test, --folds, --leave-one-out and --pairs.");
    }
    if (groupBy != null && (test != null || pairs != null)) {
      throw new IllegalArgumentException("--group-by goes with --folds or --leave-one-out.");
    }
    if (pairs != null && !(strangers.isEmpty() && distortions.isEmpty())) {
      throw new IllegalArgumentException("--pairs takes neither --strangers nor --distort.");
    }
    if (roc != null && pairs == null && strangers.isEmpty()) {
      throw new IllegalArgumentException("--roc goes with --strangers or --pairs.");
    }
    ScoreFiles.checkWritable(scores, pairs == null ? ScoreFiles.SCORES : ScoreFiles.ATTEMPTS);
    ScoreFiles.checkWritable(roc, ScoreFiles.CURVES);
  }

  private Split split() {
    List<Labelled> photos = Inputs.sources(List.of(source), console);
    if (test != null) {
      return Split.given(photos, Inputs.sources(List.of(test), console));
    }
    int count = leaveOneOut ? Integer.MAX_VALUE : Objects.requireNonNullElse(folds, USUAL_FOLDS);
    if (groupBy != null) {
      return Split.of(photos, Folds.groupedBy(groupBy, count, seed));
    }
    return Split.of(photos, leaveOneOut ? Folds.leaveOneOut() : Folds.stratified(count, seed));
  }
}
