package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.recipe.Identity;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ids, and the caller's own keys. */
class KeysTest {
  private static final String KEY = "user/8f3a-É";

  @TempDir Path folder;
  private Gallery gallery;
  private Enrolled.Entry ada;

  @BeforeEach
  void enrol() {
    gallery = Gallery.open(folder.resolve("g.faces"), Recipe.named("eigenfaces").aligned());
    gallery.enroll("Emmy", Heads.picture(1, 0));
    ada = gallery.enroll("Ada", KEY, Heads.picture(0, 0)).faces().get(0);
  }

  @AfterEach
  void close() {
    gallery.close();
  }

  @Test
  void enrollingGivesTheIdsThatTheGalleryGoesBy() {
    assertThat(gallery.faces("Ada")).extracting(Member::id).containsExactly(ada.face());
    assertThat(ada.person().key()).contains(KEY);
    assertThat(gallery.identify(Heads.picture(0, 0)).get(0).name().flatMap(gallery::identity))
        .contains(ada.person());
    assertThat(gallery.enroll("Ada", KEY, Heads.picture(0, 0)).faces()).containsExactly(ada);
    assertThat(gallery.enroll("Ada", Heads.picture(0, 1)).faces().get(0).person())
        .isEqualTo(ada.person());

    gallery.rename("Ada", "Ada Lovelace");
    assertThat(gallery.identityOfKey(KEY))
        .contains(new Identity(ada.person().id(), "Ada Lovelace", Optional.of(KEY)))
        .isEqualTo(gallery.identity(ada.person().id()));
  }

  @Test
  void twoPeopleOfOneNameOrOneKeyAreRefusedAndNothingChanges() {
    List<Person> before = gallery.people();
    assertThatThrownBy(() -> gallery.enroll("Ada", "other", Heads.picture(2, 0)))
        .hasMessageContaining("has another key");
    assertThatThrownBy(() -> gallery.enroll("Grace", KEY, Heads.picture(2, 0)))
        .hasMessageContaining("is Ada's");
    assertThatThrownBy(() -> gallery.setKey("Emmy", KEY)).hasMessageContaining("is Ada's");
    assertThatThrownBy(() -> gallery.setKey("Emmy", "a\nb")).hasMessageContaining("control");
    assertThat(gallery.people()).isEqualTo(before);
    assertThat(gallery.undo()).contains("the last enrolment");
    assertThat(gallery.identityOfKey(KEY)).isEmpty();
  }

  @Test
  void aPhotoThatComesAgainWithAnotherKeyStaysItsOwners() {
    List<Identity> before = gallery.identities();
    assertThatThrownBy(() -> gallery.enroll("Eve", "other", Heads.picture(0, 0)))
        .hasMessageContaining("is enrolled as Ada");
    assertThat(gallery.identities()).isEqualTo(before);
    assertThat(gallery.faces("Ada")).extracting(Member::id).containsExactly(ada.face());
  }

  @Test
  void aKeyGoesWithItsPersonAndComesBackWithAnUndo() {
    gallery.remove(List.of(ada.face()));
    assertThat(gallery.identityOfKey(KEY)).isEmpty();
    gallery.undo();
    assertThat(gallery.identityOfKey(KEY)).contains(ada.person());

    gallery.move(List.of(ada.face()), "Grace");
    assertThat(gallery.enroll("Ada", Heads.picture(2, 0)).faces().get(0).person().key()).isEmpty();
  }

  @Test
  void inAMergeTheKeyOfWhoeverStaysWins() {
    gallery.setKey("Emmy", "2");
    gallery.merge("Ada", "Emmy");
    assertThat(gallery.identities()).extracting(Identity::key).containsExactly(Optional.of("2"));
    gallery.setKey("Emmy", "");
    assertThat(gallery.identityOfKey("2")).isEmpty();
  }

  @Test
  void forgettingErasesTheKeyFromTheFile() throws IOException {
    assertThat(Files.readString(gallery.file(), StandardCharsets.ISO_8859_1)).contains("user/8f3a");
    gallery.forget("Ada");
    assertThat(Files.readString(gallery.file(), StandardCharsets.ISO_8859_1))
        .doesNotContain("user/8f3a");
  }
}
