package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.data.Table;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Internal;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Option;
import dev.facespace.internal.method.Settings;
import dev.facespace.internal.method.SingleSubspace;
import dev.facespace.internal.model.Envelope;
import dev.facespace.internal.model.Members;
import dev.facespace.internal.model.RecipeForm;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Gaussian;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Reducer;
import dev.facespace.subspace.Subspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * PCA or LDA of a table of numbers. The {@code eigenfaces} recipe stands for PCA, and {@code
 * fisherfaces} for LDA, which is the textbook's unless a shrinkage is set: only that form does not
 * depend on the columns' units. Immutable and thread-safe.
 *
 * <p>Stored, an {@code Envelope} holds its recipe, columns, label column, labels and projections.
 *
 * <pre>{@code
 * Table iris = Table.read(Path.of("iris.csv"));
 * Matrix weights = TableModel.fit(iris, Recipe.named("fisherfaces"), false).project(iris);
 * }</pre>
 */
public final class TableModel {

  /** The axes that are kept for looking at, whatever the recipe keeps. */
  private static final int SHOWN = 100;

  private static final Set<Option> HEEDED =
      EnumSet.of(
          Option.COMPONENTS, Option.VARIANCE, Option.DROP_FIRST, Option.WHITEN, Option.SHRINKAGE);

  private final Recipe recipe;
  private final TableColumns columns;
  private final String labelColumn;
  private final Labels labels;
  private final Projection own;
  private final Projection principal;
  private final Optional<Projection> discriminant;

  private TableModel(
      Recipe recipe,
      TableColumns columns,
      String labelColumn,
      Labels labels,
      Projection own,
      Projection principal,
      Optional<Projection> discriminant) {
    this.recipe = recipe;
    this.columns = columns;
    this.labelColumn = labelColumn;
    this.labels = labels;
    this.own = own;
    this.principal = principal;
    this.discriminant = discriminant;
  }

  /**
   * Fits the recipe to the rows.
   *
   * @param standardized whether to divide each column by its standard deviation first
   */
  public static TableModel fit(Table table, Recipe recipe, boolean standardized) {
    Labels labels =
        Labels.sorted(table.labels().orElseGet(() -> Collections.nCopies(table.rowCount(), "")));
    Reducer reducer = reducer(recipe, labels);
    TableColumns columns = TableColumns.of(table, standardized);
    Samples samples = columns.samples(table);
    Subspace space = reducer.fit(samples, labels.numbers());
    if (space.components() == 0) {
      throw new FacespaceException(
          "The table gives no component: its rows are all the same, or every component was dropped. Give rows that differ, or drop fewer.");
    }
    Optional<Subspace> discriminant = Optional.empty();
    if (reducer instanceof Lda) {
      discriminant = Optional.of(space.truncated(SHOWN));
    } else if (formClasses(labels)) {
      discriminant =
          Optional.of(ldaFor(samples, labels).limitedTo(SHOWN).fit(samples, labels.numbers()));
    }
    return new TableModel(
        recipe,
        columns,
        table.labelColumn().orElse(""),
        labels,
        new Projection(space, space.project(samples)),
        Projection.inPlane(Pca.withComponents(SHOWN).fit(samples), samples),
        discriminant.filter(lda -> lda.components() > 0).map(l -> Projection.inPlane(l, samples)));
  }

  /**
   * The LDA by which to look at rows when none was asked for: the textbook's, unless they are so
   * few for their columns that it would overfit.
   */
  @Internal
  public static Lda ldaFor(Samples rows, Labels labels) {
    boolean ample = rows.count() - labels.names().size() >= 2 * rows.dimension();
    return ample ? Lda.withShrinkage(0) : Lda.regularized();
  }

  /** A column in which most rows have a text of their own names rows, not classes. */
  private static boolean formClasses(Labels labels) {
    return labels.hasClasses() && 2 * labels.names().size() <= labels.size() + 1;
  }

  private static Reducer reducer(Recipe recipe, Labels labels) {
    Settings settings = recipe.settings();
    for (Option option : settings.values().keySet()) {
      if (!HEEDED.contains(option) && option != Option.FORMAT_1) {
        throw new IllegalArgumentException(
            "The '%s' option is for pictures. Leave it out for a table.".formatted(option.key()));
      }
    }
    Reducer textbook =
        recipe
            .method()
            .textbook()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "The %s recipe is for pictures. A table takes eigenfaces (PCA) or fisherfaces (LDA)."
                            .formatted(recipe.name())));
    if (textbook instanceof Pca) {
      return textbook;
    }
    if (!formClasses(labels)) {
      throw new FacespaceException(
          "LDA needs a column with two labels or more, and about two rows or more to a label. Name"
              + " it, or use eigenfaces (PCA).",
          Hint.NAME_LABEL_COLUMN);
    }
    return SingleSubspace.lda(settings, Lda.withShrinkage(0)).reducer();
  }

  /** Whether the file begins as a table's model does. */
  public static boolean isStoredIn(Path file) {
    return Files.isRegularFile(file) && Envelope.of(file).equals(Optional.of(Envelope.TABLE));
  }

  public static TableModel load(Path file) {
    BinaryReader in = Envelope.TABLE.open(Envelope.TABLE.contents(file), file.toString());
    return new TableModel(
        RecipeForm.read(in.bytes(), file.toString(), Recipe.NO_PARTS),
        TableColumns.read(in),
        in.text(),
        Labels.sorted(in.list(in::text)),
        Projection.read(in),
        Projection.read(in),
        in.integer() == 0 ? Optional.empty() : Optional.of(Projection.read(in)));
  }

  /** Writes the model to a file that only its owner can read. It replaces nothing but a model. */
  public void save(Path file) {
    Envelope.save(Envelope.TABLE.seal(this::write), file);
  }

  private void write(BinaryWriter out) {
    columns.write(out.bytes(RecipeForm.write(recipe)));
    out.text(labelColumn).integer(labels.size());
    IntStream.range(0, labels.size()).forEach(row -> out.text(labels.nameOf(row)));
    own.write(out);
    principal.write(out);
    out.integer(discriminant.isPresent() ? 1 : 0);
    discriminant.ifPresent(projection -> projection.write(out));
  }

  /**
   * A table's rows as the subspaces take them: with the training columns, found by their headings,
   * and in the training units.
   */
  public Samples samples(Table table) {
    return columns.samples(table);
  }

  /** The weights of a table's rows, a row each. */
  public Matrix project(Table table) {
    return subspace().project(samples(table));
  }

  /** The recipe's subspace. */
  public Subspace subspace() {
    return own.subspace();
  }

  /** The Gaussian of the training rows' weights. */
  public Gaussian gaussian() {
    return Gaussian.fit(Samples.of(own.weights()));
  }

  /** The leading principal components, whatever the recipe. */
  public Projection principal() {
    return principal;
  }

  /** The leading discriminants, whatever the recipe, if the labels form classes. */
  public Optional<Projection> discriminant() {
    return discriminant;
  }

  public Recipe recipe() {
    return recipe;
  }

  /** "PCA" or "LDA". */
  public String method() {
    return recipe.method().textbook().orElseThrow() instanceof Pca ? "PCA" : "LDA";
  }

  public List<String> columnNames() {
    return columns.names();
  }

  public boolean isStandardized() {
    return columns.areStandardized();
  }

  public Optional<String> labelColumn() {
    return Optional.of(labelColumn).filter(name -> !name.isEmpty());
  }

  /** Each label with its count of rows, by name; none if there was no column of labels. */
  public List<Person> classes() {
    return labelColumn.isEmpty() ? List.of() : Members.people(labels);
  }

  /** What the user may not expect of the fit, a sentence each. */
  public List<String> notes() {
    Settings settings = recipe.settings();
    int asked = settings.integer(Option.COMPONENTS).orElse(0);
    int found = subspace().components() + settings.integer(Option.DROP_FIRST).orElse(0);
    List<String> notes = new ArrayList<>();
    if (found < asked) {
      notes.add(
          "%d components were asked for, but this table gives only %d.".formatted(asked, found));
    }
    labels
        .lookAlikes()
        .map(
            names ->
                "The labels '"
                    + String.join("' and '", names)
                    + "' are taken as different. If they are one, spell them alike.")
        .ifPresent(notes::add);
    return notes;
  }

  /** The training rows' labels, which are all empty if there was no column of them. */
  @Internal
  public Labels labels() {
    return labels;
  }
}
