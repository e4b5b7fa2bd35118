package dev.facespace.spark;

import dev.facespace.data.Source;
import dev.facespace.internal.cli.ExitStatus;
import dev.facespace.internal.cli.RecipeOptions;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.output.Messages;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import scala.Tuple2;

/** Trains a model from folders or lists of named photos. */
@Command(name = "train", description = "Fits any recipe but subspaces, and writes a model file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(arity = "1..*", paramLabel = "SOURCE", description = "A folder or a list of photos.")
  private List<Path> sources;

  @Option(names = "--output", required = true, paramLabel = "MODEL")
  private Path output;

  @Mixin private RecipeOptions options;

  @Override
  public Integer call() {
    if (spec.findOption("--min-face").getValue() != null) {
      throw new IllegalArgumentException(
          "--min-face cannot be sent to the executors. Leave it out.");
    }
    SparkTrainer trainer = new SparkTrainer(options.recipe());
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
    AtomicBoolean failed = new AtomicBoolean();
    Model model =
        trainer.trainNoting(
            spark.parallelizePairs(photos, Main.tasks(spark, photos.size())),
            note -> {
              err.println(note.message);
              failed.compareAndSet(false, note.isFailure);
            });
    model.save(output);
    Messages.notes(model).forEach(err::println);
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
    return ExitStatus.of(failed.get(), false);
  }
}
