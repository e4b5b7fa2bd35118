package dev.facespace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Runs one benchmark, named as its class is without the suffix: {@code Fit}, for example. */
public final class Main {
  private Main() {}

  /** Takes the project's root, the data folder, the peers' Python and the benchmark's name. */
  public static void main(String[] args) throws Exception {
    Benchmark benchmark =
        Class.forName(Main.class.getPackageName() + "." + args[3] + "Benchmark")
            .asSubclass(Benchmark.class)
            .getDeclaredConstructor()
            .newInstance();
    Path scratch = Files.createTempDirectory("facespace-bench");
    try {
      benchmark.run(new Bench(Path.of(args[0]), Path.of(args[1]), scratch, Path.of(args[2])));
    } finally {
      delete(scratch);
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
