package dev.facespace.track;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Candidate;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BestFramesTest {
  private static final double RATE = 0.05;
  private static final Matrix SIGNATURE = Matrix.of(new float[][] {{1}});
  private static final Face FACE = new Face(new Box(0, 0, 1, 1), 1, List.of());

  private final BestFrames evidence = new BestFrames();

  private static DescribedFace look(double seconds, double quality, String name, double chance) {
    Identification answer =
        new Identification(
            FACE,
            chance <= RATE ? Verdict.KNOWN : Verdict.UNKNOWN,
            List.of(new Candidate(0, 0, new Member(1, name, "", ""))),
            OptionalDouble.of(chance),
            Optional.empty(),
            Optional.empty());
    return new DescribedFace(seconds, quality, SIGNATURE, answer);
  }

  /** Each look alone names 5% of strangers. The best of 300 would name nearly all. */
  @ParameterizedTest
  @CsvSource({"2, 0", "300, 0", "3, 0.5", "300, 0.5", "300, 0.95"})
  void aLongerVisitNamesNoMoreStrangers(int looks, double correlation) {
    Random random = new Random(7);
    NormalDistribution normal = new NormalDistribution();
    int strangers = 1000;
    int named = 0;
    for (int stranger = 0; stranger < strangers; stranger++) {
      BestFrames visit = new BestFrames();
      double own = Math.sqrt(correlation) * random.nextGaussian();
      for (int i = 0; i < looks; i++) {
        double score = own + Math.sqrt(1 - correlation) * random.nextGaussian();
        visit.add(
            look(i, 0.5 + random.nextDouble() / 4, "Ada", normal.cumulativeProbability(score)));
      }
      named += visit.verdict().name().isPresent() ? 1 : 0;
    }

    double twoStandardErrors = 2 * Math.sqrt(RATE / strangers);
    assertThat((double) named / strangers).isLessThan(RATE + twoStandardErrors);
  }

  @Test
  void aFewGoodLooksOutweighManyPoorOnes() {
    for (int i = 0; i < 100; i++) {
      evidence.add(i < 90 ? look(i, 0.2, "Grace", 0.6) : look(i, 0.8, "Ada", 0.001));
    }

    assertThat(evidence.verdict().name()).contains("Ada");
  }

  @Test
  void theWholeVisitCountsAndNotItsBeginningOrEnd() {
    for (int i = 0; i < 1000; i++) {
      evidence.add(look(i, 0.8, i < 50 || i > 950 ? "Grace" : "Ada", 0.001));
    }

    assertThat(evidence.verdict().name()).contains("Ada");
  }

  @Test
  void looksThatDisagreeNameNobody() {
    evidence.add(look(0, 0.8, "Ada", 0.001));
    evidence.add(look(1, 0.8, "Grace", 0.001));

    assertThat(evidence.verdict().verdict()).isEqualTo(Verdict.UNKNOWN);
  }
}
