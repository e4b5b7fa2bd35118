package dev.facespace.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** Finds the evaluation data, which is not part of the project. */
public final class TestData {
  private TestData() {}

  /** A file or folder of the data, such as {@code orl/s1/1.pgm}. Skips the test without it. */
  public static Path path(String relative) {
    String root = System.getenv("FACESPACE_DATA");
    assumeTrue(root != null && !root.isEmpty(), "Set FACESPACE_DATA to run this test.");
    return Path.of(root).resolve(relative);
  }
}
