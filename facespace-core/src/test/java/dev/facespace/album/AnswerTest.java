package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AnswerTest extends AlbumFixture {
  @BeforeEach
  void sort() {
    update();
  }

  private void answer(String stem, String other, boolean same) {
    album.answer(face(stem).id(), face(other).id(), same);
    update();
  }

  @Test
  void aYesJoinsTwoGroupsAndCanBeUndone() {
    answer("cyd0", "bea0", true);
    assertThat(groups()).contains("bea0 bea1 bea2 bea3 cyd0 cyd1 cyd2");
    gallery.undo();
    assertThat(groups()).hasSize(3);
  }

  @Test
  void aYesNamesTheFacesAndConfirmsNoOthers() {
    album.nameFaces(ids("ada0", "ada1", "ada2", "ada3", "ada4"), "Ada");
    addShots("ada", 5, 6);
    update();
    answer("cyd0", "ada5", true);
    assertThat(stems(album.find("Ada"))).endsWith("ada5 cyd0 cyd1 cyd2");
    assertThat(face("ada5").confirmed()).isFalse();
    assertThatThrownBy(() -> answer("cyd0", "bea0", true)).hasMessageContaining("is already Ada");
  }

  @Test
  void partedFacesAreNotSuggestedAgain() {
    album.split(ids("ada0", "ada1"));
    assertThat(album.suggestions())
        .noneMatch(
            one ->
                stem(one.faces().get(0)).startsWith("ada")
                    && stem(one.others().get(0)).startsWith("ada"));
  }
}
