package dev.facespace.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnrolmentBatchTest {
  private static final Recipe RECIPE = Recipe.named("eigenfaces").aligned();

  @TempDir Path folder;

  private static NewFace face(String name, int shot) {
    return new NewFace(name, Heads.specimen(RECIPE, 0, shot), "");
  }

  @Test
  void oneUndoTakesBackAllFacesSinceAnyOtherChange() {
    try (Gallery gallery = Gallery.open(folder.resolve("g.faces"), RECIPE)) {
      EnrolmentBatch batch = new EnrolmentBatch(gallery);
      batch.add(face("Ada", 0), true);
      gallery.enroll(List.of(face("Grace", 1)));
      batch.add(face("Ada", 1), true);
      batch.add(face("Ada", 0), true);
      batch.add(face("Emmy", 2), true);
      assertThat(gallery.people()).containsExactly(new Person("Ada", 2), new Person("Emmy", 1));

      assertThat(gallery.undo()).isPresent();
      assertThat(gallery.people()).containsExactly(new Person("Ada", 1), new Person("Grace", 1));
    }
  }

  @Test
  void aMovedFaceReturnsOnlyIfItOverrules() {
    try (Gallery gallery = Gallery.open(folder.resolve("g.faces"), RECIPE)) {
      gallery.enroll(List.of(face("Ada", 0)));
      gallery.move(List.of(gallery.faces("Ada").get(0).id()), "Grace");
      EnrolmentBatch batch = new EnrolmentBatch(gallery);

      assertThat(batch.add(face("Ada", 0), false)).isEmpty();
      assertThat(gallery.people()).containsExactly(new Person("Grace", 1));
      assertThat(batch.add(face("Ada", 0), true).orElseThrow().moved()).isOne();
      assertThat(gallery.people()).containsExactly(new Person("Ada", 1));
    }
  }
}
