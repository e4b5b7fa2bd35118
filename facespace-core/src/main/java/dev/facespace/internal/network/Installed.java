package dev.facespace.internal.network;

import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.internal.Hint;
import dev.facespace.network.Networks;
import dev.facespace.network.PixelScaling;
import dev.facespace.network.PublishedNetwork;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The {@link PublishedNetwork}s of this process. Each is downloaded and opened on first use, and
 * then shared. Thread-safe.
 */
public final class Installed {
  /** A machine that cannot download should not keep its user waiting, and less so a second time. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private static final String REMEDY = "Allow the download, or add a copy from a folder.";

  private static final Networks FOLDER = Networks.standard();
  private static final Map<PublishedNetwork, Network> OPEN = new ConcurrentHashMap<>();

  /** The networks that are at hand, as ONNX. */
  private static final Map<PublishedNetwork, byte[]> LOADED = new EnumMap<>(PublishedNetwork.class);

  /** Why each download failed. None is tried twice, but the folder is looked at again. */
  private static final Map<PublishedNetwork, String> FAILED = new EnumMap<>(PublishedNetwork.class);

  private static Progress progress = Progress.NONE;
  private static Consumer<String> notes =
      note -> System.getLogger("dev.facespace").log(System.Logger.Level.WARNING, note);

  private Installed() {}

  /** Says who hears of downloads, on any thread, and who hears once that a network is missing. */
  public static synchronized void reportTo(Progress downloads, Consumer<String> missing) {
    progress = downloads;
    notes = missing;
  }

  /** Whether a network can be had. If not, the user is told that something else stands in. */
  public static synchronized boolean isAvailable(PublishedNetwork network) {
    boolean available = onnx(network).isPresent();
    if (!available) {
      notes.accept(missing(network));
      notes = again -> {};
    }
    return available;
  }

  private static String missing(PublishedNetwork network) {
    List<String> titles =
        PublishedNetwork.DEFAULTS.stream()
            .filter(one -> one == network || !(LOADED.containsKey(one) || FOLDER.seemsToHold(one)))
            .map(PublishedNetwork::title)
            .toList();
    return "%s %s missing (%s), so less accurate built-in methods stand in. %s"
        .formatted(
            String.join(" and ", titles),
            titles.size() > 1 ? "are" : "is",
            FAILED.get(network),
            REMEDY);
  }

  /** The network as ONNX Runtime takes it, if it can be had. The caller must not change it. */
  public static synchronized Optional<byte[]> onnx(PublishedNetwork network) {
    if (!LOADED.containsKey(network)) {
      FOLDER.onnx(network).or(() -> download(network)).ifPresent(onnx -> LOADED.put(network, onnx));
    }
    return Optional.ofNullable(LOADED.get(network));
  }

  private static Optional<byte[]> download(PublishedNetwork network) {
    if (FAILED.containsKey(network)) {
      return Optional.empty();
    }
    try {
      FOLDER.download(network, FAILED.isEmpty() ? PATIENCE : PATIENCE.dividedBy(2), progress);
      return FOLDER.onnx(network);
    } catch (IOException | FacespaceException e) {
      FAILED.put(
          network,
          (FOLDER.seemsToHold(network) ? "the copy in " + FOLDER.folder() + " is damaged; " : "")
              + e.getMessage());
      return Optional.empty();
    }
  }

  /** Makes this process download nothing by itself, and keep quiet about what is missing. */
  public static synchronized void leaveDownloadsToCaller() {
    notes = missing -> {};
    for (PublishedNetwork network : PublishedNetwork.values()) {
      FAILED.putIfAbsent(network, "it has not been downloaded");
    }
  }

  /** Makes this process use another one's networks, and download none. */
  public static synchronized void borrow(Map<PublishedNetwork, byte[]> networks) {
    networks.forEach(LOADED::putIfAbsent);
    for (PublishedNetwork network : PublishedNetwork.values()) {
      FAILED.putIfAbsent(network, "the driver did not send it");
    }
  }

  /**
   * The network as ONNX Runtime takes it.
   *
   * @param user what needs it, as the subject of a sentence
   * @throws FacespaceException if it cannot be had
   */
  public static synchronized byte[] require(PublishedNetwork network, String user) {
    return onnx(network)
        .orElseThrow(
            () ->
                new FacespaceException(
                    "%s needs %s, which is missing (%s). %s"
                        .formatted(user, network.title(), FAILED.get(network), REMEDY),
                    network == PublishedNetwork.SFACE ? Hint.GET_SFACE : Hint.GET_NETWORKS));
  }

  /** The network, ready to run. */
  public static Network open(PublishedNetwork network) {
    return OPEN.computeIfAbsent(
        network,
        unused ->
            new Network(
                require(network, "This job"), network.title(), pixels(network), size -> size));
  }

  private static PixelScaling pixels(PublishedNetwork network) {
    return switch (network) {
      case YUNET -> PixelScaling.parse("bgr:0:1");
      case RESNET -> Bundled.lessMeanFace(256);
      case SFACE -> PixelScaling.of(0, 1);
    };
  }
}
