package dev.facespace.internal.opencv;

import dev.facespace.FacespaceException;
import dev.facespace.internal.matcher.Axes;
import dev.facespace.linalg.Matrix;
import dev.facespace.subspace.Subspace;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.FileNode;
import org.bytedeco.opencv.opencv_core.FileNodeIterator;

/**
 * What OpenCV's {@code FaceRecognizer.write} saves.
 *
 * @param threshold a face gets a label if its distance is below this
 * @param vectors each training face's projection or histogram
 * @param labels of those faces
 * @param labelInfo the text that some labels were given
 * @param settings the pixels of a picture; for LBPH the radius, the neighbours and the cells across
 *     and down
 */
public record SavedRecognizer(
    Kind kind,
    double threshold,
    Matrix vectors,
    List<Integer> labels,
    Map<Integer, String> labelInfo,
    List<Integer> settings,
    Optional<Subspace> subspace) {
  public enum Kind {
    EIGENFACES,
    FISHERFACES,
    LBPH
  }

  /** Up to OpenCV 3.2 the fields stand at the top, and later under one of these. */
  private static final List<String> ROOTS =
      List.of("opencv_eigenfaces", "opencv_fisherfaces", "opencv_lbphfaces");

  /** A histogram has two to the power of this many bins, and they are counted in an int. */
  private static final int MOST_NEIGHBORS = 30;

  public static SavedRecognizer read(Path file) {
    return StorageFile.read(file, root -> read(file, root));
  }

  private static SavedRecognizer read(Path file, FileNode root) {
    Optional<String> title = ROOTS.stream().filter(name -> root.get(name).isMap()).findFirst();
    FileNode model = title.map(root::get).orElse(root);
    boolean lbph = !model.get("radius").empty();
    if (title.isEmpty() && !lbph && model.get("num_components").empty()) {
      throw StorageFile.foreign(file);
    }
    List<Integer> labels =
        Arrays.stream(values(model.get("labels"))).mapToObj(label -> (int) label).toList();
    require(
        title.isEmpty() || !model.get("labelsInfo").isNone() || model.get("labelsInfo").isNamed());
    if (labels.isEmpty()) {
      throw new FacespaceException(
          file + " holds no face. Train the recogniser in OpenCV, and save it again.");
    }
    Matrix vectors =
        Matrix.of(
            items(model.get(lbph ? "histograms" : "projections"), face -> floats(values(face)))
                .toArray(float[][]::new));
    require(vectors.rows() == labels.size());
    Map<Integer, String> info = new HashMap<>();
    items(
            model.get("labelsInfo"),
            one -> Map.entry((int) number(one.get("label")), text(one.get("value"))))
        .forEach(one -> info.put(one.getKey(), one.getValue()));
    // OpenCV reads a missing threshold, or one of 0, as none.
    double stored = number(model.get("threshold"));
    double threshold = stored == 0 ? Double.MAX_VALUE : stored;
    if (lbph) {
      return new SavedRecognizer(
          Kind.LBPH,
          threshold,
          vectors,
          labels,
          info,
          lbphSettings(model, vectors.columns()),
          Optional.empty());
    }
    Subspace subspace = subspace(model, vectors);
    // Without a title, only the shape tells: Fisherfaces' eigenvalues are a row, not a column.
    boolean fisher =
        title
            .map(ROOTS.get(1)::equals)
            .orElseGet(() -> number(model.get("eigenvalues").get("cols")) > 1);
    return new SavedRecognizer(
        fisher ? Kind.FISHERFACES : Kind.EIGENFACES,
        threshold,
        vectors,
        labels,
        info,
        List.of(subspace.dimension()),
        Optional.of(subspace));
  }

  private static List<Integer> lbphSettings(FileNode model, int length) {
    List<Integer> all =
        Stream.of("radius", "neighbors", "grid_x", "grid_y")
            .map(name -> (int) number(model.get(name)))
            .toList();
    require(all.stream().allMatch(value -> value >= 1) && all.get(1) <= MOST_NEIGHBORS);
    require((double) all.get(2) * all.get(3) * (1 << all.get(1)) == length);
    return all;
  }

  /** The eigenvectors are stored as columns. */
  private static Subspace subspace(FileNode model, Matrix weights) {
    double[] mean = values(model.get("mean"));
    double[] eigenvalues = values(model.get("eigenvalues"));
    require(mean.length > 0 && eigenvalues.length > 0 && eigenvalues.length == weights.columns());
    Matrix basis =
        Matrix.of(mean.length, eigenvalues.length, floats(values(model.get("eigenvectors"))))
            .transposed();
    return Subspace.of(mean, basis, eigenvalues, Axes.variances(weights));
  }

  /** A matrix's values, as many as are there: its stated size is not trusted with memory. */
  private static double[] values(FileNode matrix) {
    require(matrix.isMap());
    FileNode data = matrix.get("data");
    double[] values = new double[Math.toIntExact(data.size())];
    if (values.length > 0) {
      try (DoublePointer read = new DoublePointer(values.length)) {
        data.readRaw("d", read, (long) Double.BYTES * values.length);
        read.get(values);
      }
    }
    require(Arrays.stream(values).allMatch(value -> Float.isFinite((float) value)));
    return values;
  }

  private static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  /** OpenCV would read any text as the largest number. */
  private static double number(FileNode node) {
    require(!node.isString());
    return node.real();
  }

  private static String text(FileNode node) {
    return new String(node.string().getStringBytes(), StandardCharsets.UTF_8);
  }

  private static <T> List<T> items(FileNode sequence, Function<FileNode, T> reader) {
    List<T> items = new ArrayList<>();
    for (FileNodeIterator next = sequence.begin(); next.remaining() > 0; next.increment()) {
      try (PointerScope unused = new PointerScope()) {
        items.add(reader.apply(next.multiply()));
      }
    }
    return items;
  }

  /** {@link StorageFile#read} reports this as damage, as it does the parser's own exceptions. */
  private static void require(boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException(
          "The parts of the model are missing, or do not fit together.");
    }
  }
}
