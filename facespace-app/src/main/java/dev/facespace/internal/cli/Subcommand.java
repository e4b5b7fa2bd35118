package dev.facespace.internal.cli;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command has: the console, and an exit status that follows from what failed. */
abstract class Subcommand implements Callable<Integer> {

  @Spec private @Nullable CommandSpec spec;

  private boolean nothingDone;

  /** Does the work. It reports a failed input to the console, and throws if it cannot go on. */
  abstract void run() throws IOException;

  @Override
  public final Integer call() throws IOException {
    run();
    return ExitStatus.of(console().hasFailures(), nothingDone);
  }

  /** For a command whose inputs all failed, and have each been reported. */
  final void markNothingDone() {
    nothingDone = true;
  }

  final Console console() {
    return ((Main) Objects.requireNonNull(spec).root().userObject()).console;
  }
}
