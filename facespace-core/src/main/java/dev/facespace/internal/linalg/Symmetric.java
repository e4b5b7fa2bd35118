package dev.facespace.internal.linalg;

import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.internal.linalg.DoubleMatrix.Entries;
import dev.facespace.internal.linalg.DoubleMatrix.RowFiller;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * A symmetric matrix with no negative eigenvalue, such as a scatter or Gram matrix. It is a view
 * that computes its entries when they are needed, and it knows how much rounding error they hold.
 * Thread-safe.
 */
public final class Symmetric {
  /** The share of the trace below which an eigenvalue is lost in double precision. */
  static final double ROUNDING = 1e-14;

  /** Up to this size a full decomposition is as quick as iteration. */
  private static final int SMALL = 600;

  /** The iteration's width and tolerance, which keep eigenvalues within 1e-5. */
  private static final int BLOCK = 24;

  private static final double TOLERANCE = 1e-3;

  private final double[] diagonal;
  private final double noise;

  /** Writes the entries of a row that lie before the diagonal. */
  private final RowFiller lower;

  Symmetric(double[] diagonal, double noise, RowFiller lower) {
    this.diagonal = diagonal;
    this.noise = noise;
    this.lower = lower;
  }

  /** A matrix that is asked only for the entries on and below its diagonal. */
  public static Symmetric of(int size, Entries entries) {
    double[] diagonal = new double[size];
    Arrays.setAll(diagonal, i -> entries.at(i, i));
    return new Symmetric(
        diagonal,
        ROUNDING * Math.abs(Arrays.stream(diagonal).sum()),
        (i, row) -> {
          for (int j = 0; j < i; j++) {
            row[j] = entries.at(i, j);
          }
        });
  }

  /** The lower triangle of a square matrix. */
  public static Symmetric of(DoubleMatrix square) {
    return of(square.rows(), square::get);
  }

  public int size() {
    return diagonal.length;
  }

  public double diagonal(int i) {
    return diagonal[i];
  }

  public double trace() {
    return Arrays.stream(diagonal).sum();
  }

  /** Eigenvalues up to this size cannot be told from zero. */
  public double noise() {
    return noise;
  }

  /** This matrix with the given amount added to each entry of its diagonal. */
  public Symmetric plusDiagonal(IntToDoubleFunction amounts) {
    double[] raised = new double[size()];
    Arrays.setAll(raised, i -> diagonal[i] + amounts.applyAsDouble(i));
    return new Symmetric(raised, noise, lower);
  }

  /** This matrix with each row, and each column, multiplied by the factor for its number. */
  public Symmetric scaled(IntToDoubleFunction factors) {
    double[] factor = new double[size()];
    double[] scaled = new double[size()];
    Arrays.setAll(factor, factors);
    Arrays.setAll(scaled, i -> diagonal[i] * factor[i] * factor[i]);
    return new Symmetric(
        scaled,
        ROUNDING * Arrays.stream(scaled).sum(),
        (i, row) -> {
          lower.fill(i, row);
          for (int j = 0; j < i; j++) {
            row[j] *= factor[i] * factor[j];
          }
        });
  }

  /** The eigenpairs with the largest eigenvalues. Those lost in the noise are never among them. */
  public Eigenpairs leadingEigenpairs(Cutoff wanted) {
    if (trace() <= noise || wanted.count() == 0) {
      return Eigenpairs.none(size());
    }
    boolean few = size() > SMALL && (!wanted.isCount() || wanted.count() < size() / 5);
    return few
        ? iteratedEigenpairs(wanted).orElseGet(() -> denseEigenpairs(wanted))
        : denseEigenpairs(wanted);
  }

  /** Gives up where a full decomposition would be quicker. */
  private Optional<Eigenpairs> iteratedEigenpairs(Cutoff wanted) {
    try (Workspace workspace = new Workspace()) {
      Block matrix = copyInto(workspace, Element.DOUBLE);
      return new Krylov(size(), rows -> multiply(rows, matrix), noise)
          .leading(wanted, BLOCK, TOLERANCE, 2 * size() / 3);
    }
  }

  /** A strip of the matrix lies partly left of the diagonal, and partly, transposed, below it. */
  private static DoubleMatrix multiply(DoubleMatrix rows, Block lower) {
    int n = lower.rows();
    try (Workspace workspace = new Workspace()) {
      Block a = rows.copyInto(workspace, Element.DOUBLE);
      Block product = workspace.block(Element.DOUBLE, rows.rows(), n);
      Strips.forEach(
          n,
          320,
          (from, to) -> {
            Block c = product.columns(from, to);
            Blas.multiplySymmetric(a.columns(from, to), lower.rows(from, to).columns(from, to), c);
            Blas.multiply(
                Transpose.A_BT, 1, a.columns(0, from), lower.rows(from, to).columns(0, from), 1, c);
            Blas.multiply(
                Transpose.A_B, 1, a.columns(to, n), lower.rows(to, n).columns(from, to), 1, c);
          });
      return DoubleMatrix.copyOf(product);
    }
  }

  /**
   * The leading eigenpairs of a matrix whose eigenvalues lie close together, which iteration would
   * be slow to tell apart. A large matrix is decomposed in single precision.
   */
  public Eigenpairs clusteredEigenpairs(Cutoff wanted) {
    return decompose(wanted, size() > SMALL ? Element.FLOAT : Element.DOUBLE);
  }

  Eigenpairs denseEigenpairs(Cutoff wanted) {
    return decompose(wanted, Element.DOUBLE);
  }

  private Eigenpairs decompose(Cutoff wanted, Element precision) {
    int n = size();
    try (Workspace workspace = new Workspace()) {
      Block vectors = copyInto(workspace, precision);
      Block spectrum = workspace.block(precision, 1, n);
      Blas.eigenvectors(vectors, spectrum);
      double[] ascending = new double[n];
      spectrum.get(0, ascending, 0);
      double[] values = new double[n];
      Arrays.setAll(values, i -> ascending[n - 1 - i]);
      int kept = wanted.among(values, noise);
      return new Eigenpairs(
          Arrays.copyOf(values, kept),
          DoubleMatrix.byRows(kept, n, (i, row) -> vectors.get(n - 1 - i, row, 0)));
    }
  }

  /**
   * The X for which X S = B, by Cholesky factorisation.
   *
   * @param smallest a lower bound on the eigenvalues, which says what precision is needed
   */
  public DoubleMatrix solve(DoubleMatrix b, double smallest) {
    boolean wellConditioned = trace() < 1e5 * smallest;
    Element precision = size() > 512 && wellConditioned ? Element.FLOAT : Element.DOUBLE;
    try (Workspace workspace = new Workspace()) {
      Block factor = copyInto(workspace, precision);
      Block x = b.copyInto(workspace, precision);
      Cholesky.factor(factor);
      Cholesky.solve(factor, x);
      return DoubleMatrix.copyOf(x);
    }
  }

  /** A block that holds the lower triangle, and nothing meaningful above it. */
  Block copyInto(Workspace workspace, Element type) {
    Block block = workspace.block(type, size(), size());
    Strips.forEach(
        size(),
        256,
        (from, to) -> {
          // Products that overlap the diagonal read past it, and stray bits there could be slow.
          double[] row = new double[to];
          Block strip = block.columns(0, to);
          for (int i = from; i < to; i++) {
            lower.fill(i, row);
            row[i] = diagonal[i];
            strip.put(i, row, 0);
          }
        });
    return block;
  }
}
