package dev.facespace.app.report;

import dev.facespace.gallery.FaceSpace;
import dev.facespace.image.Image;
import dev.facespace.internal.Text;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The figures in which a subspace is shown as pictures. */
final class PictureFigures {
  static final int MOST_AXES = 16;

  private static final int VARIED = 6;
  private static final int REBUILT = 3;
  private static final int MOST_GROUPS = 8;

  /** A face is rebuilt from one in so many of the components. */
  private static final int[] PARTS = {200, 40, 20, 8, 4, 2, 1};

  private PictureFigures() {}

  /** The mean, after some of the pictures that it is the mean of, if any are at hand. */
  static Figure mean(PictureSpace space, List<Image> some, Wording words) {
    List<Captioned> tiles = new ArrayList<>();
    some.forEach(picture -> tiles.add(Captioned.of(picture, "")));
    tiles.add(Captioned.of(space.mean(), "the mean"));
    int width = space.size().width();
    Numbers numbers =
        new Numbers(IntStream.range(0, width).mapToObj(x -> "x" + x).toArray(String[]::new));
    float[] mean = space.subspace().mean();
    for (int from = 0; from < mean.length; from += width) {
      numbers.add(
          IntStream.range(from, from + width)
              .mapToObj(i -> Math.round(mean[i] * 100) / 100f)
              .toArray());
    }
    return Figure.titled("mean", "The mean {face}", words)
        .finding(
            "A {face} of %d × %d pixels is one point among %,d dimensions.",
            width, space.size().height(), mean.length)
        .explained(
            "The mean is the average of those points, and the origin of the space: each {face}"
                + " is described by how it differs from it. What is sharp in it is well aligned, and"
                + " what is blurred moves from picture to picture.")
        .withStrips(numbers, List.of(new Strip("", tiles)));
  }

  static Figure eigenfaces(PictureSpace space, Wording words) {
    Subspace pca = space.subspace();
    Numbers numbers = new Numbers("component", "eigenvalue", "share");
    List<Captioned> tiles = new ArrayList<>();
    for (int i = 0; i < Math.min(MOST_AXES, space.components()); i++) {
      double share = pca.eigenvalues()[i] / pca.totalVariance();
      numbers.add(i + 1, pca.eigenvalues()[i], share);
      tiles.add(Captioned.of(space.axis(i), (i + 1) + " · " + Text.percent(share)));
    }
    return Figure.titled("eigenfaces", "Eigenfaces", words)
        .finding(
            "What is shown here holds %s of the variance.",
            Text.percent(Arrays.stream(numbers.column("share")).sum()))
        .explained(
            "Each is a direction in which the {faces} vary, an eigenvector of their covariance,"
                + " shown with its share of the variance. Middle grey is zero; light and dark parts"
                + " change in opposite ways. The first few often follow the light more than the"
                + " {person}.")
        .withStrips(numbers, List.of(new Strip("", tiles)));
  }

  static Figure fisherfaces(PictureSpace space, Wording words) {
    Numbers numbers = new Numbers("component", "eigenvalue");
    List<Captioned> tiles = new ArrayList<>();
    for (int i = 0; i < Math.min(MOST_AXES, space.components()); i++) {
      double ratio = space.subspace().eigenvalues()[i];
      numbers.add(i + 1, ratio);
      tiles.add(Captioned.of(space.axis(i), (i + 1) + " · " + Wording.brief(ratio) + "×"));
    }
    return Figure.titled("fisherfaces", "Fisherfaces", words)
        .finding("These directions tell the {people} apart best.")
        .explained(
            "Each is shown with its eigenvalue: the scatter between {people}, divided by the"
                + " scatter within them plus the ridge of the shrinkage. They look noisier than"
                + " eigenfaces, as they ignore whatever changes between pictures of one {person}."
                + " There is at most one fewer than there are {people}.")
        .withStrips(numbers, List.of(new Strip("", tiles)));
  }

  static Figure variation(PictureSpace whole, Wording words) {
    PictureSpace space = whole.truncated(VARIED);
    Numbers numbers = new Numbers("component", "deviations", "weight");
    List<Strip> strips = new ArrayList<>();
    for (int axis = 0; axis < space.components(); axis++) {
      List<Captioned> tiles = new ArrayList<>();
      for (int deviations = -3; deviations <= 3; deviations += 3) {
        float[] weights = new float[axis + 1];
        weights[axis] = (float) (deviations * space.deviation(axis));
        numbers.add(axis + 1, deviations, weights[axis]);
        String caption = deviations == 0 ? "mean" : deviations < 0 ? "−3σ" : "+3σ";
        tiles.add(Captioned.of(space.picture(weights), caption));
      }
      strips.add(new Strip("Component " + (axis + 1), tiles));
    }
    return Figure.titled("variation", "What each component changes", words)
        .finding("The mean, moved three standard deviations each way along one axis.")
        .explained(
            "σ is the spread of the {faces} along that axis, so nearly all of them lie between"
                + " the two ends. Every point of the space is the mean plus such changes, added"
                + " together.")
        .withStrips(numbers, strips);
  }

  static Figure rebuilt(FaceSpace faces, PictureSpace space, Wording words) {
    int all = space.components();
    int[] counts =
        IntStream.range(0, PARTS.length)
            .map(i -> Math.min(all, Math.max(i + 1, all / PARTS[i])))
            .distinct()
            .toArray();
    Numbers numbers = new Numbers("face", "name", "components", "distance", "pixelError");
    List<Strip> strips = new ArrayList<>();
    int total = faces.labels().size();
    for (int face :
        IntStream.range(0, REBUILT).map(i -> i * total / REBUILT).distinct().toArray()) {
      Member member = faces.examples().get(face).member();
      Image original = faces.picture(face);
      List<Captioned> tiles = new ArrayList<>();
      for (int count : counts) {
        PictureSpace.Reconstruction result = space.truncated(count).reconstruct(original);
        float error = (float) result.pixelError();
        numbers.add(member.id(), member.name(), count, (float) result.distance(), error);
        tiles.add(Captioned.of(result.rebuilt(), count + " · ±" + Math.round(error)));
      }
      tiles.add(Captioned.of(original, "original"));
      strips.add(new Strip(member.name(), tiles));
    }
    return Figure.titled("rebuilt", "Rebuilt from more and more components", words)
        .finding(
            "Each caption gives the count of components, and a pixel's typical error out of 255.")
        .explained(
            "A reconstruction is the mean plus the eigenfaces, each times the {face}'s weight"
                + " on it. Light and outline come first, and detail last. What is still missing is its"
                + " distance from face space. These {faces} helped to fit the space; a new one is"
                + " rebuilt less well.")
        .withStrips(numbers, strips);
  }

  /**
   * The mean and first axes of several subspaces.
   *
   * @param group what each stands for, such as "view"
   * @param spaceOf gives the space for a name, and is asked only for those that are shown
   */
  static Figure each(
      String group,
      Collection<String> names,
      Function<String, PictureSpace> spaceOf,
      Wording words) {
    Numbers numbers = new Numbers(group, "component", "eigenvalue");
    List<Strip> strips = new ArrayList<>();
    for (String name : names.stream().limit(MOST_GROUPS).toList()) {
      PictureSpace space = spaceOf.apply(name);
      List<Captioned> tiles = new ArrayList<>(List.of(Captioned.of(space.mean(), "mean")));
      for (int i = 0; i < Math.min(2, space.components()); i++) {
        numbers.add(name, i + 1, space.subspace().eigenvalues()[i]);
        tiles.add(Captioned.of(space.axis(i), "axis " + (i + 1)));
      }
      strips.add(new Strip(name.isEmpty() ? "(none)" : name, tiles));
    }
    return Figure.titled(group + "s", "A space for each " + group, words)
        .finding(
            "The mean and the first eigenfaces of %d of the %d %ss.",
            strips.size(), names.size(), group)
        .explained(
            "One PCA of everything spends its first components on the differences between the %1$ss."
                + " A PCA of one %1$s has a sharper mean, and its axes are free to describe what"
                + " varies within that %1$s.",
            group)
        .withStrips(numbers, strips);
  }
}
