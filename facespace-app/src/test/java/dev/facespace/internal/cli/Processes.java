package dev.facespace.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Commands that start another JVM on the tests' class path. */
final class Processes {
  private Processes() {}

  static List<String> java(Class<?> main, String... options) {
    return Stream.of(
            Stream.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
            Stream.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"),
            Stream.of(options),
            Stream.of("-cp", System.getProperty("java.class.path"), main.getName()))
        .flatMap(words -> words)
        .toList();
  }
}
