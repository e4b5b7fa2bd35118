package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the faces of whoever a picture shows, as if it were added to the album. */
final class ExampleSearch {
  private ExampleSearch() {}

  /** The faces of the group that the example would join, and of others that surely match it. */
  static Set<Long> like(Image example, Recipe recipe, AlbumSnapshot snapshot) {
    Intake.Faces faces = new Intake(recipe).faces(example);
    if (faces.subject().isEmpty()) {
      throw new FacespaceException(
          "The example shows %d faces. Use a photo of the person alone."
              .formatted(faces.all().size()));
    }
    Likeness likeness = snapshot.likeness();
    Matrix signature = likeness.signatures(List.of(faces.subject().get().appearance()));
    float[] probe = likeness.impostors().templates(signature).row(0);
    List<Cluster> people = Cluster.ofGroups(snapshot);
    JoinThresholds thresholds = new JoinThresholds(likeness);
    List<Cluster> alike =
        people.stream()
            .filter(
                one -> one.similarity(probe) >= thresholds.neededToMatch(one, true, people.size()))
            .sorted(
                Comparator.comparing((Cluster one) -> one.size() == 1)
                    .thenComparingDouble(one -> -one.similarity(probe)))
            .toList();
    Set<Long> found = new HashSet<>();
    List<Cluster> taken = new ArrayList<>();
    for (Cluster one : alike) {
      if ((taken.isEmpty()
              || one.similarity(probe) >= thresholds.neededToMatch(one, false, people.size()))
          && taken.stream().allMatch(other -> one.mayJoin(other, thresholds))) {
        taken.add(one);
        one.faces.forEach(face -> found.add(face.id()));
      }
    }
    return found;
  }
}
