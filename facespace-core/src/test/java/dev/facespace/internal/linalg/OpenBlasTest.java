package dev.facespace.internal.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.internal.platform.Jna;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class OpenBlasTest {
  @Test
  void everyCopyInTheProcessHasOneThreadDuringACall() throws IOException {
    OpenBlas.CODE.load();
    List<String> copies =
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
            .filter(line -> line.contains("/libopenblas"))
            .map(line -> line.substring(line.indexOf('/')))
            .distinct()
            .toList();
    List<Integer> before = threads(copies);

    try (Hold unused = OpenBlas.onOneThread()) {
      assertThat(threads(copies)).containsOnly(1);
    }
    assertThat(threads(copies)).isEqualTo(before);
  }

  private static List<Integer> threads(List<String> copies) {
    return copies.stream()
        .map(file -> Jna.function(file, "openblas_get_num_threads").invokeInt(new Object[0]))
        .toList();
  }
}
