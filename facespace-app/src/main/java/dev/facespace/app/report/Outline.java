package dev.facespace.app.report;

import dev.facespace.Progress;
import dev.facespace.data.Table;
import dev.facespace.evaluate.ErrorCurves;
import dev.facespace.evaluate.Folds;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Trial;
import dev.facespace.gallery.FaceSpace;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Text;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.recipe.Projection;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.TableModel;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Chooses the figures that apply to a gallery, a model or a table. */
final class Outline {
  private static final int MOST_COMPONENTS = 200;
  private static final int MOST_TESTED_ROWS = 3000;

  private final Contents page;
  private final Wording words;

  private Outline(String title, Wording words) {
    this.page = new Contents(title);
    this.words = words;
  }

  static Contents of(Gallery gallery, Folds folds, Progress progress) {
    progress.report("Reading faces", 0, -1);
    FaceSpace faces = FaceSpace.of(gallery);
    Model model = gallery.model();
    Outline outline =
        new Outline(String.valueOf(gallery.file().getFileName()), Wording.of(model.recipe()));
    outline.describe(model);
    progress.report("Fitting eigenfaces", 0, -1);
    outline.addPixelSpaces(faces, model);
    if (model.pictureSize().isEmpty()) {
      outline.addOwnSpace(model);
    }
    if (faces.labels().hasClasses()) {
      List<ErrorCurves.Curve> curves = ErrorCurves.of(faces, folds, progress);
      progress.report("Testing the recipe", 0, -1);
      Outcome own = ErrorCurves.ofOwnRecipe(faces, folds);
      outline.addTests(curves, Optional.of(own), faces.labels());
      outline.page.add(AccuracyFigures.mistakes(own, faces, outline.words));
    } else {
      outline.note(
          "Fisherfaces and the tests need two {people} or more, and a second {face} of one of them.");
    }
    return outline.page;
  }

  static Contents of(Model model, String title) {
    Outline outline = new Outline(title, Wording.of(model.recipe()));
    outline.describe(model);
    outline.note(
        "A model keeps no pictures, so nothing can be rebuilt or tested here. A gallery's report has those figures.");
    outline.addOwnSpace(model);
    return outline.page;
  }

  static Contents of(TableModel model, String title) {
    Outline outline = new Outline(title, Wording.ROWS);
    outline.addTable(model);
    if (model.discriminant().isPresent()) {
      outline.note(
          "A model cannot be tested without its rows. The report of the table itself has those figures.");
    }
    return outline.page;
  }

  static Contents of(
      Table table, boolean standardized, String title, Folds folds, Progress progress) {
    TableModel model = TableModel.fit(table, Recipe.named("eigenfaces"), standardized);
    Outline outline = new Outline(title, Wording.ROWS);
    outline.addTable(model);
    if (model.discriminant().isPresent()) {
      int[] rows = model.labels().sample(MOST_TESTED_ROWS);
      Labels labels = Labels.sorted(Arrays.stream(rows).mapToObj(model.labels()::nameOf).toList());
      if (labels.hasClasses()) {
        outline.addTests(
            ErrorCurves.of(model.samples(table).select(rows), labels, folds, progress),
            Optional.empty(),
            labels);
      }
    }
    return outline.page;
  }

  private void note(String format, Object... values) {
    page.notes.add(words.say(format, values));
  }

  private void describe(Model model) {
    page.facts.put("recipe", model.recipe().name());
    page.fact(words.say("{faces}"), model.people().stream().mapToLong(Person::faces).sum());
    page.fact(words.groups(), model.people().size());
    page.fact("components", model.components());
    page.stages.addAll(model.stages());
  }

  private void addPixelSpaces(FaceSpace faces, Model model) {
    if (faces.labels().size() < model.people().stream().mapToLong(Person::faces).sum()) {
      note("The figures of pixels and the tests use a sample of %d {faces}.", FaceSpace.MOST_FACES);
    }
    PictureSpace eigenfaces = faces.eigenfaces(Pca.withComponents(MOST_COMPONENTS));
    page.section(
        "Face space",
        model.pictureSize().isPresent()
            ? "Principal component analysis (PCA) finds the few directions in which the pictures really vary."
            : "The recipe's own features are not pictures. So these figures fit principal component analysis (PCA) to the grey pixels of the same crops.");
    List<Image> some = Arrays.stream(faces.labels().sample(7)).mapToObj(faces::picture).toList();
    page.add(PictureFigures.mean(eigenfaces, some, words));
    addEigenfaces(eigenfaces);
    if (eigenfaces.components() == 0) {
      return;
    }
    // The figures need only the first axes, and the export has them all.
    int all = faces.labels().size();
    page.arrays.put(
        "eigenfaces", () -> faces.eigenfaces(Pca.withComponents(all)).subspace().basis());
    page.add(PictureFigures.rebuilt(faces, eigenfaces, words));
    page.section(
        words.say("Telling {people} apart"),
        "What varies most is not always what matters. Linear discriminant analysis (LDA) looks for what does.");
    Optional<PictureSpace> fisherfaces =
        faces.fisherfaces(PictureFigures.MOST_AXES).filter(space -> space.components() > 0);
    fisherfaces.ifPresent(this::addFisherfaces);
    page.arrays.replace(
        "fisherfaces", () -> faces.fisherfaces(all).orElseThrow().subspace().basis());
    page.add(
        ScatterPlots.comparing(
            faces.labels(),
            words,
            faces.weights(eigenfaces.truncated(2)),
            fisherfaces.map(faces::weights)));
    Labels views = Labels.sorted(faces.examples().stream().map(e -> e.member().view()).toList());
    if (views.names().size() > 1) {
      addEach("view", views, faces);
    } else if (!model.subspaces().isEmpty() || !model.recipe().namesPeople()) {
      addEach("label", faces.labels(), faces);
    }
  }

  private void addEach(String group, Labels labels, FaceSpace faces) {
    Map<String, int[]> rows = labels.groups();
    Function<String, PictureSpace> spaceOf =
        name -> faces.eigenfaces(Pca.withComponents(2), Objects.requireNonNull(rows.get(name)));
    page.add(PictureFigures.each(group, rows.keySet(), spaceOf, words));
  }

  private void addEigenfaces(PictureSpace space) {
    if (space.components() > 0) {
      page.add(PictureFigures.eigenfaces(space, words));
      page.add(PictureFigures.variation(space, words));
      page.add(Spectra.ofVariance(space.subspace(), words));
      page.arrays.put("eigenfaces", space.subspace()::basis);
    }
  }

  private void addFisherfaces(PictureSpace space) {
    page.add(PictureFigures.fisherfaces(space, words));
    page.arrays.put("fisherfaces", space.subspace()::basis);
  }

  private void addOwnSpace(Model model) {
    page.section(
        "The recipe's own space",
        words.say("This is the space in which the model compares {faces}."));
    Map<String, Subspace> several = model.subspaces();
    if (!several.isEmpty()) {
      String group =
          model.members().stream().map(Member::view).distinct().count() > 1 ? "view" : "label";
      if (model.pictureSize().isPresent()) {
        Size size = model.pictureSize().get();
        Function<String, PictureSpace> spaceOf =
            name -> new PictureSpace(Objects.requireNonNull(several.get(name)), size);
        page.add(PictureFigures.each(group, several.keySet(), spaceOf, words));
      }
      if (model.components() > 0) {
        page.add(Spectra.ofEach(several, group, words));
      }
      return;
    }
    // With nobody to tell apart, LDA falls back on PCA.
    boolean byVariance = model.recipe().accepts("variance") || model.people().size() == 1;
    Optional<PictureSpace> pictures = PictureSpace.of(model);
    pictures.ifPresent(space -> page.add(PictureFigures.mean(space, List.of(), words)));
    if (byVariance) {
      pictures.ifPresent(this::addEigenfaces);
      String dropped = model.recipe().options().get("drop-first");
      if (dropped != null) {
        note("Components are counted from after the %s that this model drops.", dropped);
      }
    } else if (model.eigenvalues().length > 0) {
      pictures.ifPresent(this::addFisherfaces);
      page.add(Spectra.ofSeparation(model.eigenvalues(), words));
    }
    Optional<Matrix> templates = model.templates().filter(t -> t.rows() > 1 && t.columns() > 0);
    if (templates.isPresent()) {
      Labels labels = Labels.sorted(model.members().stream().map(Member::name).toList());
      ScatterPlots plots =
          new ScatterPlots(labels, words).with(model.recipe().name(), templates.get());
      String meaning =
          "A template is the list of numbers by which a {face} is compared. Only the first two can"
              + " be drawn, so {people} that overlap here may lie far apart.";
      page.add(plots.figure("templates", "The templates in two dimensions", meaning));
    }
  }

  private void addTable(TableModel model) {
    page.notes.addAll(model.notes());
    page.fact("rows", model.labels().size());
    page.fact("columns of numbers", model.columnNames().size());
    model
        .labelColumn()
        .ifPresent(column -> page.fact("labels in " + column, model.labels().names().size()));
    page.section(
        "The space",
        "Principal component analysis (PCA) finds the few directions in which the rows really vary.");
    page.add(Spectra.ofVariance(model.principal().subspace(), words));
    page.add(
        ScatterPlots.comparing(
            model.labels(),
            words,
            model.principal().weights(),
            model.discriminant().map(Projection::weights)));
    page.add(Loadings.of(model));
    model
        .discriminant()
        .ifPresent(lda -> page.add(Spectra.ofSeparation(lda.subspace().eigenvalues(), words)));
  }

  private void addTests(List<ErrorCurves.Curve> curves, Optional<Outcome> own, Labels labels) {
    Map<String, Outcome> outcomes = new LinkedHashMap<>();
    for (ErrorCurves.Curve curve : curves) {
      if (curve.method() != ErrorCurves.Reduction.PCA_WITHOUT_FIRST_THREE) {
        int components = curve.steps().get(curve.steps().size() - 1).components();
        outcomes.put(
            AccuracyFigures.nameOf(curve.method(), words) + " (" + components + ")",
            curve.outcome());
      }
    }
    own.ifPresent(outcome -> outcomes.put("This recipe", outcome));
    if (outcomes.isEmpty()) {
      return;
    }
    String subject = List.copyOf(outcomes.keySet()).get(outcomes.size() - 1);
    Outcome outcome = Objects.requireNonNull(outcomes.get(subject));
    long folds = outcome.trials().stream().map(Trial::fold).distinct().count();
    page.facts.put(
        "right when held out" + (own.isPresent() ? "" : ", by " + subject),
        Text.percent(outcome.accuracy().share()));
    String method =
        words.say(
            "%,d {faces} were dealt into %d folds. Each fold was tested by a fit to the others alone.",
            outcome.trials().size(), folds);
    int twins = outcome.twins().size();
    if (twins > 0) {
      method +=
          " " + twins + " have an identical copy in another fold, which distorts the figures.";
    }
    page.section("How well it works", method);
    if (!curves.isEmpty()) {
      page.add(AccuracyFigures.errors(curves, words));
    }
    page.add(AccuracyFigures.ranks(outcomes, subject, labels.names().size(), words));
    page.add(AccuracyFigures.roc(outcomes, subject, words));
    page.add(Confusions.of(subject, outcome, labels.names(), words));
  }
}
