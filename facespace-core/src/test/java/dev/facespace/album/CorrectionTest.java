package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Person;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Names and corrections, each followed by an update that regroups. */
class CorrectionTest extends AlbumFixture {
  @BeforeEach
  void index() {
    update();
  }

  @Test
  void namingEnrolsTheBestFacesAndNamesLaterPhotos() {
    IntStream.range(5, 20).forEach(shot -> picture("ada", shot).write(photo("ada" + shot)));
    update();
    assertThat(album.name(groupOf("ada0"), " Ada ").added()).isEqualTo(BestFaces.MOST);
    assertThat(gallery.people()).containsExactly(new Person("Ada", BestFaces.MOST));
    picture("ada", 20).write(photo("new"));
    update();
    assertThat(album.find("Ada")).hasSize(21);
    assertThat(face("bea0").name()).isEmpty();
    assertThatThrownBy(() -> album.find("Bea")).isInstanceOf(NotFoundException.class);
  }

  @Test
  void enrolledPeopleNameGroupsAndSingleFaces() {
    picture("dot", 0).write(photo("dot0"));
    gallery.enroll("Bea", picture("bea", 9));
    gallery.enroll("Dot", picture("dot", 9));
    update();
    assertThat(stems(album.find("Bea"))).isEqualTo("bea0 bea1 bea2 bea3");
    assertThat(face("dot0").name()).contains("Dot");
    assertThat(face("dot0").group()).isEmpty();
    gallery.remove(gallery.faces("Bea").stream().map(Member::id).toList());
    update();
    assertThat(face("bea0").name()).isEmpty();
  }

  @Test
  void aMergeAndASplitLast() {
    album.merge(List.of(groupOf("cyd0"), groupOf("bea0")));
    int split = album.split(ids("ada0", "ada1"));
    update();
    assertThat(groups())
        .containsExactly("bea0 bea1 bea2 bea3 cyd0 cyd1 cyd2", "ada2 ada3 ada4", "ada0 ada1");
    assertThat(album.groups()).extracting(Group::number).containsExactly(3, 1, split);
  }

  @Test
  void aRejectedFaceLosesItsNameAndItsEnrolment() {
    album.name(groupOf("ada0"), "Ada");
    Sighting best = album.find("Ada").get(0);
    assertThat(gallery.faces("Ada")).extracting(Member::source).contains(best.file().toString());
    album.reject(List.of(best.id()));
    update();
    assertThat(album.face(best.id()).name()).isEmpty();
    assertThat(album.alone()).hasSize(1);
    assertThat(gallery.faces("Ada"))
        .extracting(Member::source)
        .doesNotContain(best.file().toString());
    assertThat(album.find(picture("ada", 9))).hasSize(4);
    album.move(List.of(best.id()), 1);
    update();
    assertThat(album.find("Ada")).hasSize(5);
  }

  @Test
  void aWhollyRejectedGroupIsNotRecognisedAgain() {
    gallery.enroll("Cyd", picture("cyd", 9));
    update();
    album.reject(ids("cyd0", "cyd1", "cyd2"));
    assertThat(album.find("Cyd")).isEmpty();
    assertThat(groups()).contains("cyd0 cyd1 cyd2");
  }

  @Test
  void aNewNameReplacesTheOldOneInTheGallery() {
    album.name(groupOf("ada0"), "Bea");
    album.name(groupOf("ada0"), "Ada");
    assertThat(gallery.people()).extracting(Person::name).containsExactly("Ada");
  }

  @Test
  void groupsFollowTheGallerysRenamesAndMerges() {
    album.name(groupOf("ada0"), "Ada");
    album.name(groupOf("cyd0"), "Cyd");
    assertThatThrownBy(() -> album.merge(List.of(1, 3))).hasMessageContaining("Ada and Cyd");
    gallery.rename("Ada", "Lovelace");
    gallery.merge("Cyd", "Lovelace");
    assertThat(album.find("Lovelace")).hasSize(8).allMatch(face -> face.group().orElseThrow() == 1);
  }

  @Test
  void aBadRequestChangesNothing() throws IOException {
    picture("dot", 0).write(photo("cyd0"));
    picture("dot", 1).write(photo("cyd1"));
    Files.delete(photo("cyd2"));
    byte[] before = Files.readAllBytes(gallery.file());
    assertThatThrownBy(() -> album.name(3, "Cyd")).hasMessageContaining("has changed");
    assertThatThrownBy(() -> album.name(99, "Ada")).isInstanceOf(NotFoundException.class);
    assertThatThrownBy(() -> album.name(1, " ")).hasMessageContaining("empty");
    assertThatThrownBy(() -> album.split(List.of(1L, 99L))).isInstanceOf(NotFoundException.class);
    assertThatThrownBy(() -> album.merge(List.of(1, 1))).hasMessageContaining("two or more");
    assertThat(gallery.file()).hasBinaryContent(before);
  }

  @Test
  void anExampleFindsItsPersonOrNobody() {
    assertThat(stems(album.find(picture("cyd", 9)))).isEqualTo("cyd0 cyd1 cyd2");
    assertThat(album.find(picture("dot", 0))).isEmpty();
  }

  @Test
  void namingOneFaceOfAnUnnamedGroupNamesNoOther() {
    addShots("ada", 5, 20);
    update();
    int group = groupOf("ada1");
    album.nameFaces(ids("ada0"), "Eve");
    update();
    assertThat(stems(album.find("Eve"))).isEqualTo("ada0");
    assertThat(album.group(group).faces()).hasSize(19).allMatch(face -> face.name().isEmpty());
  }

  @Test
  void theRestOfARecognisedGroupKeepsItsNameAfterASplit() {
    addShots("ada", 5, 18);
    gallery.enroll("Ada", picture("ada", 99));
    update();
    // The two that are most like the enrolled face have the best claim to the name.
    List<Long> best = album.find("Ada").stream().limit(2).map(Sighting::id).toList();
    int split = album.split(best);
    update();
    assertThat(album.find("Ada")).hasSize(16).noneMatch(face -> best.contains(face.id()));
    assertThat(album.group(split).name()).isEmpty();
  }

  @Test
  void aNewNameForARecognisedGroupRenamesThePerson() {
    gallery.enroll("Gorge", picture("ada", 99));
    update();
    assertThat(groupOf("ada0")).isEqualTo(1);
    album.name(1, "George");
    update();
    assertThat(gallery.people()).extracting(Person::name).containsExactly("George");
    assertThat(gallery.identify(picture("ada", 99)).get(0).name()).contains("George");
    assertThat(album.find("George")).hasSize(5);
  }

  @Test
  void anotherPersonsNameTakesTheGroupAndLeavesFacesFromElsewhere() {
    gallery.enroll("Ada", picture("ada", 99));
    gallery.enroll("Dot", picture("dot", 0));
    update();
    album.reject(ids("ada4"));
    album.name(1, "Dot");
    update();
    assertThat(stems(album.find("Dot"))).isEqualTo("ada0 ada1 ada2 ada3");
    assertThat(album.find("Ada")).isEmpty();
    assertThat(gallery.faces("Ada")).hasSize(1);
  }

  @Test
  void aGroupIsNamedFromThePhotosThatAreStillThere() throws IOException {
    Files.delete(album.group(1).faces().get(0).file());
    assertThat(album.name(1, "Ada").added()).isEqualTo(3);
  }

  @Test
  void anIgnoredFaceIsOutOfSightUntilItIsNamed() {
    List<Long> face = ids("ada0");
    album.ignore(face);
    update();
    assertThat(groups()).contains("ada1 ada2 ada3 ada4");
    assertThat(stems(album.ignored())).isEqualTo("ada0");
    assertThat(album.alone()).isEmpty();
    album.move(face, 1);
    assertThat(album.group(1).faces()).hasSize(5);
  }

  @Test
  void anEnrolledPhotoAndItsCopyInTheAlbumAreOneFace() {
    gallery.enroll("Ada", picture("ada", 0));
    assertThat(face("ada0").confirmed()).isTrue();
    album.nameFaces(ids("ada0"), "Eve");
    assertThat(gallery.people()).containsExactly(new Person("Eve", 1));
    gallery.move(List.of(gallery.faces("Eve").get(0).id()), "Ada");
    assertThat(face("ada0").name()).contains("Ada");
  }

  @Test
  void undoTakesBackTheLastActionEvenAfterAScanAndOnlyOnce() {
    List<Sighting> before = album.faces();
    album.name(1, "Ada");
    addShots("dot", 0, 2);
    update();
    assertThat(gallery.undo()).contains("naming group 1 Ada");
    assertThat(gallery.people()).isEmpty();
    assertThat(album.faces()).containsAll(before).hasSize(14);
    update();
    assertThat(groupOf("dot0")).isEqualTo(4);
    assertThat(gallery.undo()).isEmpty();
  }

  @Test
  void aDroppedAlbumComesBackWithItsCorrections() {
    album.reject(ids("ada0"));
    List<Sighting> before = album.faces();
    album.drop(photos);
    assertThat(album.faces()).isEmpty();
    gallery.undo();
    assertThat(album.faces()).isEqualTo(before);
    assertThat(update()).isEqualTo(new Changes(0, 12, 0, 0, 0));
  }

  @Test
  void findListsWhatIdentifyNamesOutsideThePersonsGroupUntilItIsRejected() {
    // Two confirmed groups never join by themselves.
    album.split(ids("cyd0", "cyd1", "cyd2"));
    addShots("cyd", 3, 4);
    gallery.enroll("Cyd", picture("cyd", 3));
    update();
    assertThat(face("cyd0").name()).isEmpty();
    assertThat(gallery.identify(picture("cyd", 0)).get(0).name()).contains("Cyd");
    assertThat(stems(album.find("Cyd"))).isEqualTo("cyd0 cyd1 cyd2 cyd3");
    album.reject(ids("cyd0"), "Cyd");
    assertThat(stems(album.find("Cyd"))).isEqualTo("cyd3");
  }
}
