package dev.facespace.spark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.facespace.FacespaceException;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.cli.ExitStatus;
import dev.facespace.internal.cli.RateOption;
import dev.facespace.internal.cli.RecipeOptions;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.output.Messages;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import scala.Tuple2;

/**
 * What {@code spark-submit} starts. The exit status is 0 when done, 1 if some pictures failed and
 * the rest were processed, and 2 if nothing could be done.
 */
@Command(
    name = "facespace-spark",
    description = "Trains a model, or identifies pictures in bulk, on Apache Spark.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
@SuppressWarnings("NullAway.Init") // picocli sets the field.
public final class SparkCommands {
  private static final int FILES_A_TASK = 2000;

  @Spec private CommandSpec spec;

  private SparkCommands() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new SparkCommands())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (failure instanceof FacespaceException
                  || failure instanceof IllegalArgumentException) {
                command.getErr().println(Messages.of(failure));
              } else {
                failure.printStackTrace(command.getErr());
              }
              return ExitStatus.FAILED;
            });
  }

  @Command(description = "Fits any recipe but subspaces, and writes a model file.")
  int train(
      @Parameters(
              arity = "1..*",
              paramLabel = "SOURCE",
              description = "A folder or a list of photos.")
          List<Path> sources,
      @Option(names = "--output", required = true, paramLabel = "MODEL") Path output,
      @Mixin RecipeOptions options) {
    if (options.minFace().isPresent()) {
      throw new IllegalArgumentException(
          "--min-face cannot be sent to the executors. Leave it out.");
    }
    SparkTrainer trainer = new SparkTrainer(options.recipe());
    ModelFile.checkWritable(output);
    List<Tuple2<String, String>> photos =
        sources.stream()
            .flatMap(source -> Source.read(source, this::note).stream())
            .map(photo -> new Tuple2<>(photo.file().toAbsolutePath().toString(), photo.name()))
            .toList();
    try (JavaSparkContext spark = connect("train")) {
      long start = System.nanoTime();
      AtomicBoolean failed = new AtomicBoolean();
      Model model =
          trainer.trainNoting(
              spark.parallelizePairs(photos, tasks(spark, photos.size())),
              failure -> {
                note(failure.message);
                failed.compareAndSet(false, failure.isFailure);
              });
      model.save(output);
      Messages.notes(model).forEach(this::note);
      long faces = model.people().stream().mapToLong(Person::faces).sum();
      print(
          "Wrote %s: %d components from %d faces of %d people, in %.1f s. Pictures that gave no face: %d.",
          output,
          model.components(),
          faces,
          model.people().size(),
          (System.nanoTime() - start) / 1e9,
          photos.size() - faces);
      return ExitStatus.of(failed.get(), false);
    }
  }

  @Command(description = "Writes a line of JSON for each face in the pictures.")
  int identify(
      @Parameters(index = "0", paramLabel = "GALLERY|MODEL") Path known,
      @Parameters(index = "1..*", arity = "1..*", paramLabel = "PICTURE") List<Path> pictures,
      @Option(
              names = "--output",
              required = true,
              paramLabel = "FOLDER",
              description = "A new folder.")
          Path output,
      @Option(names = "--top", paramLabel = "N") Optional<Integer> top,
      @Mixin RateOption rate) {
    if (Files.exists(output)) {
      throw new FacespaceException(output + " exists already. Name a new folder for the results.");
    }
    Query query = rate.query().withTop(top.orElse(Query.DEFAULT.top()));
    SparkIdentifier identifier = new SparkIdentifier(model(known), query);
    List<String> files =
        pictures.stream()
            .flatMap(given -> Pictures.find(given).stream())
            .map(file -> file.toAbsolutePath().toString())
            .toList();
    if (files.isEmpty()) {
      throw new FacespaceException("There are no pictures in " + pictures + ". Check the paths.");
    }
    try (JavaSparkContext spark = connect("identify")) {
      JavaRDD<String> shared = spark.parallelize(files, tasks(spark, files.size()));
      JavaRDD<ObjectNode> lines = identifier.identify(shared).persist(StorageLevel.DISK_ONLY());
      lines.map(ObjectNode::toString).saveAsTextFile("file://" + output.toAbsolutePath());
      List<String> errors =
          lines.filter(one -> one.has("message")).map(one -> one.get("message").asText()).collect();
      errors.forEach(this::note);
      print(
          "Wrote the answers for %d pictures to %s. Pictures that could not be read: %d.",
          files.size(), output, errors.size());
      return ExitStatus.of(!errors.isEmpty(), errors.size() == files.size());
    }
  }

  private static Model model(Path known) {
    if (ModelFile.isModel(known)) {
      return Model.load(known);
    }
    try (Gallery gallery = Gallery.openExisting(known)) {
      return gallery.model();
    }
  }

  private void note(String message) {
    spec.commandLine().getErr().println(message);
  }

  private void print(String format, Object... values) {
    spec.commandLine().getOut().println(String.format(Locale.ROOT, format, values));
  }

  /** To the cluster that {@code spark-submit} was given. */
  private static JavaSparkContext connect(String job) {
    return new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "Facespace " + job));
  }

  /** Enough tasks for every core, and small enough that a lost one is soon repeated. */
  private static int tasks(JavaSparkContext spark, int files) {
    return Math.max(spark.defaultParallelism(), files / FILES_A_TASK);
  }
}
