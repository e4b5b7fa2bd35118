package dev.facespace.network;

import static dev.facespace.network.PublishedNetwork.RESNET;
import static dev.facespace.network.PublishedNetwork.YUNET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.facespace.FacespaceException;
import dev.facespace.Progress;
import dev.facespace.internal.Parallel;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Downloads come from a server of the test's own, on loopback. */
class NetworksTest {
  private static final String YUNET_FILE = "face_detection_yunet_2023mar.onnx";
  private static final String RESNET_FILE = "dlib_face_recognition_resnet_model_v1.dat";

  @TempDir Path root;
  private Path folder;
  private HttpServer server;
  private String site;
  private byte[] yunet;
  private final List<String> asked = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
    site = "http://127.0.0.1:" + server.getAddress().getPort();
    folder = root.resolve("networks");
    yunet = Files.readAllBytes(TestData.networks().resolve(YUNET_FILE));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private Networks with(String variable, String value) {
    return Networks.of(
        Map.of(
            "FACESPACE_NETWORKS",
            folder.toString(),
            "FACESPACE_MIRROR",
            site + "/",
            variable,
            value));
  }

  private Networks mirrored() {
    return with("FACESPACE_OFFLINE", "0");
  }

  private void serve(String path, byte[] body, int declared) {
    server.createContext(
        path,
        exchange -> {
          asked.add(exchange.getRequestURI().getPath());
          exchange.sendResponseHeaders(200, declared);
          try (HttpExchange closing = exchange) {
            closing.getResponseBody().write(body);
          }
        });
  }

  @Test
  void followsTheHubsRedirectAndReportsProgressAndAsksOnlyOnce() throws IOException {
    server.createContext(
        "/opencv/face_detection_yunet/resolve/main/" + YUNET_FILE,
        exchange -> {
          exchange.getResponseHeaders().add("Location", site + "/stored");
          exchange.sendResponseHeaders(302, -1);
          exchange.close();
        });
    serve("/stored", yunet, yunet.length);
    Networks networks =
        Networks.of(Map.of("FACESPACE_NETWORKS", folder.toString(), "HF_ENDPOINT", site));
    List<Long> left = new ArrayList<>();

    networks.get(YUNET, (stage, done, total) -> left.add(total - done));
    networks.get(YUNET, Progress.NONE);

    assertThat(networks.file(YUNET).orElseThrow()).hasBinaryContent(yunet);
    assertThat(left).hasSizeGreaterThan(1).endsWith(0L);
    assertThat(asked).containsExactly("/stored");
  }

  @Test
  void unpacksAndConvertsTheResNetAsItsMakersPackIt() throws IOException {
    byte[] packed =
        Files.readAllBytes(TestData.networks().resolve("packed/" + RESNET_FILE + ".bz2"));
    serve("/" + RESNET_FILE + ".bz2", packed, packed.length);

    mirrored().get(RESNET, Progress.NONE);

    assertThat(mirrored().onnx(RESNET).orElseThrow())
        .isEqualTo(Networks.standard().onnx(RESNET).orElseThrow());
  }

  @ParameterizedTest
  @CsvSource({"cut,broke off", "altered,wrong checksum", "absent,status 404"})
  void aBrokenDownloadLeavesNothing(String fault, String cause) {
    yunet[1000] ^= 1;
    if (!fault.equals("absent")) {
      byte[] body = fault.equals("cut") ? Arrays.copyOf(yunet, 100_000) : yunet;
      serve("/", body, body.length);
    }

    assertThatThrownBy(() -> mirrored().get(YUNET, Progress.NONE))
        .isInstanceOf(FacespaceException.class)
        .hasMessageContainingAll("YuNet", cause, "from a folder");
    assertThat(folder).doesNotExist();
  }

  @Test
  void aServerThatNeverAnswersIsGivenUp() {
    server.createContext("/", exchange -> {});

    assertThatThrownBy(() -> mirrored().download(YUNET, Duration.ofMillis(200), Progress.NONE))
        .hasMessageContaining("did not answer");
  }

  @ParameterizedTest
  @ValueSource(strings = {"FACESPACE_OFFLINE", "HF_HUB_OFFLINE"})
  void offlineAsksNobody(String variable) {
    serve("/", yunet, yunet.length);

    assertThatThrownBy(() -> with(variable, "1").get(YUNET, Progress.NONE))
        .hasMessageContaining(variable + " forbids");
    assertThat(asked).isEmpty();
  }

  @Test
  void severalMayDownloadAtOnce() {
    serve("/", yunet, yunet.length);

    Parallel.forEach(8, unused -> mirrored().get(YUNET, Progress.NONE));

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(YUNET_FILE, "yunet-1.converted");
    assertThat(folder.resolve(YUNET_FILE)).hasBinaryContent(yunet);
  }

  @Test
  void addKnowsFilesByTheirChecksumAlone() throws IOException {
    Path deep = Files.createDirectories(root.resolve("usb/.hidden/models"));
    Files.write(deep.resolve("anything.bin"), yunet);
    Files.write(root.resolve("usb").resolve(YUNET_FILE), new byte[yunet.length]);
    Files.createSymbolicLink(deep.resolve("loop"), root.resolve("usb"));

    assertThat(mirrored().add(root.resolve("usb")))
        .isEqualTo(Map.of(YUNET, deep.resolve("anything.bin")));
    assertThat(folder.resolve(YUNET_FILE)).hasBinaryContent(yunet);
  }

  @Test
  void aDamagedConversionIsMadeAgainAndADamagedNetworkIsNotUsed() throws IOException {
    mirrored().add(TestData.networks().resolve(YUNET_FILE));
    byte[] sound = mirrored().onnx(YUNET).orElseThrow();

    Files.write(folder.resolve("yunet-1.converted"), new byte[5000]);
    assertThat(mirrored().onnx(YUNET).orElseThrow()).isEqualTo(sound);

    Files.write(folder.resolve("yunet-1.converted"), new byte[0]);
    Files.write(folder.resolve(YUNET_FILE), Arrays.copyOf(yunet, 5000));
    assertThat(mirrored().onnx(YUNET)).isEmpty();
    assertThat(mirrored().file(YUNET)).isEmpty();
  }
}
