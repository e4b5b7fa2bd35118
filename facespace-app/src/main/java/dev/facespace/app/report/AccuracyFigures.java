package dev.facespace.app.report;

import dev.facespace.evaluate.ErrorCurves;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Rate;
import dev.facespace.evaluate.Roc;
import dev.facespace.evaluate.Trial;
import dev.facespace.gallery.FaceSpace;
import dev.facespace.internal.Text;
import dev.facespace.internal.draw.Difference;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The figures that cross-validation gives. */
final class AccuracyFigures {
  private static final int MOST_MISTAKES = 6;
  private static final int STEPS_A_DECADE = 50;
  private static final double LEAST_RATE = 0.001;

  private AccuracyFigures() {}

  static String nameOf(ErrorCurves.Reduction method, Wording words) {
    return switch (method) {
      case PCA -> words.pca();
      case PCA_WITHOUT_FIRST_THREE -> words.pca() + " without the first three";
      case LDA -> words.lda();
    };
  }

  static Figure errors(List<ErrorCurves.Curve> curves, Wording words) {
    Numbers numbers = new Numbers("method", "components", "wrong", "tested", "error");
    for (ErrorCurves.Curve curve : curves) {
      String method = nameOf(curve.method(), words);
      for (ErrorCurves.Step step : curve.steps()) {
        Rate wrong = step.wrong();
        numbers.add(method, step.components(), wrong.count(), wrong.total(), wrong.share());
      }
    }
    double[] errors = numbers.column("error");
    double[] counts = numbers.column("components");
    int best =
        IntStream.range(0, errors.length)
            .boxed()
            .min(Comparator.comparingDouble(i -> errors[i]))
            .orElseThrow();
    Axis x =
        Arrays.stream(counts).anyMatch(count -> count > 20)
            ? Axis.logarithmic(
                "Components (log scale)",
                DoubleStream.concat(DoubleStream.of(1), Arrays.stream(counts)).toArray())
            : Axis.counts("Components", counts);
    Axis y = Axis.fromZero("Named wrongly", errors).inPercent();
    return Figure.titled("errors", "Error against the count of components", words)
        .finding(
            "The lowest error here is %s: %s, with %s.",
            Text.percent(errors[best]),
            numbers.texts("method").get(best),
            Words.components((int) counts[best]))
        .explained(
            "Each {face} is held out, and named after its nearest neighbour in a space that was"
                + " fitted without it. Leaving out the first three components, which the count"
                + " includes, helps only if they hold something other than the {person}%s.",
            words.equals(Wording.ROWS) ? "" : ", such as the light")
        .withCharts(
            numbers, List.of(Chart.lines("", numbers.by("method"), "components", x, "error", y)));
  }

  /** The subject is the outcome that the finding speaks of. */
  static Figure ranks(Map<String, Outcome> outcomes, String subject, int labels, Wording words) {
    Numbers numbers = new Numbers("method", "rank", "right", "tested", "share");
    int last = Math.min(labels, ErrorCurves.RANKS);
    outcomes.forEach(
        (name, outcome) -> {
          for (int rank = 1; rank <= last; rank++) {
            Rate right = outcome.rank(rank);
            numbers.add(name, rank, right.count(), right.total(), right.share());
          }
        });
    Axis x = Axis.counts("Rank", numbers.column("rank"));
    Axis y = Axis.upToAll("Right within that rank", numbers.column("share"));
    Outcome own = Objects.requireNonNull(outcomes.get(subject));
    return Figure.titled("ranks", "The rank curve", words)
        .finding("%s: the first candidate is right for %s.", subject, own.accuracy())
        .explained(
            "The share of held-out {faces} whose {person} is among the first so many"
                + " candidates. A curve that climbs steeply means that most mistakes are near misses."
                + " In brackets stands a method's count of components.")
        .withCharts(numbers, List.of(Chart.lines("", numbers.by("method"), "rank", x, "share", y)));
  }

  static Figure roc(Map<String, Outcome> outcomes, String subject, Wording words) {
    Numbers numbers = new Numbers("method", "threshold", "falseAcceptRate", "trueAcceptRate");
    outcomes.forEach(
        (name, outcome) -> {
          for (Roc.Step at : corners(outcome.roc().steps())) {
            numbers.add(name, (float) at.threshold(), at.falseAcceptRate(), at.trueAcceptRate());
          }
        });
    Axis x = Axis.logarithmic("Strangers accepted (log scale)", LEAST_RATE, 1).inPercent();
    Axis y = Axis.fromZero("Accepted and named rightly", 1).inPercent();
    Outcome own = Objects.requireNonNull(outcomes.get(subject));
    return Figure.titled("roc", "The ROC curve", words)
        .finding(
            "%s: the two errors are equal at %s.",
            subject, Text.percent(own.roc().equalErrorRate()))
        .explained(
            "A lower threshold on the score accepts more of the right {faces}, and more"
                + " strangers too. The top left is best. Here each held-out {face} also plays a"
                + " stranger, by its best score with a wrong {person}. Real strangers are harder, as"
                + " no fit has seen them.")
        .withCharts(
            numbers,
            List.of(
                Chart.lines("", numbers.by("method"), "falseAcceptRate", x, "trueAcceptRate", y)));
  }

  /** The best step at each false-accept rate, thinned as a logarithmic axis allows. */
  private static List<Roc.Step> corners(List<Roc.Step> steps) {
    Map<Long, Roc.Step> best = new TreeMap<>();
    for (Roc.Step step : steps) {
      best.put(
          Math.round(Math.log10(Math.max(LEAST_RATE, step.falseAcceptRate())) * STEPS_A_DECADE),
          step);
    }
    return List.copyOf(best.values());
  }

  /** The mistakes made with the highest scores. There may be none, and so no strip. */
  static Figure mistakes(Outcome outcome, FaceSpace faces, Wording words) {
    List<Trial> wrong =
        outcome.trials().stream()
            .filter(trial -> !trial.candidates().isEmpty() && !trial.isRightWithin(1))
            .sorted(Comparator.comparingDouble(trial -> -trial.candidates().get(0).score()))
            .toList();
    Numbers numbers = new Numbers("face", "name", "takenForFace", "takenFor", "score");
    List<Strip> strips = new ArrayList<>();
    for (Trial trial : wrong.subList(0, Math.min(MOST_MISTAKES, wrong.size()))) {
      int row = ErrorCurves.rowOf(trial);
      Member tested = faces.examples().get(row).member();
      Candidate taken = trial.candidates().get(0);
      int other = (int) taken.nearest().id();
      long otherId = faces.examples().get(other).member().id();
      numbers.add(tested.id(), tested.name(), otherId, taken.name(), (float) taken.score());
      List<Captioned> tiles =
          List.of(
              Captioned.of(faces.picture(row), "no. " + tested.id()),
              Captioned.of(faces.picture(other), "no. " + otherId),
              Captioned.of(
                  Difference.between(faces.picture(row), faces.picture(other)), "difference"));
      strips.add(new Strip(tested.name() + " → " + taken.name(), tiles));
    }
    return Figure.titled("mistakes", "The worst mistakes", words)
        .finding("Of %,d wrong answers, these had the highest scores.", wrong.size())
        .explained(
            "The held-out {face}, the one that it was taken for, and in orange where their"
                + " pixels differ. Look for a shared pose or light, a bad crop, or a wrong label. The"
                + " numbers are those that the commands 'list' and 'remove' use.")
        .withStrips(numbers, strips);
  }
}
