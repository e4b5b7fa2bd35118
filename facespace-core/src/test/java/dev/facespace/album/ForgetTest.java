package dev.facespace.album;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Gallery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What {@link Gallery#forget} does to the album. */
class ForgetTest extends AlbumFixture {
  private String bytes() throws IOException {
    return Files.readString(gallery.file(), ISO_8859_1);
  }

  /** The start of a face's stored signature, which is short enough to lie within one page. */
  private String signature(String stem) {
    byte[] stored =
        gallery.store().read(t -> t.faces().signature(face(stem).id())).orElseThrow().toBytes();
    return new String(stored, 0, 32, ISO_8859_1);
  }

  @Test
  void theNameThePathsAndTheSignaturesLeaveTheFileForGood() throws IOException {
    update();
    album.name(groupOf("ada0"), "Ada");
    List<String> traces =
        List.of("Ada", "ada0.png", "ada4.png", signature("ada0"), signature("ada4"));
    assertThat(bytes()).contains(traces);
    gallery.forget("Ada");
    assertThat(bytes()).doesNotContain(traces).contains(signature("bea0"));
    assertThat(update()).isEqualTo(new Changes(0, 12, 0, 0, 0));
    Files.move(photo("ada0"), photo("moved"));
    Files.copy(photo("ada1"), photo("copied"));
    Files.write(photo("ada2"), new byte[] {1}, StandardOpenOption.APPEND);
    Files.move(photo("ada4"), root.resolve("away"));
    update();
    Files.move(root.resolve("away"), photo("ada4"));
    update();
    assertThat(stems(album.faces())).isEqualTo("bea0 bea1 bea2 bea3 cyd0 cyd1 cyd2");
    assertThat(bytes()).doesNotContain(traces);
  }

  @Test
  void facesThatWereNeverNamedGoToo() {
    picture("dot", 0).write(photo("dot0"));
    update();
    gallery.enroll("Bea", picture("bea", 9));
    gallery.enroll("Dot", picture("dot", 9));
    gallery.forget("Bea");
    gallery.forget("Dot");
    assertThat(stems(album.faces())).isEqualTo("ada0 ada1 ada2 ada3 ada4 cyd0 cyd1 cyd2");
  }

  @Test
  void facesThatTheUserCalledSomebodyElsesStay() {
    update();
    album.name(groupOf("ada0"), "Ada");
    album.reject(ids("ada0"));
    album.nameFaces(ids("ada1"), "Twin");
    gallery.forget("Ada");
    update();
    assertThat(stems(album.faces())).startsWith("ada0 ada1 bea0");
  }

  @Test
  void anotherFaceInAPhotoNamedAfterThePersonReturnsWithTheNextUpdate() throws IOException {
    Files.move(photo("bea0"), photo("by_ada_lovelace"));
    update();
    album.name(groupOf("ada0"), "Ada Lovelace");
    gallery.forget("Ada Lovelace");
    assertThat(bytes()).doesNotContainIgnoringCase("lovelace");
    assertThat(update().read()).isZero();
    assertThat(groupOf("by_ada_lovelace")).isEqualTo(groupOf("bea1"));
  }
}
