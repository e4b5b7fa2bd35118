package dev.facespace.internal.model;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.internal.matcher.Matcher;
import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.FaceTest;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * The stages of a model that follow the features: project, compare, judge. Immutable and
 * thread-safe.
 */
public record FittedStages(
    CropSize cropSize,
    Matcher matcher,
    Members members,
    Calibration calibration,
    FaceTest faceTest,
    Supplier<List<Person>> people) {
  /**
   * A hundred times rarer than the default rate: such a match is a face, however odd its thumbnail.
   */
  private static final double UNMISTAKABLE = 1e-4;

  /** Projects the probes and compares them with the enrolled templates. */
  public List<Ranking> rank(List<Appearance> probes, int top) {
    return matcher.rank(cropSize.features(probes), top);
  }

  /**
   * A verdict for each probe. The three lists run in step.
   *
   * @param signatures of the probes, if the thresholds ask for them
   * @param showFaces whether the probes are meant to be faces, and may be refused as none
   */
  public List<Identification> judge(
      List<Face> faces,
      List<Appearance> probes,
      List<Ranking> rankings,
      Supplier<Matrix> signatures,
      boolean showFaces,
      double falseAcceptRate) {
    List<Sample> thumbnails = probes.stream().map(Appearance::thumbnail).toList();
    Optional<double[]> chances = calibration.chances(rankings, thumbnails, signatures);
    double[] fromFaceSpace = faceTest.distances(thumbnails);
    List<Identification> answers = new ArrayList<>();
    for (int i = 0; i < probes.size(); i++) {
      Ranking ranking = rankings.get(i);
      OptionalDouble chance =
          chances.isPresent() ? OptionalDouble.of(chances.get()[i]) : OptionalDouble.empty();
      boolean noFace =
          showFaces && falseAcceptRate < 1 && !isFace(faces.get(i), fromFaceSpace[i], chance);
      Optional<String> refusal =
          noFace
              ? Optional.of("It lies too far from face space: it does not look like a face.")
              : calibration.refusal(ranking.best(), chance.orElse(0), falseAcceptRate);
      answers.add(
          new Identification(
              faces.get(i),
              noFace ? Verdict.NOT_A_FACE : refusal.isPresent() ? Verdict.UNKNOWN : Verdict.KNOWN,
              members.candidates(ranking),
              chance,
              Optional.of(ranking.view()).filter(view -> !view.isEmpty()),
              refusal));
    }
    return answers;
  }

  /**
   * A finder's landmarks, or a match that no stranger makes, are better evidence than the
   * thumbnail.
   */
  private boolean isFace(Face face, double fromFaceSpace, OptionalDouble chance) {
    boolean vouchedFor = !face.landmarks().isEmpty() || chance.orElse(1) < UNMISTAKABLE;
    return fromFaceSpace <= faceTest.limit() || (vouchedFor && Double.isFinite(fromFaceSpace));
  }

  /** The matcher, if one space holds every face. */
  public Optional<NearestNeighbors> inOneSpace() {
    return matcher instanceof NearestNeighbors neighbors
        ? Optional.of(neighbors)
        : Optional.empty();
  }

  public NearestNeighbors requireOneSpace() {
    return inOneSpace()
        .orElseThrow(
            () ->
                new FacespaceException(
                    "This model has a subspace for each label or view, so no single space to project into. Train one with another recipe, and with no view column."));
  }
}
