package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.evaluate.Acceptance;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Roc;
import dev.facespace.evaluate.Trial;
import dev.facespace.internal.csv.CsvWriter;
import dev.facespace.recipe.Candidate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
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
    write(
        file,
        SCORES,
        row -> outcomes.forEach(all -> all.trials().forEach(trial -> scores(all, trial, row))));
  }

  private static void scores(Outcome outcome, Trial trial, Consumer<List<?>> row) {
    List<Candidate> candidates = trial.candidates();
    Labelled photo = trial.photo();
    // A picture with no face keeps a row, with the last three cells empty.
    for (int i = 0; i < Math.max(1, candidates.size()); i++) {
      List<Object> cells =
          new ArrayList<>(
              List.of(
                  outcome.recipe(),
                  outcome.change(),
                  trial.fold() + 1,
                  photo.file(),
                  photo.name()));
      cells.addAll(
          candidates.isEmpty()
              ? List.of("", "", "")
              : List.of(i + 1, candidates.get(i).name(), (float) candidates.get(i).score()));
      row.accept(cells);
    }
  }

  /** A row for each pair, in the order of their file. */
  static void writeAttempts(Path file, List<Acceptance> acceptances) {
    write(
        file,
        ATTEMPTS,
        row -> {
          for (Acceptance one : acceptances) {
            for (Roc.Score score : one.scores()) {
              boolean same = score.kind() != Roc.Kind.STRANGER;
              row.accept(List.of(one.recipe(), score.fold() + 1, same, (float) score.value()));
            }
          }
        });
  }

  static void writeCurves(Path file, List<Acceptance> acceptances) {
    write(
        file,
        CURVES,
        row -> {
          for (Acceptance one : acceptances) {
            for (Roc.Step at : one.roc().steps()) {
              row.accept(
                  List.of(one.recipe(), at.threshold(), at.falseAcceptRate(), at.trueAcceptRate()));
            }
          }
        });
  }

  private static void write(Path file, String header, Consumer<Consumer<List<?>>> rows) {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(header + "\n");
      rows.accept(new CsvWriter(out)::row);
    } catch (UncheckedIOException e) {
      throw FacespaceException.writing(file, Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }
}
