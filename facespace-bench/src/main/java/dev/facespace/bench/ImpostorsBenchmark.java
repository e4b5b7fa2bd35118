package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.detect.Face;
import dev.facespace.detect.YuNet;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.photo.MainFace;
import dev.facespace.internal.threshold.Cohort;
import dev.facespace.internal.threshold.Crowding;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Fits the library's built-in models of strangers, and writes them into its source tree. It reads
 * every second person of each set, so that the others can measure the result.
 */
final class ImpostorsBenchmark implements Benchmark {
  private static final String RESOURCES =
      "facespace-core/src/main/resources/dev/facespace/internal/threshold";

  /** Sets with a folder for each person, of whom so many photos are read. */
  private static final Map<String, Integer> PHOTOS =
      Map.of("lfw/people", 6, "cfp", 14, "orl", 10, "yale", 11, "yaleb", 64);

  /** People who wear masks often wear the same kind, so the cohort shares out a few. */
  private static final int MASKS = 9;

  /** A model, a recipe that has its signatures, and as many centres as keep its file small. */
  private record Target(String name, Recipe recipe, int centres, double meanShare) {}

  /** A face's signature for each target. */
  private record Row(String set, String person, List<Matrix> signatures) {}

  private final List<Target> targets =
      List.of(
          new Target(
              "resnet",
              Recipe.auto().withEmbedding(PublishedNetwork.RESNET),
              256,
              Impostors.OF_EMBEDDINGS),
          new Target("texture", Recipe.named("local"), 48, Impostors.OF_PATTERNS),
          new Target("thumbnail", Recipe.named("eigenfaces"), 24, Impostors.OF_PATTERNS));

  @Override
  public void run(Bench bench) throws IOException {
    List<Row> rows = new ArrayList<>();

    for (String set : List.of("utk", "wider", "kin", "lfw/people", "cfp", "orl", "yale", "yaleb")) {
      Parallel.stream(photos(bench.data(), set), photo -> read(set, photo), rows::addAll);
    }

    for (int i = 0; i < targets.size(); i++) {
      Target target = targets.get(i);
      Crowding crowding =
          Crowding.fit(
              cohort(
                  rows,
                  i,
                  8,
                  "utk",
                  "wider",
                  "kin",
                  "lfw/people",
                  "cfp",
                  "profiles",
                  "orl",
                  "poor",
                  "dark"),
              target.centres);
      Impostors detected =
          Impostors.fit(
              crowding,
              List.of(cohort(rows, i, 6, "lfw/people"), cohort(rows, i, 10, "cfp")),
              target.meanShare);
      Impostors aligned =
          Impostors.fit(
              crowding,
              List.of(cohort(rows, i, 10, "orl crops"), cohort(rows, i, 64, "yaleb crops")),
              target.meanShare);

      BinaryWriter out = new BinaryWriter();
      detected.write(out);
      Path file =
          Files.createDirectories(bench.project().resolve(RESOURCES))
              .resolve(target.name + ".impostors");
      Files.write(file, out.number(aligned.mean()).number(aligned.deviation()).toBytes());
      Bench.report("`" + file.getFileName() + "`", Files.size(file) / 1e3, "kB");
    }
  }

  private static List<Labelled> photos(Path data, String set) {
    if (PHOTOS.containsKey(set)) {
      List<Labelled> all = Source.read(data.resolve(set));
      Set<String> half = Subjects.fittingHalf(all);
      Map<String, Integer> counts = new HashMap<>();
      return all.stream()
          .filter(
              photo ->
                  half.contains(photo.name())
                      && counts.merge(photo.name(), 1, Integer::sum) <= PHOTOS.get(set))
          .toList();
    }
    List<Path> files = Pictures.find(data.resolve(set));
    // A parent and a child stay together.
    int run = set.equals("kin") ? 2 : 1;
    return IntStream.range(0, files.size())
        .filter(i -> i / run % 2 == 0)
        .mapToObj(i -> new Labelled(files.get(i), set + i))
        .toList();
  }

  private List<Row> read(String set, Labelled photo) {
    Image picture = Image.read(photo.file());
    String person = set + "/" + photo.name();
    List<Row> rows = new ArrayList<>();
    if (set.equals("orl") || set.equals("yaleb")) {
      rows.add(row(set + " crops", person, picture, Face.whole(picture)));
    }
    if (set.equals("wider")) {
      YuNet.standard()
          .find(picture)
          .forEach(face -> rows.add(row(set, person + rows.size(), picture, face)));
      return rows;
    }
    String name = String.valueOf(photo.file().getFileName());
    Random random = new Random(photo.name().hashCode() * 31L + name.hashCode());
    subject(picture)
        .ifPresent(
            face -> {
              rows.add(
                  row(
                      name.startsWith("profile") ? "profiles" : set.equals("yaleb") ? "dark" : set,
                      person,
                      picture,
                      face));
              List<Image> poor = new ArrayList<>();
              if (set.equals("utk")
                  || (List.of("lfw/people", "cfp").contains(set) && random.nextInt(3) > 0)) {
                poor.add(Degradations.blurred(picture, face, random));
                for (int style : random.ints(0, MASKS).distinct().limit(3).toArray()) {
                  poor.add(
                      Degradations.masked(picture, face, new Random(new Random(style).nextLong())));
                }
                if (random.nextInt(6) == 0) {
                  poor.add(Degradations.inSunglasses(picture, face, random));
                }
              }
              poor.forEach(
                  copy ->
                      subject(copy).ifPresent(found -> rows.add(row("poor", person, copy, found))));
            });
    return rows;
  }

  private static Optional<Face> subject(Image picture) {
    return MainFace.likeliest(YuNet.standard().find(picture), picture.size());
  }

  private Row row(String set, String person, Image picture, Face face) {
    return new Row(
        set,
        person,
        targets.stream()
            .map(target -> face.landmarks().isEmpty() ? target.recipe.aligned() : target.recipe)
            .map(
                recipe ->
                    recipe
                        .likeness()
                        .signatures(List.of(recipe.specimen(picture, face).appearance())))
            .toList());
  }

  /** Up to so many faces of each person in each of these sets. */
  private static Cohort cohort(List<Row> all, int target, int each, String... sets) {
    Map<String, Integer> counts = new HashMap<>();
    Map<String, Integer> people = new HashMap<>();
    List<Row> rows =
        all.stream()
            .filter(
                row ->
                    List.of(sets).contains(row.set)
                        && counts.merge(row.set + row.person, 1, Integer::sum) <= each)
            .toList();
    return new Cohort(
        Matrix.stack(rows.stream().map(row -> row.signatures.get(target)).toList()),
        rows.stream()
            .mapToInt(row -> people.computeIfAbsent(row.person, unused -> people.size()))
            .toArray());
  }
}
