package dev.facespace.evaluate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** How acceptance trades against false acceptance as a threshold on some scores moves. */
public final class Roc {
  /** What a score was given to. */
  public enum Kind {
    /** Somebody who should be refused. */
    STRANGER,
    /** Somebody who should be accepted, and would be under the right name. */
    RIGHT,
    /** Somebody who should be accepted, but was missed or would get the wrong name. */
    WRONG
  }

  /** One attempt. A fold's threshold is always taken from the other folds. */
  public record Score(double value, Kind kind, int fold) {}

  /** The shares that pass at or above one threshold. */
  public record Step(double threshold, double falseAcceptRate, double trueAcceptRate) {}

  /** The genuine attempts that passed rightly, and the strangers who passed. */
  public record Passed(Rate genuine, Rate strangers) {
    static <T> Passed of(List<T> attempts, Function<T, Kind> kind, Predicate<T> passes) {
      Predicate<T> stranger = one -> kind.apply(one) == Kind.STRANGER;
      return new Passed(
          Rate.of(
              attempts.stream().filter(stranger.negate()).toList(),
              passes.and(one -> kind.apply(one) == Kind.RIGHT)),
          Rate.of(attempts.stream().filter(stranger).toList(), passes));
    }
  }

  private final List<Score> scores;
  private final long strangers;

  public Roc(List<Score> scores) {
    this.scores = scores.stream().sorted(Comparator.comparingDouble(s -> -s.value())).toList();
    this.strangers = scores.stream().filter(score -> score.kind() == Kind.STRANGER).count();
  }

  /** The curve, from the strictest threshold, which nothing passes, to the most lenient. */
  public List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    steps.add(new Step(scores.isEmpty() ? 0 : Math.nextUp(scores.get(0).value()), 0, 0));
    long falsely = 0;
    long rightly = 0;
    for (int i = 0; i < scores.size(); i++) {
      Score score = scores.get(i);
      falsely += score.kind() == Kind.STRANGER ? 1 : 0;
      rightly += score.kind() == Kind.RIGHT ? 1 : 0;
      if (i + 1 == scores.size() || scores.get(i + 1).value() < score.value()) {
        double trueRate = new Rate(rightly, scores.size() - strangers).share();
        steps.add(new Step(score.value(), new Rate(falsely, strangers).share(), trueRate));
      }
    }
    return steps;
  }

  /** The error where as large a share is falsely accepted as is not rightly accepted. */
  public double equalErrorRate() {
    return steps().stream()
        .mapToDouble(step -> Math.max(step.falseAcceptRate(), 1 - step.trueAcceptRate()))
        .min()
        .orElseThrow();
  }

  /**
   * The area under the curve: how often a genuine attempt outscores a stranger's, with ties as
   * half.
   */
  public double area() {
    List<Step> steps = steps();
    double area = 0;
    for (int i = 1; i < steps.size(); i++) {
      Step from = steps.get(i - 1);
      Step to = steps.get(i);
      area +=
          (to.falseAcceptRate() - from.falseAcceptRate())
              * (to.trueAcceptRate() + from.trueAcceptRate())
              / 2;
    }
    return area;
  }

  /**
   * The curve's highest true-accept rate within a false-accept rate; empty if that is below one of
   * the strangers.
   */
  public OptionalDouble trueAcceptRate(double falseAcceptRate) {
    return strangers == 0 || 1.0 / strangers > falseAcceptRate
        ? OptionalDouble.empty()
        : steps().stream()
            .filter(step -> step.falseAcceptRate() <= falseAcceptRate)
            .mapToDouble(Step::trueAcceptRate)
            .max();
  }

  /** What passes when each fold takes the threshold that gives this rate on the other folds. */
  public Passed at(double falseAcceptRate) {
    Map<Integer, Double> thresholds = new HashMap<>();
    scores.forEach(
        score ->
            thresholds.computeIfAbsent(
                score.fold(), fold -> without(fold).thresholdAt(falseAcceptRate)));
    return Passed.of(
        scores, Score::kind, score -> score.value() >= thresholds.getOrDefault(score.fold(), 0.0));
  }

  private double thresholdAt(double falseAcceptRate) {
    return steps().stream()
        .filter(step -> step.falseAcceptRate() <= falseAcceptRate)
        .mapToDouble(Step::threshold)
        .min()
        .orElseThrow();
  }

  /** The right decisions when each fold takes the threshold that does best on the other folds. */
  public Rate accuracy() {
    return new Rate(folds().stream().mapToLong(Rate::count).sum(), scores.size());
  }

  /** The same for each fold, in their order. */
  public List<Rate> folds() {
    return scores.stream()
        .collect(Collectors.groupingBy(Score::fold, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            fold -> {
              double threshold = without(fold.getKey()).bestThreshold();
              return Rate.of(
                  fold.getValue(),
                  score ->
                      score.kind() == (score.value() >= threshold ? Kind.RIGHT : Kind.STRANGER));
            })
        .toList();
  }

  /** The mean of the folds' accuracies, as LFW's protocol reports it. */
  public double meanAccuracy() {
    return StatUtils.mean(foldShares());
  }

  /** That mean's standard error: the folds' sample deviation over the root of their number. */
  public double standardError() {
    double[] shares = foldShares();
    return Math.sqrt(StatUtils.variance(shares) / shares.length);
  }

  private double[] foldShares() {
    return folds().stream().mapToDouble(Rate::share).toArray();
  }

  /** Halfway between the lowest score that the best step passes and the highest that it refuses. */
  private double bestThreshold() {
    List<Step> steps = steps();
    long genuine = scores.size() - strangers;
    ToDoubleFunction<Step> gain =
        step -> step.trueAcceptRate() * genuine - step.falseAcceptRate() * strangers;
    int best = steps.indexOf(Collections.max(steps, Comparator.comparingDouble(gain)));
    Step next = steps.get(Math.min(best + 1, steps.size() - 1));
    return (steps.get(best).threshold() + next.threshold()) / 2;
  }

  private Roc without(int fold) {
    return new Roc(scores.stream().filter(score -> score.fold() != fold).toList());
  }
}
