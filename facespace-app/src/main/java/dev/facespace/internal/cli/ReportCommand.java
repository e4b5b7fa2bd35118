package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.app.report.Report;
import dev.facespace.evaluate.Folds;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.TableModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description =
        "Write a page of figures: eigenfaces, spectrum, scatter plots, errors and mistakes.",
    footer = {
      "%nExamples:",
      "  facespace report people.faces --output report.html",
      "  facespace report orl.model --output report.html --export figures/",
      "  facespace report iris.csv --output iris.html"
    })
final class ReportCommand extends Subcommand {
  @Parameters(paramLabel = "GALLERY|MODEL|TABLE", description = "What to look into.")
  private Path subject = Path.of("");

  @Option(
      names = {"--output", "-o"},
      required = true,
      paramLabel = "FILE",
      description = "The HTML file to write.")
  private Path file = Path.of("");

  @Option(
      names = "--export",
      paramLabel = "FOLDER",
      description = "Also write each figure here, as PNG, SVG and CSV.")
  private @Nullable Path export;

  @Option(names = "--folds", paramLabel = "K", description = "Test in K folds. Default: 5.")
  private @Nullable Integer folds;

  @Option(names = "--leave-one-out", description = "Test each face on its own, which is slower.")
  private boolean leaveOneOut;

  @Mixin private TableOptions tables = new TableOptions();

  @Override
  void run() {
    OutputFile page = new OutputFile(file, Report.SIGNATURE);
    Report report = report();
    page.write(report.html());
    if (export != null) {
      Path folder = OutputFile.folder(export);
      report.files().forEach((name, contents) -> export(folder.resolve(name), contents));
    }
    List<String> figures = report.figures();
    output.print(
        "report count export",
        Json.object()
            .put("report", file)
            .put("count", figures.size())
            .put("figures", figures)
            .put("export", export),
        "Wrote %s to %s%s."
            .formatted(
                Words.count(figures.size(), "figure", "figures"),
                file,
                export == null ? "" : ", and their files to " + export));
  }

  private Report report() {
    String title = String.valueOf(subject.getFileName());
    if (TableOptions.isTable(subject)) {
      return Report.of(tables.read(subject), tables.standardizes(), title, folds(), console);
    }
    tables.requireNone(subject);
    if (Inputs.isSource(subject) && Files.exists(subject)) {
      throw new FacespaceException(
          subject
              + " is not a gallery, a model or a table of numbers. If it holds photos, 'enroll' them first.");
    }
    if (Inputs.isModel(subject)) {
      if (folds != null || leaveOneOut) {
        throw new IllegalArgumentException(
            "A model keeps nothing to test in folds. Give a gallery or a table.");
      }
      return TableModel.isStoredIn(subject)
          ? Report.of(TableModel.load(subject), title)
          : Report.of(Model.load(subject), title);
    }
    try (Gallery gallery = Gallery.openExisting(subject)) {
      return Report.of(gallery, folds(), console);
    }
  }

  private Folds folds() {
    if (folds != null && leaveOneOut) {
      throw new IllegalArgumentException("Give either --folds or --leave-one-out, not both.");
    }
    return leaveOneOut
        ? Folds.leaveOneOut()
        : folds == null ? Report.USUAL_FOLDS : Folds.stratified(folds, 1);
  }

  /** A figure's name is the report's own. A link of that name is replaced, and not followed. */
  private static void export(Path target, byte[] contents) {
    try {
      Files.deleteIfExists(target);
      Files.write(target, contents);
    } catch (IOException e) {
      throw FacespaceException.writing(target, e);
    }
  }
}
