package dev.facespace.testing;

import dev.facespace.data.Pictures;
import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Identification;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Faces of the evaluation data that the built-in models of strangers were not fitted to. Each is
 * described once.
 */
public final class HeldOutFaces {
  private record Key(Recipe recipe, Path file) {}

  /** A photo's subject. */
  public record Shot(Path file, Face face, Appearance appearance) {
    /** The name of its folder. */
    public String person() {
      return file.getParent().getFileName().toString();
    }

    public Example as(String name) {
      return new Example(new Member(0, name, "", ""), appearance);
    }
  }

  private static final Map<Key, Optional<Shot>> READ = new ConcurrentHashMap<>();

  private HeldOutFaces() {}

  /** Up to so many faces of one of UTKFace's groups. */
  public static List<Shot> utk(Recipe recipe, String group, int most) {
    return read(
        recipe,
        second(Pictures.find(TestData.path("utk"))).stream()
            .filter(file -> file.getParent().endsWith(group))
            .limit(most)
            .toList());
  }

  /** The photos of every second person of a set that has a folder for each. */
  public static List<List<Path>> people(String set) {
    return second(allPeople(set));
  }

  public static List<List<Path>> allPeople(String set) {
    return List.copyOf(
        Pictures.find(TestData.path(set)).stream()
            .collect(Collectors.groupingBy(Path::getParent, TreeMap::new, Collectors.toList()))
            .values());
  }

  /** The items at odd places. The models were fitted to those at even ones. */
  public static <T> List<T> second(List<T> all) {
    return IntStream.range(0, all.size() / 2).mapToObj(i -> all.get(2 * i + 1)).toList();
  }

  /** A photo in which no face is found is left out. */
  public static List<Shot> read(Recipe recipe, List<Path> files) {
    return Parallel.map(
            files,
            file ->
                READ.computeIfAbsent(
                    new Key(recipe, file), key -> subject(recipe, file, Image.read(file))))
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  /** The same, after a change to each photo that is given its face. */
  public static List<Shot> changed(
      Recipe recipe, List<Shot> shots, BiFunction<Image, Face, Image> change) {
    return Parallel.map(
            shots,
            shot -> subject(recipe, shot.file, change.apply(Image.read(shot.file), shot.face)))
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Shot> subject(Recipe recipe, Path file, Image photo) {
    return MainFace.likeliest(recipe.find(photo), photo.size())
        .map(face -> new Shot(file, face, recipe.specimen(photo, face).appearance()));
  }

  /** With 14 pixels left across the face. */
  public static Image blurred(Image photo, Face face) {
    double scale = 14 / face.side();
    return photo
        .resize(new Size((int) (photo.width() * scale), (int) (photo.height() * scale)))
        .resize(photo.size());
  }

  /**
   * With a pale blue oblong over the lower half of the face, which none of the cohort's masks is.
   */
  public static Image masked(Image photo, Face face) {
    Box box = face.box();
    Box cloth = new Box(box.x(), box.y() + 0.55 * box.height(), box.width(), 0.45 * box.height());
    return Canvas.over(photo).fill(cloth, 0xA0C8E1).toImage();
  }

  public static List<Identification> identify(Model model, List<Shot> shots) {
    return model.identify(
        shots.stream().map(Shot::face).toList(),
        shots.stream().map(Shot::appearance).toList(),
        Query.DEFAULT);
  }

  /** The percentage who get any name. */
  public static double named(Model model, List<Shot> strangers) {
    return 100.0
        * identify(model, strangers).stream().filter(answer -> answer.name().isPresent()).count()
        / strangers.size();
  }

  /** The percentage who get their folder's name. */
  public static double namedRightly(Model model, List<Shot> known) {
    List<Identification> answers = identify(model, known);
    return 100.0
        * IntStream.range(0, known.size())
            .filter(i -> answers.get(i).name().equals(Optional.of(known.get(i).person())))
            .count()
        / known.size();
  }
}
