package dev.facespace.spark;

import dev.facespace.FacespaceException;
import dev.facespace.internal.cli.ExitStatus;
import dev.facespace.internal.output.Messages;
import java.util.function.ToIntFunction;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/**
 * What {@code spark-submit} starts. The exit status is 0 when done, 1 if some pictures failed and
 * the rest were processed, and 2 if nothing could be done.
 */
@Command(
    name = "facespace-spark",
    description = "Trains a model, or identifies pictures in bulk, on Apache Spark.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    subcommands = {TrainCommand.class, IdentifyCommand.class})
public final class Main {
  private static final int FILES_A_TASK = 2000;

  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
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

  /** Runs a job on the cluster that {@code spark-submit} was given. */
  static int onCluster(String job, ToIntFunction<JavaSparkContext> work) {
    SparkConf conf = new SparkConf().setIfMissing("spark.app.name", "Facespace " + job);
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      return work.applyAsInt(spark);
    }
  }

  /** Enough tasks for every core, and small enough that a lost one is soon repeated. */
  static int tasks(JavaSparkContext spark, int files) {
    return Math.max(spark.defaultParallelism(), files / FILES_A_TASK);
  }
}
