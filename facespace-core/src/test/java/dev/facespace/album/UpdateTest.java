package dev.facespace.album;

import static dev.facespace.recipe.Intake.Kind.FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.data.Pictures;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Box;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How the index follows the photos on the disk. */
class UpdateTest extends AlbumFixture {
  @Test
  void groupsByPersonAndLeavesAStrangerAlone() {
    picture("dot", 0).write(photo("dot0"));
    assertThat(update()).isEqualTo(new Changes(13, 0, 0, 0, 0));
    assertThat(groups())
        .containsExactly("ada0 ada1 ada2 ada3 ada4", "bea0 bea1 bea2 bea3", "cyd0 cyd1 cyd2");
    assertThat(album.groups()).extracting(Group::number).containsExactly(1, 2, 3);
    assertThat(stems(album.alone())).isEqualTo("dot0");
  }

  @Test
  void anUnchangedAlbumIsNeitherReadNorWritten() throws IOException {
    update();
    FileTime time = Files.getLastModifiedTime(photo("ada0"));
    Files.write(photo("ada0"), new byte[(int) Files.size(photo("ada0"))]);
    Files.setLastModifiedTime(photo("ada0"), time);
    byte[] before = Files.readAllBytes(gallery.file());
    assertThat(update()).isEqualTo(new Changes(0, 12, 0, 0, 0));
    assertThat(gallery.file()).hasBinaryContent(before);
  }

  @Test
  void numbersLastWhileGroupsGrowAndGo() throws IOException {
    update();
    IntStream.range(3, 9).forEach(shot -> picture("cyd", shot).write(photo("cyd" + shot)));
    for (int shot = 0; shot < 4; shot++) {
      Files.delete(photo("bea" + shot));
      picture("dot", shot).write(photo("dot" + shot));
    }
    assertThat(update()).isEqualTo(new Changes(10, 8, 0, 4, 0));
    assertThat(List.of(groupOf("ada0"), groupOf("cyd8"), groupOf("dot0"))).containsExactly(1, 3, 4);
  }

  @Test
  void photosThatSwapNamesKeepTheirFaces() throws IOException {
    update();
    List<Long> before = ids("ada0", "bea0");
    Files.move(photo("ada0"), photo("spare"));
    Files.move(photo("bea0"), photo("ada0"));
    Files.move(photo("spare"), photo("bea0"));
    assertThat(update()).isEqualTo(new Changes(0, 10, 2, 0, 0));
    assertThat(ids("bea0", "ada0")).isEqualTo(before);
  }

  @Test
  void aCorrectionSurvivesAnEditACopyAndAnAbsence() throws IOException {
    update();
    album.reject(ids("ada0"));
    Files.write(photo("ada0"), new byte[] {1}, StandardOpenOption.APPEND);
    assertThat(update().read()).isEqualTo(1);
    assertThat(face("ada0").group()).isEmpty();
    Files.move(photo("ada0"), root.resolve("away"));
    assertThat(update().removed()).isEqualTo(1);
    Files.copy(root.resolve("away"), photo("back"));
    Files.copy(root.resolve("away"), photo("copy"));
    update();
    assertThat(groups()).contains("ada1 ada2 ada3 ada4");
    assertThat(stems(album.alone())).isEqualTo("back copy");
  }

  @Test
  void anotherPersonInANamedPhotosPlaceIsNotTakenForThem() {
    update();
    album.name(groupOf("ada0"), "Ada");
    picture("bea", 9).write(photo("ada0"));
    update();
    assertThat(groupOf("ada0")).isEqualTo(groupOf("bea0"));
  }

  @Test
  void anInterruptedUpdateGoesOnWhereItStopped() {
    Intake.Listener impatient =
        new Intake.Listener() {
          @Override
          public void note(Intake.Note note) {}

          @Override
          public void report(String stage, long done, long total) {
            if (total > 0 && done == 7) {
              throw new CancellationException();
            }
          }
        };
    assertThatThrownBy(() -> album.update(List.of(photos), impatient))
        .isInstanceOf(CancellationException.class);
    assertThat(update()).isEqualTo(new Changes(5, 7, 0, 0, 0));
    assertThat(groups()).hasSize(3);
  }

  @Test
  void aPhotoThatBreaksIsReportedAndLosesItsFaces() throws IOException {
    update();
    Files.writeString(photo("ada0"), "text");
    List<Intake.Note> notes = new ArrayList<>();
    assertThat(album.update(List.of(photos), notes::add)).isEqualTo(new Changes(0, 11, 0, 0, 1));
    assertThat(notes).extracting(Intake.Note::file).containsExactly(photo("ada0"));
    assertThat(album.faces()).hasSize(11);
  }

  @Test
  void otherAlbumsStayUntilTheyAreDropped() throws IOException {
    update();
    Path other = Files.createDirectory(root.resolve("other"));
    picture("ada", 7).write(other.resolve("ada7.png"));
    album.update(List.of(other), Intake.Listener.STRICT);
    assertThat(groupOf("ada7")).isEqualTo(groupOf("ada0"));
    album.drop(photos);
    assertThat(stems(album.faces())).isEqualTo("ada7");
  }

  @Test
  void anAlbumKeepsItsOwnIndexWhenItMoves() throws IOException {
    Indexes indexes = Indexes.in(root.resolve("data/albums"));
    Path file = indexes.choose(List.of(photos));
    assertThat(Files.getPosixFilePermissions(root.resolve("data/albums")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    try (Gallery own = Gallery.open(file, RECIPE)) {
      Album indexed = Album.in(own);
      indexed.update(List.of(photos), Intake.Listener.STRICT);
      Path moved = Files.move(photos, root.resolve("renamed")).toRealPath();
      Path unrelated = Files.createDirectory(root.resolve("unrelated"));
      picture("dot", 0).write(unrelated.resolve("ada0.png"));
      assertThat(indexes.choose(List.of(unrelated))).isNotEqualTo(file);
      assertThat(indexes.choose(List.of(moved))).isEqualTo(file);
      assertThat(indexed.update(List.of(moved), Intake.Listener.STRICT).moved()).isEqualTo(12);
      assertThat(indexed.folders()).containsExactly(moved);
      assertThat(indexes.find(List.of(moved))).contains(file);
    }
  }

  @Test
  void aPhotoKeepsItsFaceAndCorrectionWhenItIsTaggedMovedTurnedAndConverted() throws IOException {
    update();
    album.name(1, "Ada");
    List<Long> before = ids("ada0", "ada1", "bea0");
    album.reject(ids("ada0", "ada1"));
    tag(Files.move(photo("ada0"), photo("tagged")));
    convert(photo("ada1"), "turned", 1);
    convert(photo("bea0"), "converted", 0);
    assertThat(update()).isEqualTo(new Changes(3, 9, 0, 0, 0));
    assertThat(ids("tagged", "turned", "converted")).isEqualTo(before);
    assertThat(face("turned").face().box()).isEqualTo(new Box(0, 0, 40, 32));
    assertThat(stems(album.find("Ada"))).isEqualTo("ada2 ada3 ada4");
  }

  @Test
  void aRetouchedPhotoHandsItsCorrectionOn() {
    update();
    album.name(1, "Ada");
    long face = face("ada0").id();
    album.reject(List.of(face));
    picture("ada", 50).write(photo("ada0"));
    update();
    assertThat(album.alone()).extracting(Sighting::id).containsExactly(face);
  }

  @Test
  void aPhotoAndALinkToItAreOneFace() throws IOException {
    picture("dot", 0).write(photo("dot0"));
    Files.createSymbolicLink(photo("a link"), photo("dot0"));
    update();
    assertThat(stems(album.alone())).isEqualTo("dot0");
    assertThat(groups()).hasSize(3);
  }

  @Test
  void anAlbumThatIsEmptyOrMissingLosesNothing() throws IOException {
    update();
    byte[] before = Files.readAllBytes(gallery.file());
    Path away = Files.move(photos, root.resolve("away"));
    List<Intake.Note> notes = new ArrayList<>();
    assertThat(album.update(List.of(photos), notes::add).absent()).containsExactly(photos);
    Files.createDirectory(photos);
    assertThat(album.update(List.of(photos), notes::add).absent()).containsExactly(photos);
    assertThat(notes).extracting(Intake.Note::kind).containsExactly(FAILED, FAILED);
    assertThat(gallery.file()).hasBinaryContent(before);
    Files.move(away, photos, StandardCopyOption.REPLACE_EXISTING);
    assertThat(update()).isEqualTo(new Changes(0, 12, 0, 0, 0));
  }

  @Test
  void anEmptyMountPointOrADeadLinkWithinAnAlbumKeepsItsPhotos() throws IOException {
    Path disk = Files.createDirectories(root.resolve("disk/2019"));
    Files.move(photo("cyd0"), disk.resolve("cyd0.png"));
    Path mount = Files.move(root.resolve("disk"), photos.resolve("mount"));
    Path share = Files.createDirectory(root.resolve("share"));
    Files.move(photo("bea0"), share.resolve("bea0.png"));
    Path link = Files.createSymbolicLink(photos.resolve("link"), share);
    update();
    List<String> before = groups();

    Files.move(mount, root.resolve("disk"));
    Files.createDirectory(mount);
    Files.move(share, root.resolve("offline"));
    List<Intake.Note> notes = new ArrayList<>();
    assertThat(album.update(List.of(photos), notes::add).removed()).isZero();
    assertThat(notes).extracting(Intake.Note::file).containsExactly(link, mount);
    assertThat(groups()).isEqualTo(before);

    Files.move(root.resolve("disk"), mount, StandardCopyOption.REPLACE_EXISTING);
    Files.delete(link);
    assertThat(update()).isEqualTo(new Changes(0, 11, 0, 1, 0));

    Files.move(mount.resolve("2019/cyd0.png"), photo("cyd0"));
    notes.clear();
    assertThat(album.update(List.of(photos), notes::add).moved()).isEqualTo(1);
    assertThat(notes).isEmpty();
    assertThat(album.faces()).hasSize(11);
  }

  @Test
  void aMissingAlbumIsNotTakenToHaveMovedBecauseOnePhotoTurnsUp() throws IOException {
    update();
    Path other = Files.createDirectory(root.resolve("other")).toRealPath();
    Files.copy(photo("ada0"), other.resolve("copy.png"));
    Files.move(photos, root.resolve("away"));
    album.update(List.of(other), Intake.Listener.STRICT);
    assertThat(album.folders()).containsExactly(other, photos);
    assertThat(album.faces()).hasSize(13);
  }

  @Test
  void theNamesFollowACopyOfTheAlbum() throws IOException {
    Indexes indexes = Indexes.in(root.resolve("data"));
    Path copy = Files.createDirectory(root.resolve("new disk")).toRealPath();
    for (Path file : Pictures.find(photos)) {
      Files.copy(file, copy.resolve(file.getFileName()));
    }
    try (Gallery own = Gallery.open(indexes.choose(List.of(photos)), RECIPE)) {
      Album indexed = Album.in(own);
      indexed.update(List.of(photos), Intake.Listener.STRICT);
      indexed.name(1, "Ada");
      assertThat(indexes.choose(List.of(copy))).isEqualTo(own.file());
      assertThat(indexed.update(List.of(copy), Intake.Listener.STRICT).read()).isZero();
      assertThat(indexed.find("Ada")).filteredOn(face -> face.file().startsWith(copy)).hasSize(5);
    }
  }
}
