package dev.facespace.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import java.nio.file.Path;

/** Finds the evaluation data and the networks, which are not part of the project. */
public final class TestData {
  private TestData() {}

  /** A file or folder of the data, such as {@code orl/s1/1.pgm}. Skips the test without it. */
  public static Path path(String relative) {
    String root = System.getenv("FACESPACE_DATA");
    assumeTrue(root != null && !root.isEmpty(), "Set FACESPACE_DATA to run this test.");
    networks();
    return Path.of(root).resolve(relative);
  }

  /** The folder that {@code .ci/networks} fills. Skips the test without it. */
  public static Path networks() {
    Networks networks = Networks.standard();
    assumeTrue(
        PublishedNetwork.DEFAULTS.stream().allMatch(networks::seemsToHold),
        "Run .ci/networks to run this test.");
    return networks.folder();
  }
}
