package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.evaluate.Acceptance;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Roc;
import dev.facespace.evaluate.Trial;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The CSV files that {@code evaluate} writes. */
final class ScoreFiles {
  static final String SCORES = "recipe,change,fold,file,name,rank,candidate,score";
  static final String ATTEMPTS = "recipe,fold,same,score";
  static final String CURVES = "recipe,threshold,falseAcceptRate,trueAcceptRate";

  private ScoreFiles() {}

  /** Refuses to replace anything but an earlier file with this header. */
  static void checkWritable(@Nullable Path file, String header) {
    if (file != null) {
      var unused = new OutputFile(file, header);
    }
  }

  /** A row for each test picture and each person. */
  static void writeScores(Path file, List<Outcome> outcomes) {
    write(file, SCORES, outcomes, ScoreFiles::scores);
  }

  private static void scores(Outcome outcome, CsvWriter csv) {
    Recipe recipe = outcome.recipe();
    for (Trial trial : outcome.trials()) {
      Path photo = trial.photo().file();
      String name = trial.photo().name();
      int fold = trial.fold() + 1;
      if (trial.candidates().isEmpty()) { // A picture with no face keeps a row.
        csv.row(recipe, outcome.change(), fold, photo, name, "", "", "");
      }
      int rank = 0;
      for (Candidate one : trial.candidates()) {
        csv.row(
            recipe, outcome.change(), fold, photo, name, ++rank, one.name(), (float) one.score());
      }
    }
  }

  /** A row for each pair, in the order of their file. */
  static void writeAttempts(Path file, List<Acceptance> acceptances) {
    write(file, ATTEMPTS, acceptances, ScoreFiles::attempts);
  }

  private static void attempts(Acceptance one, CsvWriter csv) {
    for (Roc.Score score : one.scores()) {
      boolean same = score.kind() != Roc.Kind.STRANGER;
      csv.row(one.recipe(), score.fold() + 1, same, (float) score.value());
    }
  }

  static void writeCurves(Path file, List<Acceptance> acceptances) {
    write(file, CURVES, acceptances, ScoreFiles::curve);
  }

  private static void curve(Acceptance one, CsvWriter csv) {
    for (Roc.Step at : one.roc().steps()) {
      csv.row(one.recipe(), at.threshold(), at.falseAcceptRate(), at.trueAcceptRate());
    }
  }

  private static <T> void write(
      Path file, String header, List<T> results, BiConsumer<T, CsvWriter> rows) {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(header + "\n");
      results.forEach(result -> rows.accept(result, new CsvWriter(out)));
    } catch (UncheckedIOException e) {
      throw FacespaceException.writing(file, Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }
}
