package dev.facespace.internal.web;

import dev.facespace.app.report.Report;
import dev.facespace.gallery.FaceSpace;
import dev.facespace.image.Image;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.subspace.Pca;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The gallery's eigenfaces: pictures drawn from weights, and each face's place in a plane. */
final class SpaceApi {
  private static final int MOST_COMPONENTS = 200;

  /** So many leading weights of each face are listed. */
  private static final int LEADING = 8;

  /** So many are fitted within a second, and a plot shows no more. */
  private static final int QUICK_FACES = 500;

  private static final int MOST_DEVIATIONS = 100;

  /** What was fitted to the faces that were enrolled at one moment. */
  private record Fitted(
      long stamp, int most, FaceSpace faces, PictureSpace eigenfaces, Json description) {}

  private final Library library;
  private @Nullable Fitted last;

  SpaceApi(Library library) {
    this.library = library;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/api/space", call -> call.reply(fitted(call).description())),
        Route.get("/api/space/axes/{axis}", this::drawAxis),
        Route.get("/api/space/picture", this::draw));
  }

  private synchronized Fitted fitted(Call call) {
    int most = call.flag("quick") ? QUICK_FACES : FaceSpace.MOST_FACES;
    Fitted known = last;
    last = null;
    long stamp = library.stamp().enrolled();
    if (known == null || known.stamp() != stamp || known.most() != most) {
      if (library.read(shown -> shown.tables().catalog().enrolled()).isEmpty()) {
        throw IdentifyApi.nobodyEnrolled();
      }
      FaceSpace faces = FaceSpace.of(library.gallery(), most);
      PictureSpace eigenfaces = faces.eigenfaces(Pca.withComponents(MOST_COMPONENTS));
      known =
          new Fitted(
              stamp,
              most,
              faces,
              eigenfaces,
              describe(faces, eigenfaces).put("fit", Long.toHexString(stamp)));
    }
    last = known;
    return known;
  }

  private static Json describe(FaceSpace faces, PictureSpace eigenfaces) {
    PictureSpace leading = eigenfaces.truncated(LEADING);
    Optional<PictureSpace> plane = faces.fisherfaces(2);
    List<List<Float>> weights = inDeviations(faces, leading);
    Optional<List<List<Float>>> discriminants = plane.map(space -> inDeviations(faces, space));
    double total = eigenfaces.subspace().totalVariance();
    return Json.object()
        .put("components", eigenfaces.components())
        .put("colours", Report.colours(faces.labels()))
        .put(
            "shares",
            Arrays.stream(eigenfaces.subspace().eigenvalues()).map(one -> one / total).toArray())
        .put(
            "faces",
            IntStream.range(0, weights.size())
                .mapToObj(
                    row ->
                        Answers.member(faces.examples().get(row).member())
                            .put("pca", weights.get(row))
                            .put("lda", discriminants.map(all -> all.get(row)).orElse(List.of())))
                .toList());
  }

  private static List<List<Float>> inDeviations(FaceSpace faces, PictureSpace space) {
    Matrix weights = faces.weights(space);
    double[] deviations =
        IntStream.range(0, space.components()).mapToDouble(space::deviation).toArray();
    return IntStream.range(0, weights.rows())
        .mapToObj(
            row ->
                IntStream.range(0, deviations.length)
                    .mapToObj(
                        axis ->
                            deviations[axis] > 0
                                ? (float) (weights.get(row, axis) / deviations[axis])
                                : 0f)
                    .toList())
        .toList();
  }

  private void drawAxis(Call call) {
    PictureSpace space = fitted(call).eigenfaces();
    long axis = call.id("axis");
    if (axis < 0 || axis >= space.components()) {
      throw new Problem(404, "There are %s axes, counted from 0.".formatted(space.components()));
    }
    call.replyPng(space.axis((int) axis));
  }

  /** A face's weights or the mean's, with the leading ones replaced by those that are given. */
  private void draw(Call call) {
    Fitted fitted = fitted(call);
    PictureSpace space = fitted.eigenfaces();
    Optional<Image> face =
        call.optionalText("face").map(unused -> picture(fitted, call.id("face")));
    Optional<Integer> components = call.optionalInteger("components");
    List<Double> given =
        call.optionalText("weights").isEmpty() ? List.of() : call.numbers("weights");
    if (face.isPresent() && components.isEmpty() && given.isEmpty()) {
      call.replyPng(face.get());
      return;
    }
    int kept = components.orElse(space.components());
    if (kept < 0 || Math.max(kept, given.size()) > space.components()) {
      throw new Problem(400, "Give 0 to %s components or weights.".formatted(space.components()));
    }
    float[] weights = face.map(space::weights).orElse(new float[space.components()]);
    for (int axis = 0; axis < given.size(); axis++) {
      if (!(Math.abs(given.get(axis)) <= MOST_DEVIATIONS)) {
        throw new Problem(400, "A weight must lie within ±" + MOST_DEVIATIONS + " deviations.");
      }
      weights[axis] = (float) (given.get(axis) * space.deviation(axis));
    }
    call.replyPng(space.picture(Arrays.copyOf(weights, kept)));
  }

  private static Image picture(Fitted fitted, long id) {
    List<Example> examples = fitted.faces().examples();
    return fitted
        .faces()
        .picture(
            IntStream.range(0, examples.size())
                .filter(row -> examples.get(row).member().id() == id)
                .findFirst()
                .orElseThrow(() -> new Problem(404, "Face space has no face " + id + ".")));
  }
}
