package dev.facespace.app.video;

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
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams under TLS. Two certificates are trusted: for 127.0.0.1, and for localhost. */
@Timeout(120)
class CertificateTest {
  private static final String PASSWORD = "for-a-test";

  @TempDir private static Path folder;

  /** A second of video, as a transport stream. */
  private static byte[] clip = {};

  @BeforeAll
  static void makeClip() throws Exception {
    Canvas picture = Canvas.blank(new Size(32, 32), Canvas.WHITE);
    Path file = Clips.write(folder.resolve("a.mkv"), 1, t -> picture.toImage());
    clip = Files.readAllBytes(Clips.convert(file, "-i IN -c copy", folder.resolve("a.ts")));
  }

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

  private static int frames(VideoSource source) {
    int frames = 0;
    try (VideoReader reader = VideoReader.open(source)) {
      while (reader.next()) {
        frames++;
      }
    }
    return frames;
  }

  private static Loopback.Reply redirect(String target) {
    return (connection, out) ->
        Loopback.send(out, "HTTP/1.0 302 Found\r\nLocation: " + target + "\r\n\r\n");
  }

  private static Loopback.Reply playlist(String segment) {
    String list = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + segment + "\n#EXT-X-ENDLIST\n";
    return Loopback.file(list.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({
    "redirect, 127.0.0.1, ip, true",
    "redirect, 127.0.0.1, dns, false",
    "redirect, localhost, dns, true",
    "redirect, localhost, ip, false",
    "playlist, 127.0.0.1, ip, true",
    "playlist, 127.0.0.1, dns, false",
    "playlist, localhost, dns, true",
    "playlist, localhost, ip, false",
    "both, 127.0.0.1, ip, true",
    "both, 127.0.0.1, dns, false"
  })
  void soIsEveryServerThatItLeadsTo(String way, String host, String certificate, boolean spoken)
      throws Exception {
    AtomicBoolean heard = new AtomicBoolean();
    Loopback.Reply segment =
        (connection, out) -> {
          Loopback.file(clip).write(connection, out);
          out.flush();
          heard.set(true);
        };
    try (Loopback last = new Loopback(listen(certificate), segment)) {
      String target = "https://" + last.host().replace("127.0.0.1", host) + "/a.ts";
      try (Loopback middle = new Loopback(listen("ip"), redirect(target));
          Loopback first =
              new Loopback(
                  listen("ip"),
                  switch (way) {
                    case "redirect" -> redirect(target);
                    case "playlist" -> playlist(target);
                    default -> playlist("https://" + middle.host() + "/a.ts");
                  })) {
        VideoSource source = source("https", first.host() + "/list.m3u8");

        if (spoken) {
          assertThat(frames(source)).isEqualTo(Clips.RATE);
        } else {
          assertThatThrownBy(() -> frames(source)).hasMessageContaining("certificate must be for");
          assertThat(last.connections()).isPositive();
          assertThat(heard).isFalse();
        }
      }
    }
  }

  @Test
  void aPlaylistAtAnIpAddressFindsTheSegmentsBesideIt() throws Exception {
    Loopback.Reply site =
        (connection, out) ->
            (connection == 1 ? playlist("a.ts") : Loopback.file(clip)).write(connection, out);
    try (Loopback server = new Loopback(listen("ip"), site)) {
      assertThat(frames(source("https", server.host() + "/list.m3u8"))).isEqualTo(Clips.RATE);
    }
  }

  @Test
  void aRedirectMayBeginEncryptionButNotEndIt() throws Exception {
    try (Loopback plain = new Loopback(Loopback.file(clip));
        Loopback secure = new Loopback(listen("ip"), Loopback.file(clip));
        Loopback up = new Loopback(redirect("https://" + secure.host() + "/a.ts"));
        Loopback down = new Loopback(listen("ip"), redirect("http://" + plain.host() + "/a.ts"))) {
      assertThat(frames(source("http", up.host()))).isEqualTo(Clips.RATE);
      assertThatThrownBy(() -> frames(source("https", down.host())))
          .hasMessageContaining("without encryption");
      assertThat(plain.connections()).isZero();
    }
  }

  @Test
  void anEncryptedSegmentIsRead() throws Exception {
    byte[] key = new byte[16];
    Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
    // A playlist's first segment has zero for its initialisation vector.
    cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(key));
    List<Loopback.Reply> replies =
        List.of(
            playlist("#EXT-X-KEY:METHOD=AES-128,URI=\"key\"\na.ts"),
            Loopback.file(key),
            Loopback.file(cipher.doFinal(clip)));
    try (Loopback server =
        new Loopback(listen("ip"), (n, out) -> replies.get(n - 1).write(n, out))) {
      assertThat(frames(source("https", server.host() + "/list.m3u8"))).isEqualTo(Clips.RATE);
    }
  }

  /** FFmpeg makes RTSP's connections by itself, and the list of protocols bars its redirects. */
  @ParameterizedTest
  @ValueSource(strings = {"rtsps", "rtsp", "tls", "tcp"})
  void aSecureCameraCannotRedirect(String scheme) throws Exception {
    try (Loopback other = new Loopback(Loopback.file(clip))) {
      String reply =
          "RTSP/1.0 302 Found\r\nCSeq: 1\r\nLocation: %s://%s/live\r\n\r\n"
              .formatted(scheme, other.host());
      try (Loopback camera = new Loopback(listen("ip"), (n, out) -> Loopback.send(out, reply))) {
        assertThatThrownBy(() -> frames(source("rtsps", camera.host())))
            .hasMessageContaining("cannot be opened: Invalid");
        assertThat(other.connections()).isZero();
      }
    }
  }

  @Test
  void anEndlessRedirectIsGivenUp() throws Exception {
    try (Loopback server = new Loopback(redirect("/again"))) {
      assertThatThrownBy(() -> frames(source("http", server.host())))
          .hasMessageContaining("cannot be opened");
    }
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
