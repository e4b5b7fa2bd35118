package dev.facespace.internal.web;

import dev.facespace.internal.Require;
import dev.facespace.recipe.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Where a {@link WebServer} listens, whom it answers and what it shows.
 *
 * @param host the address to listen on
 * @param port 0 for any free one
 * @param otherNames further host names that it may be reached by, such as a proxy's
 * @param token what every request for data must bring; if empty, one is drawn at random
 * @param query how to answer a request that does not say
 * @param album the folder of the Album page
 */
public record Hosting(
    String host,
    int port,
    List<String> otherNames,
    Optional<String> token,
    Query query,
    Optional<Path> album) {
  public Hosting {
    Require.within("port", port, 0, 65_535);
    if (host.isBlank()) {
      throw new IllegalArgumentException("The host is empty. Give an address, such as 127.0.0.1.");
    }
    if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
      throw new IllegalArgumentException(
          "The token may hold only ASCII letters, digits and punctuation, with no spaces.");
    }
    otherNames = List.copyOf(otherNames);
  }
}
