package dev.facespace.internal.linalg;

import static org.bytedeco.openblas.global.openblas.CblasLower;
import static org.bytedeco.openblas.global.openblas.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas.CblasRight;
import static org.bytedeco.openblas.global.openblas.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas.CblasTrans;

import dev.facespace.internal.platform.SharedSetting.Hold;
import org.bytedeco.openblas.global.openblas;

/**
 * The BLAS and LAPACK routines in use, on blocks of floats or doubles. Each runs on the calling
 * thread alone: callers share the work out, so any number of threads may call at once.
 */
final class Blas {
  /** LAPACK reads by columns, and so sees a row-major lower triangle as an upper one. */
  private static final byte LOWER = 'U';

  private Blas() {}

  /** Which factors of a product are transposed. */
  enum Transpose {
    A_B,
    A_BT,
    AT_B,
    AT_BT;

    boolean transposesFirst() {
      return this == AT_B || this == AT_BT;
    }

    boolean transposesSecond() {
      return this == A_BT || this == AT_BT;
    }

    int inner(Block a) {
      return transposesFirst() ? a.rows() : a.columns();
    }
  }

  /** C = alpha A B + beta C, with the factors transposed as {@code form} says. */
  static void multiply(Transpose form, float alpha, Block a, Block b, float beta, Block c) {
    try (Hold unused = OpenBlas.onOneThread()) {
      int first = form.transposesFirst() ? CblasTrans : CblasNoTrans;
      int second = form.transposesSecond() ? CblasTrans : CblasNoTrans;
      int m = c.rows();
      int n = c.columns();
      int k = form.inner(a);
      if (c.type() == Element.FLOAT) {
        openblas.cblas_sgemm(
            CblasRowMajor,
            first,
            second,
            m,
            n,
            k,
            alpha,
            a.floats(),
            a.stride(),
            b.floats(),
            b.stride(),
            beta,
            c.floats(),
            c.stride());
      } else {
        openblas.cblas_dgemm(
            CblasRowMajor,
            first,
            second,
            m,
            n,
            k,
            alpha,
            a.doubles(),
            a.stride(),
            b.doubles(),
            b.stride(),
            beta,
            c.doubles(),
            c.stride());
      }
    }
  }

  /** C = A S in doubles, where the symmetric S is given by its lower triangle. */
  static void multiplySymmetric(Block a, Block s, Block c) {
    try (Hold unused = OpenBlas.onOneThread()) {
      openblas.cblas_dsymm(
          CblasRowMajor,
          CblasRight,
          CblasLower,
          c.rows(),
          c.columns(),
          1,
          s.doubles(),
          s.stride(),
          a.doubles(),
          a.stride(),
          0,
          c.doubles(),
          c.stride());
    }
  }

  /** Replaces B by the X for which X L = B, or X Lᵀ = B, where L is lower triangular. */
  static void divide(Block b, Block lower, boolean transposed) {
    try (Hold unused = OpenBlas.onOneThread()) {
      int op = transposed ? CblasTrans : CblasNoTrans;
      if (b.type() == Element.FLOAT) {
        openblas.cblas_strsm(
            CblasRowMajor,
            CblasRight,
            CblasLower,
            op,
            CblasNonUnit,
            b.rows(),
            b.columns(),
            1,
            lower.floats(),
            lower.stride(),
            b.floats(),
            b.stride());
      } else {
        openblas.cblas_dtrsm(
            CblasRowMajor,
            CblasRight,
            CblasLower,
            op,
            CblasNonUnit,
            b.rows(),
            b.columns(),
            1,
            lower.doubles(),
            lower.stride(),
            b.doubles(),
            b.stride());
      }
    }
  }

  /** Replaces the lower triangle of a positive definite matrix by its Cholesky factor. */
  static void cholesky(Block a) {
    try (Hold unused = OpenBlas.onOneThread()) {
      int layout = openblas.LAPACK_COL_MAJOR;
      check(
          "Cholesky factorisation",
          a.type() == Element.FLOAT
              ? openblas.LAPACKE_spotrf_work(layout, LOWER, a.rows(), a.floats(), a.stride())
              : openblas.LAPACKE_dpotrf_work(layout, LOWER, a.rows(), a.doubles(), a.stride()));
    }
  }

  /**
   * Replaces a symmetric matrix, given by its lower triangle, by its eigenvectors, one a row. Their
   * eigenvalues go to the one row of {@code values}, smallest first.
   */
  static void eigenvectors(Block a, Block values) {
    try (Hold unused = OpenBlas.onOneThread()) {
      int layout = openblas.LAPACK_COL_MAJOR;
      byte job = 'V';
      check(
          "eigendecomposition",
          a.type() == Element.FLOAT
              ? openblas.LAPACKE_ssyevd(
                  layout, job, LOWER, a.rows(), a.floats(), a.stride(), values.floats())
              : openblas.LAPACKE_dsyevd(
                  layout, job, LOWER, a.rows(), a.doubles(), a.stride(), values.doubles()));
    }
  }

  private static void check(String job, int status) {
    if (status != 0) {
      throw new ArithmeticException("The " + job + " failed with LAPACK status " + status + ".");
    }
  }
}
