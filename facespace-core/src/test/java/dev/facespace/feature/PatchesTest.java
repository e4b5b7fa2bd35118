package dev.facespace.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.testing.Heads;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PatchesTest {
  /** Its sides are no multiple of any patch's. */
  private static final Image PICTURE = Heads.picture(0, 0).resize(new Size(61, 47));

  @Test
  void allComponentsGiveThePictureBack() {
    byte[] noise = new byte[3 * 61 * 47];
    new Random(1).nextBytes(noise);
    Image colour = Image.rgb(61, 47, noise);
    Patches.Compression whole = Patches.of(colour, 4).compress(48);
    assertThat(whole.rebuilt().pixels()).isEqualTo(noise);
    assertThat(whole.pixelError()).isZero();
  }

  @Test
  void fewerNumbersCostMoreErrorAndLessRoom() {
    Patches patches = Patches.of(PICTURE, 6);
    Patches.Compression six = patches.compress(6);
    Patches.Compression three = patches.compress(3);
    assertThat(three.pixelError()).isGreaterThan(six.pixelError());
    assertThat(three.ratio()).isGreaterThan(six.ratio());
    assertThat(six.basis()).hasSize(6).allMatch(axis -> axis.size().equals(new Size(6, 6)));
    assertThat(six.rebuilt().size()).isEqualTo(PICTURE.size());
  }

  @Test
  void aSinglePatchIsItsOwnMean() {
    Image tiny = PICTURE.resize(new Size(5, 3));
    Patches.Compression result = Patches.of(tiny, 12).compress(6);
    assertThat(result.basis()).isEmpty();
    assertThat(result.rebuilt().pixels()).isEqualTo(tiny.pixels());
    assertThatThrownBy(() -> Patches.of(tiny, 33)).hasMessageContaining("from 2 to 32");
  }
}
