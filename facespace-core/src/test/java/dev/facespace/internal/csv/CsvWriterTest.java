package dev.facespace.internal.csv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CsvWriterTest {
  private final StringBuilder text = new StringBuilder();
  private final CsvWriter csv = new CsvWriter(text);

  @Test
  void textCannotBecomeAFormula() {
    csv.row("=1+1", "@a", "+b", "-c", "d;=2");
    assertThat(text).hasToString("'=1+1,'@a,'+b,'-c,d;'=2\n");
  }

  @Test
  void numbersAndOrdinaryTextStayAsTheyAre() {
    csv.row(-1.5, -2, Double.NaN, null, "Mary-Ann", "Hopper, \"G\"");
    assertThat(text).hasToString("-1.5,-2,,,Mary-Ann,\"Hopper, \"\"G\"\"\"\n");
  }
}
