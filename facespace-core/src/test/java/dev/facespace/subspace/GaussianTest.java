package dev.facespace.subspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.facespace.linalg.Samples;
import org.apache.commons.math3.distribution.MultivariateNormalDistribution;
import org.junit.jupiter.api.Test;

class GaussianTest {
  /** The inverse of [[5, 4], [4, 5]]. */
  private static final double[][] COVARIANCE = {{5 / 9.0, -4 / 9.0}, {-4 / 9.0, 5 / 9.0}};

  @Test
  void theContourOfAQuadraticForm() {
    Gaussian gaussian = Gaussian.of(new double[2], COVARIANCE);
    Ellipse ellipse = gaussian.contour(1);
    double root = Math.sqrt(0.5);
    assertThat(ellipse.halfLengths()).containsExactly(new double[] {1, 1 / 3.0}, within(1e-8));
    assertThat(ellipse.axis(0)).containsExactly(new double[] {root, -root}, within(1e-6));
    assertThat(ellipse.axis(1)).containsExactly(new double[] {root, root}, within(1e-6));
    assertThat(ellipse.angle()).isCloseTo(-Math.PI / 4, within(1e-6));
    assertThat(gaussian.mahalanobis(gaussian.contour(4).point(0.7))).isCloseTo(2, within(1e-6));
  }

  @Test
  void theDensityIsTheNormalOne() {
    double[] mean = {3, -1};
    double[] point = {2.5, 0.2};
    assertThat(Gaussian.of(mean, COVARIANCE).density(point))
        .isCloseTo(
            new MultivariateNormalDistribution(mean, COVARIANCE).density(point), within(1e-9));
  }

  @Test
  void aFitDividesByTheCountWhateverTheUnits() {
    Gaussian gaussian =
        Gaussian.fit(
            Samples.of(new double[][] {{1e9, 1e-6}, {1e9, -1e-6}, {-1e9, 1e-6}, {-1e9, -1e-6}}));
    assertThat(gaussian.mahalanobis(3e9, 4e-6)).isCloseTo(5, within(1e-5));
  }

  @Test
  void samplesOnALineOrAPointGiveFiniteAnswers() {
    Gaussian line = Gaussian.fit(Samples.of(new double[][] {{0, 0, 7}, {1, 2, 7}, {2, 4, 7}}));
    assertThat(line.mahalanobis(2, 4, 7)).isCloseTo(Math.sqrt(1.5), within(1e-4));
    assertThat(line.logDensity(0, 1, 8)).isFinite().isLessThan(-1000);
    assertThat(line.contour(1).halfLengths())
        .containsExactly(new double[] {Math.sqrt(10 / 3.0), 0, 0}, within(1e-4));
    assertThat(Gaussian.fit(Samples.of(new double[][] {{1, 2}})).logDensity(1, 2)).isFinite();
  }

  @Test
  void anImpossibleCovarianceIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Gaussian.of(new double[2], new double[][] {{1, 2}, {2, 1}}));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Gaussian.of(new double[2], new double[][] {{1, 0}, {0.5, 1}}));
  }
}
