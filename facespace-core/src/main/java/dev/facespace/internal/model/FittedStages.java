package dev.facespace.internal.model;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.internal.Lazy;
import dev.facespace.internal.Text;
import dev.facespace.internal.matcher.Matcher;
import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.FaceTest;
import dev.facespace.internal.threshold.ImpostorSource;
import dev.facespace.linalg.Sample;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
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

  /**
   * An answer for each of some faces, which share the matrix products. The two lists run in step.
   */
  public List<Identification> identify(
      Recipe recipe, List<Face> faces, List<Appearance> probes, Query query) {
    List<Sample> thumbnails = probes.stream().map(Appearance::thumbnail).toList();
    List<Ranking> rankings = matcher.rank(cropSize.features(probes), query.top());
    Optional<double[]> chances =
        calibration.chances(
            rankings, thumbnails, new Lazy<>(() -> recipe.likeness().signatures(probes)));
    double[] fromFaceSpace = faceTest.distances(thumbnails);
    boolean testsForFace =
        query.falseAcceptRate() < 1 && recipe.method().purpose() != Method.Purpose.KINDS_OF_PICTURE;
    List<Identification> answers = new ArrayList<>();
    for (int i = 0; i < probes.size(); i++) {
      OptionalDouble chance =
          chances.isPresent() ? OptionalDouble.of(chances.get()[i]) : OptionalDouble.empty();
      Verdict verdict = Verdict.KNOWN;
      String reason = null;
      Ranking ranking = rankings.get(i);
      if (calibration instanceof Calibration.ByDistance limit) {
        if (query.falseAcceptRate() < 1 && ranking.best().distance() >= limit.threshold()) {
          verdict = Verdict.UNKNOWN;
          reason = "Its distance is not below the threshold of " + limit.threshold() + ".";
        }
      } else if (testsForFace && isNoFace(faces.get(i), fromFaceSpace[i], chance)) {
        verdict = Verdict.NOT_A_FACE;
        reason = "It lies too far from the space of the enrolled faces.";
      } else if (chance.orElse(0) > query.falseAcceptRate()) {
        verdict = Verdict.UNKNOWN;
        reason =
            "%s%% of strangers would score as high, and %s%% may get a name."
                    .formatted(
                        Text.rounded(100 * chance.orElse(0), 2),
                        Text.rounded(100 * query.falseAcceptRate(), 2))
                + warning().map(text -> " " + text).orElse("");
      }
      answers.add(
          new Identification(
              faces.get(i),
              verdict,
              members.candidates(ranking),
              chance,
              Optional.of(ranking.view()).filter(view -> !view.isEmpty()),
              Optional.ofNullable(reason)));
    }
    return answers;
  }

  /**
   * A finder's landmarks, or a match that no stranger makes, are better evidence than the
   * thumbnail.
   */
  private boolean isNoFace(Face face, double fromFaceSpace, OptionalDouble chance) {
    boolean vouchedFor = !face.landmarks().isEmpty() || chance.orElse(1) < UNMISTAKABLE;
    return Double.isInfinite(fromFaceSpace) || (fromFaceSpace > faceTest.limit() && !vouchedFor);
  }

  /** Tells the user if the thresholds are only a guess. */
  public Optional<String> warning() {
    return calibration instanceof Calibration.BySignature own
            && own.source().kind() == ImpostorSource.Kind.GUESSED
        ? Optional.of("Thresholds: " + own.describe())
        : Optional.empty();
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
