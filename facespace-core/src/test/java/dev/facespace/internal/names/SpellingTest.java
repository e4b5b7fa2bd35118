package dev.facespace.internal.names;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  @ParameterizedTest
  @CsvSource({
    "Ada Lovelace, known/ADA-LOVELACE2020.jpg, known/…2020.jpg",
    "Ada Lovelace, withAdaLovelace.jpg, with….jpg",
    "Ada Lovelace, Lovelace_Ada_1.jpg, …_1.jpg",
    "Ada, Canada/Adam.jpg, Canada/Adam.jpg",
    "Ada, 01ada.jpg, 01….jpg",
    "José, jose and Zoë.jpg, … and Zoë.jpg",
    "p1, p1/p12.jpg, …/p12.jpg",
    "(*), a (*).jpg, a ….jpg"
  })
  void strikesTheNameAndNothingElse(String name, String text, String struck) {
    assertThat(Spelling.of(name).strike(text)).isEqualTo(struck);
  }
}
