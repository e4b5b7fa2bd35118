package dev.facespace.internal.names;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.FacespaceException;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void aNameHasOneSpelling() {
    assertThat(Names.clean("\uFEFF Jose\u0301\u00A0 张伟\n")).isEqualTo("José 张伟");
  }

  @Test
  void emptyOverlongAndControlNamesAreRefused() {
    for (String name : List.of(" ", "a".repeat(201), "a\u001B[2J")) {
      assertThatThrownBy(() -> Names.clean(name)).isInstanceOf(FacespaceException.class);
    }
  }

  @Test
  void fileNamesAreSafeAndDistinct() {
    assertThat(Names.toFileName("Ada O'Neil")).isEqualTo("Ada O'Neil");
    List<String> names =
        List.of("..", "../x", "a/b", "a\\b", "a_b", "-rf", "nul", "Jr.", "张".repeat(200));
    assertThat(names.stream().map(Names::toFileName))
        .doesNotHaveDuplicates()
        .doesNotContain("nul")
        .noneMatch(name -> name.matches("[.-].*|.*[/\\\\].*|.*\\."))
        .allMatch(name -> name.getBytes(UTF_8).length < 200);
  }
}
