package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * What a benchmark works with: the data, a scratch folder, the peers, a clock and the table.
 *
 * @param project the project's root folder
 * @param data the evaluation data
 * @param scratch an empty folder that is deleted afterwards
 * @param python the interpreter that has the peers installed
 */
record Bench(Path project, Path data, Path scratch, Path python) {
  /** Work to be timed. */
  interface Work {
    void run() throws Exception;
  }

  /** The median time of several runs, in seconds. */
  static double seconds(int runs, Work work) throws Exception {
    double[] times = new double[runs];
    for (int i = 0; i < runs; i++) {
      long start = System.nanoTime();
      work.run();
      times[i] = (System.nanoTime() - start) / 1e9;
    }
    return median(times);
  }

  static double median(double[] times) {
    Arrays.sort(times);
    return times[times.length / 2];
  }

  /** A Linux process's resident memory now ({@code VmRSS}) or at its peak ({@code VmHWM}). */
  static double megabytes(ProcessHandle process, String field) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
      if (line.startsWith(field + ":")) {
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
      }
    }
    throw new IOException("Process " + process.pid() + " has ended.");
  }

  /** Runs a script from {@code peers/}, which prints its measurements as one JSON object. */
  JsonNode peer(String script, Object... arguments) throws IOException, InterruptedException {
    Path file = project.resolve("facespace-bench/peers").resolve(script);
    return new ObjectMapper().readTree(output(command(List.of(python, file), arguments)));
  }

  /** The command line as a user starts it. */
  ProcessBuilder facespace(Object... arguments) {
    return command(List.of(project.resolve("facespace")), arguments);
  }

  /** Runs a command to its end and returns its standard output. A failure stops the benchmark. */
  static String output(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command.command() + " ended with status " + process.exitValue());
    }
    return text;
  }

  private static ProcessBuilder command(List<Path> program, Object... arguments) {
    List<Object> words = new ArrayList<>(program);
    words.addAll(List.of(arguments));
    return new ProcessBuilder(words.stream().map(Object::toString).toList())
        .redirectError(Redirect.INHERIT);
  }

  /** Prints a row: the seconds that each side took for the same job, and the ratio. */
  static void compare(String job, double seconds, String peer, double peerSeconds) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.3g s | %s | %.3g s | %.1f× |%n",
        job,
        seconds,
        peer,
        peerSeconds,
        peerSeconds / seconds);
  }

  /** Prints a row for two whole processes. They take turns, so that both meet the same machine. */
  static void race(String job, int runs, Work own, String peer, Work peers) throws Exception {
    double[] ours = new double[runs];
    double[] theirs = new double[runs];
    for (int i = 0; i < runs; i++) {
      ours[i] = seconds(1, own);
      theirs[i] = seconds(1, peers);
    }
    compare(job, median(ours), peer, median(theirs));
  }

  /** Prints a row for a measurement that has no peer. */
  static void report(String job, double value, String unit) {
    System.out.printf(
        Locale.ROOT,
        value < 100 ? "| %s | %.3g %s | | | |%n" : "| %s | %.0f %s | | | |%n",
        job,
        value,
        unit);
  }
}
