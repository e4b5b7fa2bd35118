package dev.facespace.internal.model;

import dev.facespace.internal.Attempt;
import dev.facespace.internal.method.OpenCvMethod;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.opencv.SavedRecognizer;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.FaceTest;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes a model of what one of OpenCV's recognisers has saved. */
public final class OpenCvImport {
  private OpenCvImport() {}

  public static Model of(Path file) {
    SavedRecognizer saved = SavedRecognizer.read(file);
    Recipe recipe =
        new Recipe(OpenCvMethod.name(saved.kind()), OpenCvMethod.settings(saved), Optional.empty());
    Map<Integer, String> names = names(saved);
    List<Member> faces = new ArrayList<>();
    for (int label : saved.labels()) {
      faces.add(
          new Member(
              faces.size() + 1L,
              Objects.requireNonNull(names.get(label)),
              Integer.toString(label),
              ""));
    }
    Members members = Members.NONE.plus(faces);
    return new Model(
        recipe,
        new FittedStages(
            CropSize.ANY,
            OpenCvMethod.matcher(recipe.method(), saved, members.labels()),
            members,
            new Calibration.ByDistance(saved.threshold()),
            FaceTest.none(),
            members::people));
  }

  /**
   * A label's name is its text, or else its number. Labels that would share a name have their
   * numbers added.
   */
  private static Map<Integer, String> names(SavedRecognizer saved) {
    Map<String, List<Integer>> sharing =
        saved.labels().stream()
            .distinct()
            .collect(
                Collectors.groupingBy(
                    label ->
                        Attempt.of(() -> Names.clean(saved.labelInfo().getOrDefault(label, "")))
                            .result()
                            .orElse(label.toString())));
    Map<Integer, String> names = new HashMap<>();
    sharing.forEach(
        (name, labels) ->
            labels.forEach(
                label -> names.put(label, labels.size() == 1 ? name : name + " (" + label + ")")));
    return names;
  }
}
