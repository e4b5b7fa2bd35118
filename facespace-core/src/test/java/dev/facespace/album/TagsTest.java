package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.data.Labelled;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Query;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names in and out, through sidecars. */
class TagsTest extends AlbumFixture {
  private final List<Intake.Note> notes = new ArrayList<>();

  private Path sidecar(String stem) {
    return photos.resolve(stem + ".png.xmp");
  }

  /** Saves a sidecar anew, as a program does whatever has changed in it. */
  private void save(String stem, String xmp) throws IOException {
    Files.move(
        Files.writeString(root.resolve("draft"), xmp),
        sidecar(stem),
        StandardCopyOption.REPLACE_EXISTING);
  }

  private void scan() {
    album.update(List.of(photos), notes::add);
  }

  private Tagging.Result write() {
    return Tagging.of(gallery).write(notes::add);
  }

  private List<String> people() {
    return gallery.people().stream().map(Person::name).toList();
  }

  @Test
  void oneTagNamesTheUntaggedPhotosToo() throws IOException {
    save("ada0", Xmp.naming("Ada"));
    Files.writeString(photos.resolve("bea1.xmp"), Xmp.naming("Bea"), StandardCharsets.UTF_16);
    scan();
    assertThat(stems(album.find("Ada"))).isEqualTo("ada0 ada1 ada2 ada3 ada4");
    assertThat(stems(album.find("Bea"))).isEqualTo("bea0 bea1 bea2 bea3");
    assertThat(stems(album.faces().stream().filter(Sighting::confirmed).toList()))
        .isEqualTo("ada0 bea1");
    assertThat(gallery.faces("Ada")).hasSize(1);
    assertThat(notes).isEmpty();
  }

  @Test
  void aCorrectionOutlastsAnUnchangedTagAndYieldsToAChangedOne() throws IOException {
    save("ada0", Xmp.naming("Ada"));
    scan();
    album.nameFaces(ids("ada0"), "Eve");
    save("ada0", Xmp.naming("Ada") + " ");
    scan();
    assertThat(face("ada0").name()).contains("Eve");

    Files.move(photo("ada0"), photo("moved"));
    scan();
    Files.move(sidecar("ada0"), sidecar("moved"));
    scan();
    assertThat(face("moved").name()).contains("Eve");

    save("moved", Xmp.naming("Zoe"));
    scan();
    assertThat(face("moved").name()).contains("Zoe");
  }

  @Test
  void aFirstTagDoesNotOverruleWhatWasSaid() throws IOException {
    scan();
    album.name(groupOf("ada0"), "Ada");
    save("ada0", Xmp.naming("Eve"));
    scan();
    assertThat(people()).containsExactly("Ada");
    assertThat(notes).singleElement().asString().contains("ada0.png", "Eve", "stands");

    save("bea0", Xmp.naming("Eve"));
    scan();
    assertThat(face("bea0").name()).contains("Eve");
  }

  @Test
  void tagsFollowARenameAndStayUndone() throws IOException {
    save("ada0", Xmp.naming("Ada"));
    scan();
    gallery.rename("Ada", "Ada Lovelace");
    save("ada1", Xmp.naming("Ada"));
    scan();
    assertThat(people()).containsExactly("Ada Lovelace");
    assertThat(face("ada1").confirmed()).isTrue();

    assertThat(gallery.undo()).contains("taking the names from tags");
    save("ada1", Xmp.naming("Ada") + " ");
    scan();
    assertThat(face("ada1").confirmed()).isFalse();
  }

  @Test
  void aForgottenPersonLeavesNoTraceAndDoesNotReturn() throws IOException {
    for (String stem : List.of("ada0", "bea0")) {
      save(stem, Xmp.naming("Zuleika"));
    }
    scan();
    album.nameFaces(ids("bea0"), "Bea");
    gallery.forget("Zuleika");
    for (String stem : List.of("ada0", "bea0")) {
      save(stem, Xmp.naming("Zuleika") + " ");
    }
    scan();
    gallery.enrollWithTags(
        List.of(new Labelled(photo("ada0"), "x")), List.of(), gallery.intake(RECIPE), note -> {});
    assertThat(people()).containsExactly("Bea");
    assertThat(Files.readString(gallery.file(), StandardCharsets.ISO_8859_1))
        .doesNotContain("Zuleika");
  }

  @Test
  void aNewPhotosTagBringsNoForgottenNameBackUntilTheUserGivesItAgain() throws IOException {
    save("ada0", Xmp.naming("Zuleika"));
    scan();
    gallery.forget("Zuleika");
    addShots("ada", 5, 8);
    save("ada5", Xmp.naming("Zuleika"));
    scan();
    assertThat(people()).isEmpty();
    assertThat(Files.readString(gallery.file(), StandardCharsets.ISO_8859_1))
        .doesNotContain("Zuleika");

    album.name(groupOf("ada5"), "Zoe");
    assertThat(Tagging.of(gallery).dryRun(Intake.Listener.STRICT).written()).hasSize(3);
    album.name(groupOf("ada5"), "Zuleika");
    save("bea0", Xmp.naming("Zuleika"));
    scan();
    assertThat(face("bea0").name()).contains("Zuleika");
  }

  @Test
  void aTagWhereNoFaceWasFoundStillFindsThePhoto() throws IOException {
    save("cyd0", Xmp.of(Xmp.region("Dot", 0.1, 0.1, 0.1, 0.1), ""));
    scan();
    save("cyd0", Xmp.of(Xmp.region("Dot", 0.1, 0.1, 0.1, 0.1), " "));
    scan();
    assertThat(stems(album.find("Dot"))).isEqualTo("cyd0");
    assertThat(groups()).contains("cyd0 cyd1 cyd2");
    assertThat(Album.thumbnail(album.find("Dot").get(0), 50).width()).isEqualTo(50);
  }

  @Test
  void enrollingTakesTheTagsNameAndKeepsACorrection() throws IOException {
    Path known = Files.createDirectories(root.resolve("known/2019"));
    picture("ada", 0).write(known.resolve("1.png"));
    Files.writeString(known.resolve("1.png.xmp"), Xmp.naming("Ada"));
    gallery.enroll(root.resolve("known"));
    assertThat(people()).containsExactly("Ada");

    gallery.move(List.of(gallery.faces("Ada").get(0).id()), "Eve");
    assertThat(gallery.enroll(root.resolve("known")))
        .extracting("added", "repeated", "moved")
        .containsExactly(0, 1, 0);
    assertThat(people()).containsExactly("Eve");
  }

  @Test
  void writingKeepsAllElseAndChangesNothingTheSecondTime() throws IOException {
    save(
        "ada0",
        Xmp.of(Xmp.region("Dot", 0.1, 0.1, 0.1, 0.1), "<o:own xmlns:o='urn:other:'>kept</o:own>"));
    scan();
    album.name(groupOf("ada1"), "Ada");
    byte[] photo = Files.readAllBytes(photo("ada0"));

    assertThat(Tagging.of(gallery).dryRun(notes::add).written()).hasSize(5);
    assertThat(sidecar("ada1")).doesNotExist();
    assertThat(write().written()).hasSize(5);
    assertThat(sidecar("ada0")).content().contains("kept", "\"Dot\"", "\"Ada\"", "People|Ada");
    assertThat(write()).isEqualTo(new Tagging.Result(List.of(), 5, 0));
    assertThat(photo("ada0")).hasBinaryContent(photo);
    assertThat(photos).isDirectoryNotContaining("glob:**/.facespace*");
    assertThat(notes).isEmpty();
  }

  @Test
  void writingFollowsCorrectionsButSparesATagThatIsNewer() throws IOException {
    scan();
    album.name(groupOf("ada0"), "Ada");
    write();
    album.reject(ids("ada0"));
    album.nameFaces(ids("ada1"), "Eve");
    scan();
    save("ada2", Xmp.naming("Zoe"));

    assertThat(write().written()).containsExactly(sidecar("ada0"), sidecar("ada1"));
    assertThat(sidecar("ada0")).content().doesNotContain("Ada");
    assertThat(sidecar("ada1")).content().contains("Eve").doesNotContain("Ada");
    assertThat(sidecar("ada2")).hasContent(Xmp.naming("Zoe"));
    assertThat(notes).singleElement().asString().contains("ada2.png.xmp", "Update the album");
  }

  /** Names the face that fills a picture of this size. */
  private static String drawnOn(int width, int height, String name) {
    String dimensions =
        "<m:AppliedToDimensions xmlns:d='http://ns.adobe.com/xap/1.0/sType/Dimensions#' d:w='%s' d:h='%s'/>";
    return Xmp.naming(name)
        .replace("<m:RegionList>", dimensions.formatted(width, height) + "<m:RegionList>");
  }

  @Test
  void tagsFromBeforeACropNameNobodyAndAreWrittenAnewUnlessANameWouldBeLost() throws IOException {
    int width = picture("ada", 0).width();
    int height = picture("ada", 0).height();
    save("ada0", drawnOn(3 * width, 2 * height, "Ada"));
    save("ada1", drawnOn(3 * width, 2 * height, "Eve"));
    save("bea0", drawnOn(5 * height, 5 * width + 1, "Bea"));
    save("cyd0", drawnOn(0, 0, "Cyd"));
    scan();
    assertThat(people()).containsExactly("Bea", "Cyd");
    assertThat(notes).hasSize(2).allMatch(note -> note.message().contains("another shape"));

    notes.clear();
    album.name(groupOf("ada0"), "Ada");
    assertThat(write().written()).contains(sidecar("ada0"));
    assertThat(sidecar("ada0")).content().containsOnlyOnce("Name=\"Ada\"");
    assertThat(sidecar("ada1")).hasContent(drawnOn(3 * width, 2 * height, "Eve"));
    scan();
    assertThat(notes).hasSize(2).allMatch(note -> note.message().contains("ada1.png.xmp"));
  }

  @Test
  void enrollingGoesByThePathIfTheTagsAreFromBeforeACrop() throws IOException {
    save("ada0", drawnOn(300, 100, "Eve"));
    gallery.enrollWithTags(
        List.of(new Labelled(photo("ada0"), "Ada")), List.of(), gallery.intake(RECIPE), notes::add);
    assertThat(people()).containsExactly("Ada");
    assertThat(notes).singleElement().asString().contains("another shape");
  }

  @Test
  void aSecondSidecarThatKeepsTheOldNameUndoesNothing() throws IOException {
    Files.writeString(
        photos.resolve("ada0.xmp"),
        Xmp.of(Xmp.region("Ada", 0.5, 0.5, 1, 1), "<exif:own>kept</exif:own>"));
    scan();
    album.nameFaces(ids("ada0"), "Eve");
    write();
    scan();
    assertThat(face("ada0").name()).contains("Eve");
    assertThat(sidecar("ada0")).content().contains("Eve", "kept");
  }

  @Test
  void anotherFolderGetsTheSameSubfolders() throws IOException {
    Files.move(photo("ada0"), Files.createDirectory(photos.resolve("2019")).resolve("ada0.png"));
    scan();
    album.nameFaces(ids("ada0"), "Ada");
    Tagging.of(gallery).to(root.resolve("out")).write(notes::add);
    assertThat(root.resolve("out/2019/ada0.png.xmp")).content().contains("Ada");
    assertThat(photos).isDirectoryNotContaining("glob:**.xmp");
  }

  @Test
  void namesStayText() throws IOException {
    String name = "<b>\"Zoë\" & 张伟</b> ]]> %s |/ &amp;";
    scan();
    album.nameFaces(ids("ada0"), name);
    write();
    try (Gallery empty = Gallery.open(root.resolve("empty.faces"), RECIPE)) {
      Album.in(empty).update(List.of(photos), notes::add);
      assertThat(empty.people()).extracting(Person::name).containsExactly(name);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cut", "huge", "empty", "foreign", "deep", "entity", "own entity"})
  void aBadSidecarGetsANoteAndIsNeverOverwritten(String kind) throws IOException {
    Path secret = Files.writeString(root.resolve("secret"), "Eve");
    String named =
        Xmp.of(
            "<rdf:li rdf:parseType='Resource'><m:Name>&e;</m:Name><m:Area a:x='.5' a:y='.5' a:w='1' a:h='1'/></rdf:li>",
            "");
    String text =
        switch (kind) {
          case "cut" -> Xmp.naming("Eve").substring(0, 400);
          case "huge" -> Xmp.naming("Eve") + " ".repeat(17 << 20);
          case "empty" -> "";
          case "foreign" -> "<notes>mine</notes>";
          case "deep" -> "<a>".repeat(200_000) + "</a>".repeat(200_000);
          case "entity" -> "<!DOCTYPE x [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>" + named;
          default -> "<!DOCTYPE x [<!ENTITY e 'Eve'>]>" + named;
        };
    save("ada0", text);
    scan();
    assertThat(notes).singleElement().asString().contains("ada0.png.xmp", "left as it is");
    assertThat(people()).isEmpty();

    album.name(groupOf("ada0"), "Ada");
    assertThat(write().written()).hasSize(4);
    assertThat(notes.get(1).kind()).isEqualTo(Intake.Kind.FAILED);
    assertThat(Files.readString(sidecar("ada0")).equals(text)).isTrue();
  }

  @Test
  void datesComeFromTagsOrElseFromFiles() throws IOException {
    save(
        "ada3",
        Xmp.of("", "<exif:DateTimeOriginal>2019-07-31T23:30:00-08:00</exif:DateTimeOriginal>"));
    Files.setLastModifiedTime(photo("ada1"), FileTime.from(Instant.parse("2019-12-15T12:00:00Z")));
    scan();
    album.name(groupOf("ada0"), "Ada");
    assertThat(album.find(List.of("Ada"), Days.parse("2019"), Query.DEFAULT))
        .extracting(AlbumFixture::stem)
        .containsExactly("ada3", "ada1");
    assertThat(stems(album.find(List.of("Ada"), Days.parse("2019-07-31"), Query.DEFAULT)))
        .isEqualTo("ada3");
    assertThat(album.find(List.of("Ada"), Days.parse("2019-08"), Query.DEFAULT)).isEmpty();
    assertThatThrownBy(() -> Days.parse("2019-02-30")).hasMessageContaining("2019-07-21");
  }
}
