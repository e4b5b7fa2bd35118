package dev.facespace.internal.method;

import dev.facespace.FacespaceException;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;
import dev.facespace.internal.Lazy;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.codec.OpenCv;
import dev.facespace.internal.matcher.Axes;
import dev.facespace.internal.matcher.FeatureGroup;
import dev.facespace.internal.matcher.Matcher;
import dev.facespace.internal.matcher.MeanPull;
import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.internal.matcher.Space;
import dev.facespace.internal.matcher.SpaceTrainer;
import dev.facespace.internal.matcher.TrainingData;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.opencv.SavedRecognizer;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.subspace.Subspace;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The recipes of models that OpenCV has fitted. They answer as it does, and cannot be trained. */
public final class OpenCvMethod implements SpaceTrainer {
  private final SavedRecognizer.Kind kind;

  private OpenCvMethod(SavedRecognizer.Kind kind) {
    this.kind = kind;
  }

  public static String name(SavedRecognizer.Kind kind) {
    return "opencv-" + kind.name().toLowerCase(Locale.ROOT);
  }

  public static Settings settings(SavedRecognizer saved) {
    return Settings.NONE
        .with(Option.ALIGNED, true)
        .with(
            Option.OPENCV,
            saved.settings().stream().map(Object::toString).collect(Collectors.joining(" ")));
  }

  static Optional<Method> named(String name, Settings settings) {
    return Arrays.stream(SavedRecognizer.Kind.values())
        .filter(kind -> name(kind).equals(name))
        .findFirst()
        .map(kind -> new OpenCvMethod(kind).with(settings));
  }

  private Method with(Settings settings) {
    return new Method(
        Method.Purpose.PEOPLE,
        Set.of(),
        new Method.Cropping(
            (picture, face) -> grey(picture.crop(face.box())),
            OpenCvMethod::grey,
            "the picture's own size"),
        Optional.of(
            new Lazy<>(
                () -> extractor(settings.text(Option.OPENCV).orElseThrow(this::untrainable)))),
        settings.nearestIn(this, MeanPull.NONE),
        Method.Signature.THUMBNAIL,
        Optional.empty());
  }

  private FeatureExtractor extractor(String settings) {
    int[] values = Arrays.stream(settings.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    return kind == SavedRecognizer.Kind.LBPH
        ? new OpenCvLbp(values[0], values[1], values[2], values[3])
        : new AllPixels(values[0]);
  }

  private static Image grey(Image picture) {
    return picture.channels() == 1 ? picture : new Image(OpenCv.toGrey(picture.raster()));
  }

  /** OpenCV's files keep the count of the pixels, but not the width and height to resize to. */
  private record AllPixels(int count) implements FeatureExtractor {
    @Override
    public float[] extract(Image picture) {
      if (picture.size().area() != count) {
        throw new FacespaceException(
            "This model takes crops of %s pixels, and one of %s has %s. Resize it to the size that the model was trained on."
                .formatted(count, picture.size(), picture.size().area()));
      }
      return Sample.ofUnsigned(picture.pixels()).toFloats();
    }

    @Override
    public String describe() {
      return count + " grey pixels";
    }
  }

  private FacespaceException untrainable() {
    return new FacespaceException(
        "The %s recipe is that of an imported model, and cannot be trained. Choose one of %s."
            .formatted(name(kind), Method.NAMES));
  }

  @Override
  public Space fit(TrainingData data) {
    throw untrainable();
  }

  /** The matcher over a recogniser's faces, which have these labels. */
  public static Matcher matcher(Method method, SavedRecognizer saved, Labels labels) {
    var trainer = (NearestNeighbors.Trainer) method.trainer();
    return saved.subspace().isPresent()
        ? trainer.over(projection(saved.subspace().get()), saved.vectors(), labels)
        : trainer.over(
            new Histograms(saved.vectors().columns()), Histograms.doubled(saved.vectors()), labels);
  }

  private static Space projection(Subspace subspace) {
    return SingleSubspace.pca(Settings.NONE).spaceOf(Axes.of(subspace, FeatureGroup.ALL));
  }

  @Override
  public Space read(BinaryReader in) {
    return kind == SavedRecognizer.Kind.LBPH
        ? new Histograms(in.integer())
        : projection(in.subspace());
  }

  @Override
  public String describe() {
    return switch (kind) {
      case EIGENFACES -> "OpenCV's PCA, euclidean distance";
      case FISHERFACES -> "OpenCV's PCA and LDA, euclidean distance";
      case LBPH -> "OpenCV's chi-square distance";
    };
  }

  /** OpenCV's chi-square is twice ours, and so equals ours between doubled histograms. */
  private record Histograms(int components) implements Space {
    static Matrix doubled(Matrix histograms) {
      return histograms.scaled(2);
    }

    @Override
    public Matrix project(Samples features) {
      return doubled(
          Matrix.of(
              IntStream.range(0, features.count())
                  .mapToObj(features::row)
                  .toArray(float[][]::new)));
    }

    @Override
    public Distance distance() {
      return Distance.CHI_SQUARE;
    }

    @Override
    public List<Axes> axes() {
      return List.of();
    }

    @Override
    public void write(BinaryWriter out) {
      out.integer(components);
    }
  }
}
