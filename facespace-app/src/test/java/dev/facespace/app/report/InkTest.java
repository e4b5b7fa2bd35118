package dev.facespace.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;

class InkTest {
  /** Linear RGB as dichromats see it (Machado, Oliveira and Fernandes 2009, severity 1). */
  private static final double[][][] DICHROMATS = {
    {
      {0.152286, 1.052583, -0.204868},
      {0.114503, 0.786281, 0.099216},
      {-0.003882, -0.048116, 1.051998}
    },
    {
      {0.367322, 0.860646, -0.227968},
      {0.280085, 0.672501, 0.047413},
      {-0.011820, 0.042940, 0.968881}
    },
    {
      {1.255528, -0.076749, -0.178779},
      {-0.078411, 0.930809, 0.147602},
      {0.004733, 0.691367, 0.303900}
    }
  };

  private static final List<ToIntFunction<Ink>> THEMES = List.of(ink -> ink.light, ink -> ink.dark);

  private static double[] linear(int colour) {
    return IntStream.of(16, 8, 0)
        .mapToDouble(shift -> Math.pow(((colour >> shift) & 0xFF) / 255.0, 2.2))
        .toArray();
  }

  private static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  private static double[] seen(int colour, double[][] eyes) {
    return Arrays.stream(eyes)
        .mapToDouble(row -> 255 * Math.pow(Math.max(0, dot(row, linear(colour))), 1 / 2.2))
        .toArray();
  }

  @Test
  void theSeriesStayApartForEveryKindOfDichromat() {
    for (ToIntFunction<Ink> theme : THEMES) {
      for (double[][] eyes : DICHROMATS) {
        for (int a = 0; a < 7; a++) {
          for (int b = 0; b < a; b++) {
            double apart =
                MathArrays.distance(
                    seen(theme.applyAsInt(Ink.ofSeries(a)), eyes),
                    seen(theme.applyAsInt(Ink.ofSeries(b)), eyes));
            assertThat(apart).as("%s and %s", Ink.ofSeries(a), Ink.ofSeries(b)).isGreaterThan(40);
          }
        }
      }
    }
  }

  @Test
  void lettersHaveTheContrastThatWcagAsks() {
    double[] luminance = {0.2126, 0.7152, 0.0722};
    for (ToIntFunction<Ink> theme : THEMES) {
      double paper = dot(luminance, linear(theme.applyAsInt(Ink.PAPER))) + 0.05;
      for (Ink ink : List.of(Ink.TEXT, Ink.MUTED, Ink.BLUE)) {
        double letter = dot(luminance, linear(theme.applyAsInt(ink))) + 0.05;
        assertThat(Math.max(paper / letter, letter / paper)).as("%s", ink).isGreaterThan(4.5);
      }
    }
  }
}
