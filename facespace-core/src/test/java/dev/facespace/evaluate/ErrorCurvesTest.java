package dev.facespace.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.Progress;
import dev.facespace.data.Labelled;
import dev.facespace.gallery.FaceSpace;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorCurvesTest {
  private static final Recipe EIGENFACES = Recipe.named("eigenfaces").aligned();

  @TempDir Path folder;

  private FaceSpace heads(int... counts) {
    try (Gallery gallery = Gallery.open(folder.resolve("heads.faces"), EIGENFACES)) {
      List<NewFace> faces = new ArrayList<>();
      for (int person = 0; person < counts.length; person++) {
        for (int shot = 0; shot < counts[person]; shot++) {
          faces.add(new NewFace("p" + person, Heads.specimen(EIGENFACES, person, shot), ""));
        }
      }
      gallery.enroll(faces);
      return FaceSpace.of(gallery);
    }
  }

  @Test
  void everyStepIsWhatEvaluatingThatRecipeGives() {
    FaceSpace faces = heads(5, 5, 5, 5, 5, 5);
    Folds folds = Folds.stratified(3, 1);
    Split split =
        Split.of(
            faces.examples().stream().map(face -> new Labelled(Path.of("x"), face.name())).toList(),
            folds);
    List<Appearance> appearances = faces.examples().stream().map(Example::appearance).toList();
    List<ErrorCurves.Curve> curves = ErrorCurves.of(faces, folds, Progress.NONE);
    assertThat(curves).extracting(curve -> curve.steps().size()).containsExactly(9, 5, 6);
    for (ErrorCurves.Curve curve : curves) {
      // On one axis, every cosine is 1 or -1, and ties decide.
      for (ErrorCurves.Step step : curve.steps().subList(1, curve.steps().size())) {
        Recipe recipe = curve.outcome().recipe().aligned().withComponents(step.components());
        Rate right = Evaluation.of(recipe).run(split, appearances).get(0).accuracy();
        assertThat(step.wrong()).as("%s", recipe).isEqualTo(new Rate(30 - right.count(), 30));
      }
    }
  }

  @Test
  void leavingOneOutWorksFromTheGramMatrixOfAllFaces() {
    FaceSpace faces = heads(3, 3, 1);
    assertThat(faces.pixels().hasGram()).isFalse();
    Outcome outcome = ErrorCurves.of(faces, Folds.leaveOneOut(), Progress.NONE).get(0).outcome();
    assertThat(faces.pixels().hasGram()).isTrue();
    assertThat(outcome.trials())
        .extracting(trial -> faces.labels().nameOf(ErrorCurves.rowOf(trial)))
        .containsExactly("p0", "p0", "p0", "p1", "p1", "p1");
  }

  @Test
  void wellSeparatedLabelsGiveAPerfectRoc() {
    Samples rows = Samples.of(new float[][] {{0}, {1}, {2}, {50}, {51}, {52}});
    Labels labels = Labels.sorted(List.of("a", "a", "a", "b", "b", "b"));
    List<ErrorCurves.Curve> curves =
        ErrorCurves.of(rows, labels, Folds.leaveOneOut(), Progress.NONE);
    assertThat(curves)
        .extracting(ErrorCurves.Curve::method)
        .containsExactly(ErrorCurves.Reduction.PCA, ErrorCurves.Reduction.LDA);
    assertThat(curves.get(0).outcome().roc().equalErrorRate()).isZero();
  }
}
