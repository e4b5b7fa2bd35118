package dev.facespace.internal.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.linalg.Matrix;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class NpyTest {
  @Test
  void theHeaderGivesTheShapeAndTheValuesFollowRowByRow() {
    byte[] file = Npy.of(Matrix.of(new float[][] {{1, 2, 3}, {4, 5, 6}}));
    ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    int start = 10 + bytes.getShort(8);
    assertThat(start % 64).isZero();
    assertThat(new String(file, 0, start, StandardCharsets.ISO_8859_1))
        .startsWith("\223NUMPY\1\0")
        .contains("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }")
        .endsWith("\n");
    assertThat(file).hasSize(start + 24);
    assertThat(bytes.getFloat(start + 12)).isEqualTo(4);
  }
}
