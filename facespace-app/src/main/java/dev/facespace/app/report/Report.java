package dev.facespace.app.report;

import dev.facespace.Progress;
import dev.facespace.data.Table;
import dev.facespace.evaluate.Folds;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.Internal;
import dev.facespace.internal.bytes.Npy;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.TableModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Figures that show what a subspace has learnt, as one self-contained page and as separate files.
 * Making a report does all of its fitting and testing. Immutable and thread-safe.
 *
 * <pre>{@code
 * Files.writeString(Path.of("report.html"), Report.of(gallery).html());
 * }</pre>
 */
public final class Report {
  /** Five folds, the same each time. */
  public static final Folds USUAL_FOLDS = Folds.stratified(5, 1);

  /** Every page begins with this text. */
  public static final String SIGNATURE = Html.START;

  /** Whether a page is light or dark. */
  public enum Theme {
    /** As the reader's system is set. */
    SYSTEM,
    LIGHT,
    DARK
  }

  private final Contents contents;

  private Report(Contents contents) {
    this.contents = contents;
  }

  /**
   * Every figure that the gallery's faces allow.
   *
   * @throws dev.facespace.FacespaceException if nobody is enrolled
   */
  public static Report of(Gallery gallery) {
    return of(gallery, USUAL_FOLDS, Progress.NONE);
  }

  public static Report of(Gallery gallery, Folds folds, Progress progress) {
    return new Report(Outline.of(gallery, folds, progress));
  }

  /** The figures that need no pictures of people. */
  public static Report of(Model model, String title) {
    return new Report(Outline.of(model, title));
  }

  public static Report of(TableModel model, String title) {
    return new Report(Outline.of(model, title));
  }

  /** PCA of a table, and if it has labels LDA and tests as well. */
  public static Report of(
      Table table, boolean standardized, String title, Folds folds, Progress progress) {
    return new Report(Outline.of(table, standardized, title, folds, progress));
  }

  /** The content security policy that a page needs, and declares: its own style and pictures. */
  public static String contentSecurityPolicy() {
    return Html.POLICY;
  }

  public String html() {
    return html(Theme.SYSTEM);
  }

  public String html(Theme theme) {
    return Html.of(contents, theme);
  }

  /** The people whom the plots colour, each with their colour on light and on dark paper. */
  @Internal
  public static List<Json> colours(Labels labels) {
    List<String> names = ScatterPlots.coloured(labels);
    return IntStream.range(0, names.size())
        .mapToObj(
            series ->
                Json.object()
                    .put("name", names.get(series))
                    .put("light", Ink.hex(Ink.ofSeries(series).light))
                    .put("dark", Ink.hex(Ink.ofSeries(series).dark)))
        .toList();
  }

  /** The figures' names, in the page's order. */
  public List<String> figures() {
    return contents.figures().stream().map(Figure::id).toList();
  }

  /**
   * Each figure as PNG, SVG and CSV, and all the eigenfaces and Fisherfaces as NumPy arrays with an
   * axis a row, by file name.
   */
  public Map<String, byte[]> files() {
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (Figure figure : contents.figures()) {
      files.put(figure.file("png"), Png.of(figure.drawing()));
      files.put(figure.file("svg"), figure.svg());
      files.put(figure.file("csv"), figure.numbers().csv());
      Optional.ofNullable(contents.arrays.get(figure.id()))
          .ifPresent(axes -> files.put(figure.file("npy"), Npy.of(axes.get())));
    }
    return files;
  }
}
