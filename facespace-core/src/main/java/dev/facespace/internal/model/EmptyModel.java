package dev.facespace.internal.model;

import dev.facespace.detect.Face;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.matcher.Matcher;
import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.FaceTest;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The model of a gallery that holds nobody, to which every face is unknown. */
public final class EmptyModel implements Matcher {
  private EmptyModel() {}

  public static Model of(Recipe recipe) {

    return new Model(
        recipe,
        new FittedStages(
            CropSize.ANY,
            new EmptyModel(),
            Members.NONE,
            new Calibration.None(),
            FaceTest.none(),
            List::of));
  }

  public static Identification answer(Face face) {
    return new Identification(
        face,
        Verdict.UNKNOWN,
        List.of(),
        OptionalDouble.empty(),
        Optional.empty(),
        Optional.of("Nobody is enrolled yet."));
  }

  @Override
  public List<Ranking> rank(Samples probes, int top) {
    return Collections.nCopies(probes.count(), new Ranking(List.of(), "", 0));
  }

  @Override
  public void write(BinaryWriter out) {
    throw new IllegalStateException("A model of nobody is never stored.");
  }
}
