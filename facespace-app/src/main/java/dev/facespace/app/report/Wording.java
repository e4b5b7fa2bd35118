package dev.facespace.app.report;

import dev.facespace.recipe.Recipe;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** What a report calls the things that it shows, and how it writes numbers. */
record Wording(String sample, String group, String groups, String pca, String lda) {
  static final Wording ROWS = new Wording("row", "label", "labels", "PCA", "LDA");

  static Wording of(Recipe recipe) {
    return recipe.namesPeople()
        ? new Wording("face", "person", "people", "Eigenfaces", "Fisherfaces")
        : new Wording("picture", "label", "labels", "Eigenfaces", "Fisherfaces");
  }

  /**
   * Formats a sentence. In it, {@code {face}}, {@code {faces}}, {@code {person}} and {@code
   * {people}} stand for this report's words.
   */
  String say(String format, Object... values) {
    String worded =
        format
            .replace("{face}", sample)
            .replace("{faces}", sample + "s")
            .replace("{person}", group)
            .replace("{people}", groups);
    return String.format(Locale.ROOT, worded, values);
  }

  /** Three significant digits in few letters: 0.25, 12k, 2.82M or 1e-7. */
  static String brief(double value) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(3)).stripTrailingZeros();
    double size = rounded.abs().doubleValue();
    String sign = value < 0 ? "−" : "";
    if (size >= 1e9 || (size > 0 && size < 1e-3)) {
      int exponent = rounded.precision() - rounded.scale() - 1;
      return sign
          + rounded.abs().movePointLeft(exponent).stripTrailingZeros().toPlainString()
          + "e"
          + exponent;
    }
    int shift = size >= 1e6 ? 6 : size >= 1e3 ? 3 : 0;
    String digits = rounded.abs().movePointLeft(shift).stripTrailingZeros().toPlainString();
    return sign + digits + (shift == 6 ? "M" : shift == 3 ? "k" : "");
  }
}
