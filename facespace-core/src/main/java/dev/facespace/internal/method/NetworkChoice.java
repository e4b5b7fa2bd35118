package dev.facespace.internal.method;

import dev.facespace.internal.network.Installed;
import dev.facespace.network.PublishedNetwork;
import java.util.Arrays;
import java.util.Optional;

/** Which network a recipe uses, where the user has not said. */
public final class NetworkChoice {
  /** The embedding of a recipe that found no network, and works as {@code local} meanwhile. */
  private static final String NONE = "none";

  private NetworkChoice() {}

  /** With dlib's ResNet, which is downloaded if need be, or else with no network. */
  public static Settings chosen(Settings settings) {
    return settings.with(
        Option.EMBEDDING,
        Installed.isAvailable(PublishedNetwork.RESNET) ? PublishedNetwork.RESNET : NONE);
  }

  public static boolean foundNone(Settings settings) {
    return settings.is(Option.EMBEDDING, NONE);
  }

  /** The network that has to be installed, unless the settings hold their own or need none. */
  public static Optional<PublishedNetwork> published(Settings settings) {
    return Arrays.stream(PublishedNetwork.values())
        .filter(network -> settings.is(Option.EMBEDDING, network))
        .findFirst();
  }
}
