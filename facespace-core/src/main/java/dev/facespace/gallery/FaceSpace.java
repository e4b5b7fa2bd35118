package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.feature.Pixels;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;
import dev.facespace.internal.Internal;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.CropSize;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.PictureSpace;
import dev.facespace.recipe.Recipe;
import dev.facespace.subspace.Lda;
import dev.facespace.subspace.Pca;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A gallery's faces as grey pictures, to which eigenfaces and Fisherfaces can be fitted whatever
 * its recipe. All fits share one Gram matrix. Later changes to the gallery do not reach it.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * FaceSpace faces = FaceSpace.of(gallery);
 * PictureSpace eigenfaces = faces.eigenfaces(Pca.withComponents(20));
 * Image first = eigenfaces.axis(0);
 * Matrix weights = faces.weights(eigenfaces); // Its first two columns place the faces in a plane.
 * }</pre>
 */
public final class FaceSpace {
  /** Of a larger gallery, this many faces stand for all. */
  public static final int MOST_FACES = Gallery.REFIT_LIMIT;

  /** A sample takes each name's faces in runs this long, so that few are left with only one. */
  private static final int RUN = 5;

  /** Larger crops show no more, and take longer to fit. */
  private static final double LONGEST_SIDE = 112;

  private final Recipe recipe;
  private final List<Example> examples;
  private final Labels labels;
  private final Size size;
  private final Samples pixels;

  /** Takes the features themselves if they are pixels, and otherwise the pixels of the crops. */
  private FaceSpace(Recipe recipe, List<Example> examples, IntFunction<Image> crops) {
    this.recipe = recipe;
    this.examples = examples;
    this.labels = Labels.sorted(examples.stream().map(Example::name).toList());
    List<Appearance> faces = examples.stream().map(Example::appearance).toList();
    CropSize usual = CropSize.usual(recipe, faces);
    this.size = usual.pixels() ? usual.size() : shrunk(usual.size());
    this.pixels =
        usual.pixels()
            ? usual.features(faces)
            : Samples.of(
                Parallel.map(
                    faces.size(), i -> Sample.of(Pixels.of(size()).extract(crops.apply(i)))));
  }

  private static Size shrunk(Size size) {
    double scale = Math.min(1, LONGEST_SIDE / Math.max(size.width(), size.height()));
    return new Size((int) Math.ceil(size.width() * scale), (int) Math.ceil(size.height() * scale));
  }

  /**
   * Reads the faces.
   *
   * @throws FacespaceException if nobody is enrolled
   */
  public static FaceSpace of(Gallery gallery) {
    return of(gallery, MOST_FACES);
  }

  /** The same, with a smaller sample. */
  @Internal
  public static FaceSpace of(Gallery gallery, int most) {
    List<byte[]> crops = new ArrayList<>();
    List<Example> examples =
        gallery
            .store()
            .read(
                tables -> {
                  Enrolments enrolments = tables.enrolments();
                  List<Enrolments.Entry> entries = sample(enrolments.all(), most);
                  entries.forEach(entry -> crops.add(enrolments.crop(entry)));
                  return enrolments.examples(entries);
                });
    if (examples.isEmpty()) {
      throw new FacespaceException(gallery.file() + " holds no face to look at. Enrol some first.");
    }
    return new FaceSpace(
        gallery.recipe(), examples, i -> Image.decode(crops.get(i), gallery.file().toString()));
  }

  /** Sorted by contents, so that nothing depends on the order of enrolment. */
  private static List<Enrolments.Entry> sample(List<Enrolments.Entry> all, int most) {
    List<Enrolments.Entry> sorted =
        all.stream()
            .sorted(
                Comparator.comparing((Enrolments.Entry entry) -> entry.member().name())
                    .thenComparing(Enrolments.Entry::digest))
            .toList();
    if (sorted.size() <= most) {
      return sorted;
    }
    return IntStream.range(0, most)
        .mapToObj(i -> sorted.get((int) ((long) (i - i % RUN) * all.size() / most) + i % RUN))
        .toList();
  }

  /** The gallery's recipe. */
  public Recipe recipe() {
    return recipe;
  }

  /** The faces with their recipe's features. Every other method counts faces in this order. */
  public List<Example> examples() {
    return examples;
  }

  @Internal
  public Labels labels() {
    return labels;
  }

  public Size size() {
    return size;
  }

  /** The pictures, one a row. */
  public Samples pixels() {
    return pixels;
  }

  public Image picture(int face) {
    return Plane.of(size().width(), size().height(), pixels().row(face)).toImage();
  }

  /** The mean face and the eigenfaces. A single face gives no axis. */
  public PictureSpace eigenfaces(Pca pca) {
    return new PictureSpace(pca.fit(pixels()), size());
  }

  /** The same for some of the faces, such as those of one view. */
  public PictureSpace eigenfaces(Pca pca, int[] faces) {
    return new PictureSpace(pca.fit(pixels().select(faces)), size());
  }

  /** Up to so many Fisherfaces, by regularised LDA, if the labels form classes. */
  public Optional<PictureSpace> fisherfaces(int most) {
    Lda lda = Lda.regularized().limitedTo(most);
    return labels.hasClasses()
        ? Optional.of(new PictureSpace(lda.fit(pixels(), labels.numbers()), size()))
        : Optional.empty();
  }

  /** Each face's weights in a space that was fitted here, a face a row. */
  public Matrix weights(PictureSpace space) {
    return space.subspace().project(pixels());
  }
}
