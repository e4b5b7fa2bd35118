package dev.facespace.internal.web;

import dev.facespace.app.report.Report;
import dev.facespace.gallery.FaceSpace;
import dev.facespace.image.Image;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.subspace.Pca;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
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

  private final ServedGallery served;
  private @Nullable Fitted last;

  SpaceApi(ServedGallery served) {
    this.served = served;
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
    long stamp = served.stamp().enrolled();
    if (known == null || known.stamp() != stamp || known.most() != most) {
      if (served.read(shown -> shown.tables().catalog().enrolled()).isEmpty()) {
        throw Problem.nobodyEnrolled();
      }
      FaceSpace faces = FaceSpace.of(served.gallery(), most);
      PictureSpace eigenfaces = faces.eigenfaces(Pca.withComponents(MOST_COMPONENTS));
      Json description = describe(faces, eigenfaces).put("fit", Long.toHexString(stamp));
      known = new Fitted(stamp, most, faces, eigenfaces, description);
    }
    last = known;
    return known;
  }

  private static Json describe(FaceSpace faces, PictureSpace eigenfaces) {
    List<float[]> weights = inDeviations(faces, eigenfaces.truncated(LEADING));
    Optional<List<float[]>> discriminants =
        faces.fisherfaces(2).map(plane -> inDeviations(faces, plane));
    List<Json> points = new ArrayList<>();
    for (int row = 0; row < weights.size(); row++) {
      points.add(
          Answers.member(faces.examples().get(row).member())
              .put("pca", weights.get(row))
              .put("lda", discriminants.isPresent() ? discriminants.get().get(row) : List.of()));
    }
    Subspace pca = eigenfaces.subspace();
    return Json.object()
        .put("components", eigenfaces.components())
        .put("colours", Report.colours(faces.labels()))
        .put("shares", Arrays.stream(pca.eigenvalues()).map(v -> v / pca.totalVariance()).toArray())
        .put("faces", points);
  }

  private static List<float[]> inDeviations(FaceSpace faces, PictureSpace space) {
    Matrix weights = faces.weights(space);
    List<float[]> rows = IntStream.range(0, weights.rows()).mapToObj(weights::row).toList();
    for (int axis = 0; axis < space.components(); axis++) {
      double deviation = space.deviation(axis);
      for (float[] row : rows) {
        row[axis] = deviation > 0 ? (float) (row[axis] / deviation) : 0;
      }
    }
    return rows;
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
        call.optionalText("face").map(unused -> picture(fitted.faces(), call.id("face")));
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

  private static Image picture(FaceSpace faces, long id) {
    int row = faces.examples().stream().map(face -> face.member().id()).toList().indexOf(id);
    if (row < 0) {
      throw new Problem(404, "Face space has no face " + id + ".");
    }
    return faces.picture(row);
  }
}
