package dev.facespace.internal.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command with results, and an exit status that follows from what failed. */
@SuppressWarnings("NullAway.Init") // The fields are set before it runs.
abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), csv or json.")
  private Output.Notation format = Output.Notation.TEXT;

  Console console;
  Output output;

  /** Set by a command whose inputs all failed, and have each been reported. */
  boolean nothingDone;

  /** Does the work. It reports a failed input to the console, and throws if it cannot go on. */
  abstract void run();

  @Override
  public final Integer call() {
    console = ((Main) spec.root().userObject()).console;
    output = new Output(console, format);
    run();
    return ExitStatus.of(console.hasFailures(), nothingDone);
  }
}
