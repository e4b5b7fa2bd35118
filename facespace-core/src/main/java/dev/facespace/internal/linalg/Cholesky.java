package dev.facespace.internal.linalg;

import dev.facespace.internal.linalg.Blas.Transpose;

/** The factorisation S = L Lᵀ, by panels so that the workers share it (Golub and Van Loan, 4.2). */
final class Cholesky {

  /** The size of a piece of work, tuned for speed: {@code facespace-bench/run Fit}. */
  private static final int PANEL = 192;

  private Cholesky() {}

  /** Replaces the lower triangle of a positive definite matrix by L. */
  static void factor(Block s) {
    int n = s.rows();
    for (int k = 0; k < n; k += PANEL) {
      int end = Math.min(n, k + PANEL);
      Block corner = s.rows(k, end).columns(k, end);
      Block panel = s.rows(end, n).columns(k, end);
      Block rest = s.rows(end, n).columns(end, n);
      Blas.cholesky(corner);
      Strips.forEach(
          n - end, 2 * PANEL, (from, to) -> Blas.divide(panel.rows(from, to), corner, true));
      Strips.forEach(
          n - end,
          PANEL,
          (from, to) ->
              Blas.multiply(
                  Transpose.A_BT,
                  -1,
                  panel.rows(from, to),
                  panel.rows(0, to),
                  1,
                  rest.rows(from, to).columns(0, to)));
    }
  }

  /** Replaces B by the X for which X L Lᵀ = B. */
  static void solve(Block factor, Block b) {
    Strips.forEach(
        b.rows(),
        PANEL,
        (from, to) -> {
          Blas.divide(b.rows(from, to), factor, true);
          Blas.divide(b.rows(from, to), factor, false);
        });
  }
}
