package dev.facespace.app.cli;

import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A step of the build: gathers the networks that this machine has, for the archives to carry. */
public final class CarriedNetworks {
  private CarriedNetworks() {}

  /** Takes the folder to fill, which is emptied first. */
  public static void main(String[] args) throws IOException {
    try (Stream<Path> earlier = Files.list(Files.createDirectories(Path.of(args[0])))) {
      for (Path file : earlier.toList()) {
        Files.delete(file);
      }
    }
    Networks carried = Networks.of(Map.of("FACESPACE_NETWORKS", args[0]));
    for (PublishedNetwork network : PublishedNetwork.values()) {
      Networks.standard().file(network).ifPresent(carried::add);
    }
  }
}
