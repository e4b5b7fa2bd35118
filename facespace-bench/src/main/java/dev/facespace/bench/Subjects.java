package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The subject of each photo in one of the data sets, described once.
 *
 * @param people each person's faces, by name
 */
record Subjects(Recipe recipe, SortedMap<String, List<Specimen>> people) {
  /** Photos in which no face is found are left out. */
  static Subjects read(Recipe recipe, List<Labelled> photos) {
    SortedMap<String, List<Specimen>> people = new TreeMap<>();
    Parallel.stream(
        photos,
        photo -> {
          Image picture = Image.read(photo.file());
          Optional<Face> face = MainFace.likeliest(recipe.find(picture), picture.size());
          return face.map(found -> Map.entry(photo.name(), recipe.specimen(picture, found)));
        },
        read ->
            read.ifPresent(
                one ->
                    people
                        .computeIfAbsent(one.getKey(), n -> new ArrayList<>())
                        .add(one.getValue())));
    return new Subjects(recipe, people);
  }

  /** Every other person by name. The constants are fitted on these, and tested on the rest. */
  static Set<String> fittingHalf(List<Labelled> photos) {
    List<String> names = photos.stream().map(Labelled::name).distinct().sorted().toList();
    return IntStream.iterate(0, i -> i < names.size(), i -> i + 2)
        .mapToObj(names::get)
        .collect(Collectors.toSet());
  }

  List<Specimen> faces(String name) {
    return Objects.requireNonNull(people.get(name));
  }
}
