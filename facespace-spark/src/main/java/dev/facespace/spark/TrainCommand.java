package dev.facespace.spark;

import dev.facespace.data.Source;
import dev.facespace.image.Size;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.recipe.Metric;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import scala.Tuple2;

/** Trains a model from folders or lists of named photos. */
@Command(name = "train", description = "Fits eigenfaces or fisherfaces, and writes a model file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "SOURCE", description = "A folder or a list of photos.")
  private List<Path> sources;

  @Option(names = "--output", required = true, paramLabel = "MODEL")
  private Path output;

  @Option(names = "--recipe", required = true, description = "Any recipe but subspaces.")
  private String name;

  @Option(names = "--aligned", description = "The pictures are cropped and aligned already.")
  private boolean aligned;

  @Option(names = "--components", paramLabel = "K")
  private Optional<Integer> components;

  @Option(names = "--variance", paramLabel = "F")
  private Optional<Double> variance;

  @Option(names = "--drop-first", paramLabel = "N")
  private Optional<Integer> dropped;

  @Option(names = "--shrinkage", paramLabel = "S")
  private Optional<Double> shrinkage;

  @Option(names = "--metric", paramLabel = "NAME")
  private Optional<String> metric;

  @Option(names = "--neighbors", paramLabel = "K")
  private Optional<Integer> neighbors;

  @Option(names = "--size", paramLabel = "WxH")
  private Optional<String> size;

  @Override
  public Integer call() {
    SparkTrainer trainer = new SparkTrainer(recipe());
    ModelFile.checkWritable(output);
    List<Tuple2<String, String>> photos =
        sources.stream()
            .flatMap(source -> Source.read(source, spec.commandLine().getErr()::println).stream())
            .map(photo -> new Tuple2<>(photo.file().toAbsolutePath().toString(), photo.name()))
            .toList();
    return Main.onCluster("train", spark -> train(spark, trainer, photos));
  }

  private int train(
      JavaSparkContext spark, SparkTrainer trainer, List<Tuple2<String, String>> photos) {
    long start = System.nanoTime();
    PrintWriter err = spec.commandLine().getErr();
    Model model =
        trainer.train(
            spark.parallelizePairs(photos, Main.tasks(spark, photos.size())), err::println);
    model.save(output);
    model.notes().forEach(err::println);
    long faces = model.people().stream().mapToLong(Person::faces).sum();
    spec.commandLine()
        .getOut()
        .format(
            Locale.ROOT,
            "Wrote %s: %d components from %d faces of %d people, in %.1f s. Pictures that gave no face: %d.%n",
            output,
            model.components(),
            faces,
            model.people().size(),
            (System.nanoTime() - start) / 1e9,
            photos.size() - faces);
    return faces == photos.size() ? 0 : 1;
  }

  private Recipe recipe() {
    if (components.isPresent() && variance.isPresent()) {
      throw new IllegalArgumentException("Give --components or --variance, not both.");
    }
    Recipe recipe = aligned ? Recipe.named(name).aligned() : Recipe.named(name);
    recipe = components.map(recipe::withComponents).orElse(recipe);
    recipe = variance.map(recipe::withVariance).orElse(recipe);
    recipe = dropped.map(recipe::droppingFirst).orElse(recipe);
    recipe = shrinkage.map(recipe::withShrinkage).orElse(recipe);
    recipe = metric.map(Metric::named).map(recipe::withMetric).orElse(recipe);
    recipe = neighbors.map(recipe::withNeighbors).orElse(recipe);
    return size.map(TrainCommand::parseSize).map(recipe::withSize).orElse(recipe);
  }

  private static Size parseSize(String text) {
    Matcher sides = Pattern.compile("(\\d{1,5})[xX×](\\d{1,5})").matcher(text);
    if (!sides.matches()) {
      throw new IllegalArgumentException("--size is " + text + "; write it like 64x64.");
    }
    return new Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
  }
}
