package dev.facespace.internal.cli;

import dev.facespace.internal.output.Messages;
import dev.facespace.internal.platform.Host;
import dev.facespace.recipe.Intake;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;
import java.util.regex.Pattern;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Results on standard output; notes, and on a terminal a progress bar, on standard error. */
final class Console implements Intake.Listener, AutoCloseable {
  /** Work that ends sooner shows no bar. */
  private static final long QUIET_NANOS = 700_000_000;

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\n\t]]");

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean showsProgress;
  private long quietSince = System.nanoTime();
  private @Nullable ProgressBar bar;
  private boolean failures;

  Console(Writer out, Writer err, boolean showsProgress) {
    this.out = new PrintWriter(out);
    this.err = new PrintWriter(err, true);
    this.showsProgress = showsProgress;
  }

  static Console standard() {
    return new Console(
        writer(FileDescriptor.out, Windows.OUT),
        writer(FileDescriptor.err, Windows.ERR),
        isTerminal("facespace.terminal", Windows.ERR));
  }

  /** Java cannot tell whether a stream is a terminal, so the launcher or Windows says. */
  private static boolean isTerminal(String property, int onWindows) {
    return Host.isWindows() ? Windows.isConsole(onWindows) : Boolean.getBoolean(property);
  }

  private static Writer writer(FileDescriptor stream, int onWindows) {
    return new BufferedWriter(
        Host.isWindows() && Windows.isConsole(onWindows)
            ? Windows.console(onWindows)
            : new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8));
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  /** Prints a line of results for people to read. */
  void print(String line) {
    beforeOutput();
    out.println(harmless(line));
    out.flush();
  }

  /** Makes way for results, which share the terminal with the bar unless they are redirected. */
  synchronized void beforeOutput() {
    if (showsProgress && isTerminal("facespace.terminal.out", Windows.OUT)) {
      hideBar();
      quietSince = System.nanoTime();
    }
  }

  /** Prints a note. */
  synchronized void note(String line) {
    hideBar();
    out.flush();
    err.println(harmless(line));
  }

  /** Asks a question if somebody is at a terminal to answer it, and otherwise takes a yes. */
  boolean confirms(String question) {
    if (!showsProgress || !isTerminal("facespace.terminal.in", Windows.IN)) {
      return true;
    }
    err.print(harmless(question) + " [y/N] ");
    err.flush();
    Scanner answers = new Scanner(System.in, StandardCharsets.UTF_8);
    return answers.hasNextLine() && answers.nextLine().strip().matches("(?i)y(es)?");
  }

  /** Records that an input failed, which has been reported among the results. */
  void markFailure() {
    failures = true;
  }

  boolean hasFailures() {
    return failures;
  }

  @Override
  public void note(Intake.Note note) {
    failures |= note.kind() == Intake.Kind.FAILED;
    note(Messages.of(note));
  }

  /** A file's name must not be able to send commands to the terminal. */
  private static String harmless(String line) {
    return CONTROL.matcher(line).replaceAll("?");
  }

  @Override
  public synchronized void report(String stage, long done, long total) {
    if (!showsProgress || System.nanoTime() - quietSince < QUIET_NANOS) {
      return;
    }
    ProgressBar current = bar;
    if (current == null || !current.getTaskName().equals(stage)) {
      hideBar();
      current =
          new ProgressBarBuilder()
              .setTaskName(stage)
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, 100))
              .continuousUpdate()
              .clearDisplayOnFinish()
              .build();
      bar = current;
    }
    current.stepTo(done);
  }

  private void hideBar() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }

  @Override
  public synchronized void close() {
    hideBar();
    out.flush();
    err.flush();
  }
}
