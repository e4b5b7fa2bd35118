package dev.facespace.album;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.gallery.Sighting;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Specimen;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
  void aForgottenFaceStaysOutWhenItsPhotoIsTaggedAndMovedOrConverted() throws IOException {
    update();
    album.name(groupOf("ada0"), "Ada");
    gallery.forget("Ada");
    assertThat(gallery.undo()).isEmpty();
    tag(Files.move(photo("ada0"), photo("tagged")));
    convert(photo("ada1"), "converted", 0);
    convert(photo("ada2"), "turned", 3);
    assertThat(update().read()).isEqualTo(3);
    assertThat(stems(album.faces())).isEqualTo("bea0 bea1 bea2 bea3 cyd0 cyd1 cyd2");
  }

  @Test
  void othersAreStillFoundInAFolderThatSpellsTheName() throws IOException {
    photos = Files.move(photos, Files.createDirectory(root.resolve("2020")).resolve("May"));
    Files.move(photo("bea0"), photo("by may"));
    update();
    album.name(groupOf("ada0"), "May");
    album.name(groupOf("bea1"), "Bea");
    List<Sighting> before = album.find("Bea");
    gallery.forget("May");
    assertThat(album.find("Bea")).isEqualTo(before);
    assertThat(album.folders()).containsExactly(photos);
    assertThat(update()).isEqualTo(new Changes(0, 12, 0, 0, 0));
    assertThat(bytes()).doesNotContain("/May", "by%20may", "by may");
  }

  @ParameterizedTest
  @CsvSource({
    "Ada Lovelace, with_Ada_Lovelace, Lovelace",
    "Ada Lovelace, with ada lovelace, lovelace",
    "李明, with 李明, 李明",
    "李明, 我和李明, 李明",
    "Jos\u00e9, with Jose\u0301, Jose\u0301"
  })
  void noSpellingOfTheNameRemains(String name, String stem, String trace) throws IOException {
    // A URI names the file in any locale.
    String step = URLEncoder.encode(stem, UTF_8).replace("+", "%20");
    Path file = Files.move(photo("bea0"), Path.of(URI.create(photos.toUri() + step + ".png")));
    gallery.enroll(List.of(new NewFace("Dot", RECIPE.specimens(picture("dot", 0)).get(0), stem)));
    update();
    album.name(groupOf("ada0"), name);
    List<String> traces =
        List.of(new String(trace.getBytes(UTF_8), ISO_8859_1), URLEncoder.encode(trace, UTF_8));
    assertThat(bytes()).contains(traces);
    gallery.forget(name);
    update();
    assertThat(bytes()).doesNotContain(traces);
    assertThat(album.faces()).extracting(Sighting::file).contains(file);
  }

  @Test
  void aLongerNameThatHoldsItStaysWhole() {
    List<String> sources = List.of("Bill_Clinton/Bill_Clinton_1.jpg", "Bill and Bill Clinton.jpg");
    for (int shot = 0; shot < 2; shot++) {
      Specimen face = RECIPE.specimens(picture("dot", shot)).get(0);
      gallery.enroll(List.of(new NewFace("Bill_Clinton", face, sources.get(shot))));
    }
    gallery.enroll("Bill", picture("ada", 0));
    gallery.forget("Bill");
    assertThat(gallery.faces("Bill_Clinton"))
        .extracting(Member::source)
        .containsExactly(sources.get(0), "… and Bill Clinton.jpg");
  }

  @Test
  void aDroppedAlbumIsReadAfreshAndUndoingThatForgetsAgain() throws IOException {
    update();
    album.name(groupOf("ada0"), "Ada");
    gallery.forget("Ada");
    album.drop(photos);
    update();
    String trace = signature("ada0");
    gallery.undo();
    assertThat(stems(album.faces())).isEqualTo("bea0 bea1 bea2 bea3 cyd0 cyd1 cyd2");
    assertThat(bytes()).doesNotContain(trace);
  }
}
