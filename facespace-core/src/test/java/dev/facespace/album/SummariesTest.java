package dev.facespace.album;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.Progress;
import dev.facespace.internal.store.AlbumChange;
import dev.facespace.internal.store.AlbumChange.Untouched;
import dev.facespace.internal.store.Groups;
import dev.facespace.recipe.Intake;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An album that counts as large however few its faces, and so keeps summaries of its groups. */
class SummariesTest extends AlbumFixture {
  /** 26 faces of {@code ada} and 33 in all, so that one more passes no power of 1.1. */
  @BeforeEach
  void makeLarge() {
    album = new Album(gallery, 0, true, 0);
    addShots("ada", 5, 26);
    update();
  }

  private void addWithoutGrouping(String person, int shot) {
    addShots(person, shot, shot + 1);
    new Scan(gallery.store(), RECIPE, 0, Optional.empty(), Intake.Listener.STRICT)
        .run(List.of(photos));
  }

  @Test
  void aNewFaceJoinsALargeGroupWhoseFacesAreNotRead() {
    addWithoutGrouping("ada", 26);
    AlbumChange change = gallery.store().read(AlbumChange::of);
    List<Untouched> read = new ArrayList<>();
    GroupReader reader =
        new GroupReader(
            change,
            groups -> {
              read.addAll(groups);
              return List.of();
            });
    Groups.Grouping outcome = Regrouping.of(change, reader, 0, Progress.NONE);

    assertThat(read).isEmpty();
    assertThat(outcome.faces()).isEqualTo(ids("ada26"));
    assertThat(outcome.groups())
        .extracting(Groups.Proposal::number)
        .containsExactly(groupOf("ada0"));
  }

  @Test
  void anUntouchedGroupGainsAndLosesTheNameOfAFaceEnrolledElsewhere() {
    gallery.enroll("Ada", picture("ada", 99));
    update();
    assertThat(face("ada0").name()).contains("Ada");

    addShots("ada", 26, 27);
    update();
    assertThat(face("ada26").name()).contains("Ada");

    gallery.enroll("Ada", picture("dot", 0));
    update();
    gallery.remove(List.of(gallery.faces("Ada").get(0).id()));
    update();
    assertThat(album.faces()).allMatch(face -> face.name().isEmpty());
  }

  @Test
  void aGroupingStartsAgainIfTheAlbumChangesBeforeAGroupIsRead() {
    List<Long> ignored = ids("bea0");
    addWithoutGrouping("bea", 4);
    album.regroup(
        (stage, done, total) -> {
          if (album.ignored().isEmpty()) {
            album.ignore(ignored);
          }
        });

    assertThat(groups()).contains("bea1 bea2 bea3 bea4");
  }
}
