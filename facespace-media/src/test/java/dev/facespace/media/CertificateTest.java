package dev.facespace.media;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.FacespaceException;
import dev.facespace.image.Size;
import dev.facespace.internal.draw.Canvas;
import dev.facespace.testing.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Streams under TLS. Two certificates are trusted: for 127.0.0.1, and for localhost. */
@Timeout(120)
class CertificateTest {
  private static final String PASSWORD = "for-a-test";

  @TempDir private static Path folder;

  @BeforeAll
  static void makeCertificates() throws Exception {
    StringBuilder trusted = new StringBuilder();
    for (String name : List.of("ip:127.0.0.1", "dns:localhost")) {
      String kind = name.substring(0, name.indexOf(':'));
      String options = "-genkeypair -alias key -keyalg EC -dname CN=%s -ext san=%s -storepass %s";
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.addAll(List.of(options.formatted(kind, name, PASSWORD).split(" ", -1)));
      command.addAll(List.of("-keystore", folder.resolve(kind).toString()));
      Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
      String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
      assertThat(keytool.waitFor()).as(said).isZero();
      trusted
          .append("-----BEGIN CERTIFICATE-----\n")
          .append(
              Base64.getMimeEncoder().encodeToString(keys(kind).getCertificate("key").getEncoded()))
          .append("\n-----END CERTIFICATE-----\n");
    }
    Files.writeString(folder.resolve("trusted.pem"), trusted);
  }

  private static KeyStore keys(String kind) throws Exception {
    return KeyStore.getInstance(folder.resolve(kind).toFile(), PASSWORD.toCharArray());
  }

  private static ServerSocket listen(String kind) throws Exception {
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(keys(kind), PASSWORD.toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    return tls.getServerSocketFactory().createServerSocket(0, 5, InetAddress.getLoopbackAddress());
  }

  private static VideoSource source(String scheme, String rest) {
    return new StreamSource(scheme, rest, Optional.of(folder.resolve("trusted.pem").toString()));
  }

  @ParameterizedTest
  @CsvSource({
    "https, 127.0.0.1, ip, true",
    "https, 127.0.0.1, dns, false",
    "https, ada:p@ss@127.0.0.1, dns, false",
    "https, 127.1, dns, false",
    "https, 2130706433, dns, false",
    "https, localhost, dns, true",
    "https, localhost, ip, false",
    "rtsps, ada:s3cret@127.0.0.1, ip, true",
    "rtsps, 127.0.0.1, dns, false",
    "rtmps, 127.0.0.1, ip, true",
    "rtmps, 127.0.0.1, dns, false"
  })
  void onlyAServerWithACertificateForTheAddressIsSpokenTo(
      String scheme, String host, String certificate, boolean spoken) throws Exception {
    try (ServerSocket server = listen(certificate)) {
      CompletableFuture<Boolean> heard = CompletableFuture.supplyAsync(() -> hears(server));
      VideoSource source = source(scheme, host + ":" + server.getLocalPort() + "/live/door");

      assertThatThrownBy(() -> VideoReader.open(source))
          .isInstanceOf(FacespaceException.class)
          .hasMessageContaining("certificate must be for the host name or IP address");
      assertThat(heard.get()).isEqualTo(spoken);
    }
  }

  /** Takes one connection, and no more. */
  private static boolean hears(ServerSocket server) {
    try (server;
        SSLSocket client = (SSLSocket) server.accept()) {
      return client.getInputStream().read() >= 0;
    } catch (IOException refused) {
      return false;
    }
  }

  @Test
  void aRecordingAtAnIpAddressIsReadWhole() throws Exception {
    Canvas picture = Canvas.blank(new Size(32, 32), Canvas.WHITE);
    byte[] clip =
        Files.readAllBytes(Clips.write(folder.resolve("a.mkv"), 1, t -> picture.toImage()));
    int frames = 0;
    try (Loopback server = new Loopback(listen("ip"), Loopback.file(clip));
        VideoReader reader = VideoReader.open(source("https", server.host() + "/a.mkv"))) {
      while (reader.next()) {
        frames++;
      }
    }
    assertThat(frames).isEqualTo(Clips.RATE);
  }

  @Test
  void anAddressThatLeadsNowhereIsExplained() throws Exception {
    int port;
    try (ServerSocket gone = listen("ip")) {
      port = gone.getLocalPort();
    }
    assertThatThrownBy(() -> VideoReader.open(source("rtsps", "127.0.0.1:" + port)))
        .hasMessageContaining("Connection refused");
    assertThatThrownBy(() -> VideoReader.open(source("rtsps", "127.0.0.1:99999")))
        .hasMessageContaining("no valid IP address and port");
  }
}
