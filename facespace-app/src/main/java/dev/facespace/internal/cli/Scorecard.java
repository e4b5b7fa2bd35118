package dev.facespace.internal.cli;

import dev.facespace.evaluate.Acceptance;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Rate;
import dev.facespace.evaluate.Roc;
import dev.facespace.evaluate.Trial;
import dev.facespace.internal.Text;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Prints what {@code evaluate} measured. */
record Scorecard(Console console, Output output, double falseAcceptRate) {
  private static final List<Integer> RANKS = List.of(1, 2, 3, 5, 10);
  private static final int SHOWN = 5;

  /** The false-accept rates at which papers quote true accepts. */
  private static final List<String> FIXED_RATES = List.of("0.1", "0.01", "0.001", "0.0001");

  /** There is an acceptance for each recipe, or none at all. */
  void print(List<Outcome> outcomes, List<Acceptance> acceptances) {
    if (output.isText()) {
      console.print(table(outcomes));
      if (outcomes.size() == 1) {
        printConfusions(outcomes.get(0));
      }
      acceptances.forEach(
          one -> console.print("\n" + words(one, "known named rightly", "strangers named")));
    } else {
      String columns =
          "recipe options change correct total accuracy low=interval.0 high=interval.1"
              + " rank5=ranks.5 rank10=ranks.10 missed identical"
              + (acceptances.isEmpty() ? "" : " trueAcceptRate falseAcceptRate equalErrorRate");
      Output.Lines lines = output.open(columns);
      for (Outcome outcome : outcomes) {
        Json line = json(outcome);
        acceptances.stream()
            .filter(one -> one.recipe().equals(outcome.recipe()) && outcome.change().isEmpty())
            .forEach(one -> line.putAll(json(one)));
        lines.add(line, "");
      }
    }
    noteTwins(outcomes.get(0).twins());
  }

  void printPairs(List<Acceptance> acceptances) {
    String columns =
        "recipe options correct total accuracy low=interval.0 high=interval.1 trueAcceptRate"
            + " falseAcceptRate equalErrorRate meanAccuracy standardError auc";
    for (int i = 0; i < FIXED_RATES.size(); i++) {
      columns +=
          " trueAcceptRateAt%s=atFixedRates.%s.trueAcceptRate".formatted(FIXED_RATES.get(i), i);
    }
    Output.Lines lines = output.open(columns);
    for (Acceptance one : acceptances) {
      Roc roc = one.roc();
      Rate right = roc.accuracy();
      lines.add(
          json(one.recipe(), right)
              .putAll(json(one))
              .put("meanAccuracy", roc.meanAccuracy())
              .put("standardError", roc.standardError())
              .put("folds", roc.folds().stream().map(Rate::share).toList()),
          words(one, "same accepted", "different accepted")
              + "\n  Accuracy at the other folds' best threshold: %s, 95%% interval %s"
                  .formatted(right, interval(right))
              + String.format(
                  Locale.ROOT,
                  "\n  Mean of the %d folds: %.2f%%, standard error %.2f%%",
                  roc.folds().size(),
                  100 * roc.meanAccuracy(),
                  100 * roc.standardError()));
    }
  }

  private static String table(List<Outcome> outcomes) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of("Recipe", "Right", "Accuracy", "95% interval", "Rank 5", "Rank 10", "No face"));
    for (Outcome outcome : outcomes) {
      Rate right = outcome.accuracy();
      rows.add(
          List.of(
              outcome.recipe() + (outcome.change().isEmpty() ? "" : ", " + outcome.change()),
              right.count() + " of " + right.total(),
              Text.percent(right.share()),
              interval(right),
              Text.percent(outcome.rank(5).share()),
              Text.percent(outcome.rank(10).share()),
              String.valueOf(outcome.missed())));
    }
    return Words.table(rows);
  }

  private static String interval(Rate rate) {
    return Text.percent(rate.low()) + " to " + Text.percent(rate.high());
  }

  private void printConfusions(Outcome outcome) {
    List<Outcome.Confusion> confusions = outcome.confusions();
    if (!confusions.isEmpty()) {
      console.print("\nCommonest confusions:");
    }
    for (Outcome.Confusion one : confusions.subList(0, Math.min(SHOWN, confusions.size()))) {
      String times = Words.count(one.count(), "time", "times");
      console.print("  %s taken for %s, %s".formatted(one.name(), one.takenFor(), times));
    }
  }

  private String words(Acceptance one, String genuine, String strangers) {
    Function<Roc.Passed, String> both =
        passed ->
            "%s %s, %s %s".formatted(genuine, passed.genuine(), strangers, passed.strangers());
    return "%s, at a false-accept rate of %s%%:\n  At the built-in threshold: %s\n  Thresholds from other folds: %s\n  Equal error rate: %s\n  Area under the ROC curve: %s%s"
        .formatted(
            one.recipe(),
            Text.rounded(100 * falseAcceptRate, 3),
            both.apply(one.verdicts()),
            both.apply(one.roc().at(falseAcceptRate)),
            Text.percent(one.roc().equalErrorRate()),
            String.format(Locale.ROOT, "%.4f", one.roc().area()),
            atFixedRates(one.roc()));
  }

  private static String atFixedRates(Roc roc) {
    StringBuilder lines = new StringBuilder();
    String line = "\n  True accepts at a false-accept rate of %s: %s";
    for (String rate : FIXED_RATES) {
      roc.trueAcceptRate(Double.parseDouble(rate))
          .ifPresent(share -> lines.append(line.formatted(rate, Text.percent(share))));
    }
    return lines.toString();
  }

  private void noteTwins(List<Trial> twins) {
    if (!twins.isEmpty()) {
      Trial first = twins.get(0);
      console.note(
          "%s identical to a training picture, which flatters the accuracy: %s duplicates %s%s."
              .formatted(
                  Words.count(twins.size(), "test picture is", "test pictures are"),
                  first.photo().file(),
                  first.twin().orElseThrow(),
                  twins.size() > 1 ? ", for one" : ""));
    }
  }

  private static Json json(Recipe recipe, Rate right) {
    return Json.object()
        .put("recipe", recipe.name())
        .put("options", recipe.toString().substring(recipe.name().length()).strip())
        .put("correct", right.count())
        .put("total", right.total())
        .put("accuracy", right.share())
        .put("interval", List.of(right.low(), right.high()));
  }

  private static Json json(Outcome outcome) {
    Json ranks = Json.object();
    RANKS.forEach(rank -> ranks.put(rank.toString(), outcome.rank(rank).share()));
    return json(outcome.recipe(), outcome.accuracy())
        .put("change", outcome.change().isEmpty() ? null : outcome.change())
        .put("ranks", ranks)
        .put("missed", outcome.missed())
        .put("identical", outcome.twins().size())
        .put("confusions", outcome.confusions().stream().map(Scorecard::json).toList());
  }

  private static Json json(Outcome.Confusion one) {
    return Json.object()
        .put("name", one.name())
        .put("takenFor", one.takenFor())
        .put("count", one.count());
  }

  private Json json(Acceptance one) {
    return json(one.verdicts())
        .put("fromOtherFolds", json(one.roc().at(falseAcceptRate)))
        .put("equalErrorRate", one.roc().equalErrorRate())
        .put("auc", one.roc().area())
        .put("atFixedRates", FIXED_RATES.stream().map(rate -> json(one.roc(), rate)).toList());
  }

  private static Json json(Roc roc, String fixedRate) {
    double rate = Double.parseDouble(fixedRate);
    return Json.object()
        .put("falseAcceptRate", rate)
        .put("trueAcceptRate", roc.trueAcceptRate(rate));
  }

  private static Json json(Roc.Passed passed) {
    return Json.object()
        .put("trueAcceptRate", passed.genuine().share())
        .put("falseAcceptRate", passed.strangers().share());
  }
}
