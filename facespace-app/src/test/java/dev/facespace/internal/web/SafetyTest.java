package dev.facespace.internal.web;

import static dev.facespace.internal.web.Client.send;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.facespace.internal.web.Client.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SafetyTest {
  @TempDir static Path folder;
  private static Served served;
  private static Client client;

  @BeforeAll
  static void start() {
    served = Served.forDrawings(folder).withHeads("Ada", "Grace");
    client = served.client;
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  @Test
  void everyRequestForDataNeedsTheToken() throws Exception {
    Set<String> open = Set.of("/", "/assets/<file>", "/api/health", "/api/openapi.json");
    for (Route route : served.server.routes()) {
      HttpRequest.Builder request =
          client
              .anonymous(route.path().replace("<file>", "app.js").replaceAll("\\{\\w+}", "1"))
              .method(route.method(), BodyPublishers.noBody());
      if (open.contains(route.path())) {
        assertThat(send(request).status()).as(route.path()).isEqualTo(200);
      } else {
        send(request).isProblem(401, "token");
        Reply wrong = send(request.header("Authorization", "Bearer " + client.token() + "x"));
        wrong.isProblem(401, "token");
        assertThat(wrong.header("WWW-Authenticate")).startsWith("Bearer");
      }
    }
    send(client.anonymous("/api/people?token=" + client.token())).isProblem(401, "token");
  }

  @Test
  void thePrintedAddressGivesACookieThatStandsForTheToken() throws Exception {
    assertThat(client.address().getHost()).isEqualTo("127.0.0.1");
    Reply entry = send(HttpRequest.newBuilder(client.address()));
    assertThat(entry.header("Location")).isEqualTo("/");
    String cookie = entry.header("Set-Cookie");
    assertThat(cookie).contains("HttpOnly", "SameSite=Strict").doesNotContain(client.token());

    String pair = cookie.substring(0, cookie.indexOf(';'));
    assertThat(send(client.anonymous("/api/people").header("Cookie", pair)).status())
        .isEqualTo(200);
    send(client.anonymous("/api/people").header("Cookie", pair + "0")).isProblem(401, "token");
    Reply wrong = send(client.anonymous("/?token=wrong"));
    assertThat(wrong.status()).isEqualTo(401);
    assertThat(wrong.header("Set-Cookie")).isEmpty();
  }

  @Test
  void otherSitesAreRefusedEvenWithTheToken() throws Exception {
    for (String origin : List.of("https://other.test", "http://127.0.0.1:1", "null")) {
      Reply reply =
          send(
              client
                  .request("forget?name=Ada")
                  .header("Origin", origin)
                  .POST(BodyPublishers.noBody()));
      reply.isProblem(403, "other sites");
      assertThat(reply.header("Access-Control-Allow-Origin")).isEmpty();
    }
    send(client.request("faces/1").header("Sec-Fetch-Site", "same-site")).isProblem(403, "sites");
    String own = "http://" + client.address().getAuthority();
    assertThat(send(client.request("people").header("Origin", own)).text()).contains("Ada");
    assertThat(send(client.anonymous("/")).header("Content-Security-Policy"))
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:1, 200", "[::1]:1, 200", "faces.TEST, 200",
    "other.test, 403", "127.0.0.1.other.test, 403", "localhost.other.test:1, 403"
  })
  void onlyItsOwnNamesAreAnswered(String host, int status) throws IOException {
    try (Socket socket = begin("GET /api/people", host, "")) {
      assertThat(statusOf(socket)).isEqualTo(status);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "identify, image/jpeg, 64000001",
    "identify, " + Client.FORM + ", 70000000",
    "videos, video/mp4, 3000000000",
    "rename, application/json, 8000001"
  })
  void anUploadOverTheLimitIsRefusedUnread(String path, String type, long length)
      throws IOException {
    try (Socket socket = beginUpload(path, type, length)) {
      assertThat(statusOf(socket)).isEqualTo(413);
    }
  }

  @ParameterizedTest
  @CsvSource({"identify, 70000000, 413", "nothing, 20000000, 404"})
  void aClientThatSendsEverythingFirstStillHearsTheRefusal(String path, int length, int status)
      throws IOException {
    try (Socket socket =
        begin("POST /api/" + path, "localhost", "Content-Length: " + length + "\r\n")) {
      socket.getOutputStream().write(new byte[length]);
      assertThat(statusOf(socket)).isEqualTo(status);
    }
  }

  @Test
  void anUploadOfUnstatedLengthStopsAtTheLimit() throws Exception {
    byte[] large = new byte[(int) Limits.PICTURE_BYTES + 1];
    send(chunked(large)).isProblem(413, "64 MB");
    send(chunked(Client.form("a.png", large, "top", "1")).header("Content-Type", Client.FORM))
        .isProblem(413, "64 MB");
    assertThat(send(chunked(Served.head(0, 0))).text()).contains("Ada");
  }

  private static HttpRequest.Builder chunked(byte[] body) {
    return client
        .request("identify")
        .POST(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));
  }

  @Test
  void tooManyPixelsAreRefusedByTheHeader() throws Exception {
    byte[] png = Served.head(0, 0);
    ByteBuffer.wrap(png).putInt(16, 20_000).putInt(20, 20_000);
    client.post("identify", png).isProblem(413, "20000x20000");
  }

  @ParameterizedTest
  @CsvSource({"identify, 64", "videos, 4"})
  void aFullQueueIsRefusedAndThenRecovers(String path, int places) throws Exception {
    List<Socket> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < places; i++) {
        stalled.add(beginUpload(path, "image/png", 1000));
        assertThat(statusOf(stalled.get(i))).isEqualTo(100);
      }
      Reply refusal = client.post(path, Served.head(0, 0));
      refusal.isProblem(429, "Try again");
      assertThat(refusal.header("Retry-After")).isEqualTo("1");
      assertThat(client.names()).contains("Ada");
    } finally {
      for (Socket socket : stalled) {
        socket.shutdownOutput();
        socket.getInputStream().readAllBytes();
        socket.close();
      }
    }
    assertThat(client.post(path, Served.head(0, 0)).status()).isBetween(200, 202);
  }

  @ParameterizedTest
  @ValueSource(strings = {"image/png", Client.FORM})
  void anUploadThatTricklesTimesOut(String type, @TempDir Path own) throws Exception {
    try (Served impatient = Served.forDrawings(own)) {
      impatient.restart(client.token(), Duration.ofMillis(100));
      int port = impatient.client.address().getPort();
      String headers = "Content-Type: " + type + "\r\nContent-Length: 60000000\r\n";
      try (Socket socket = begin(port, "POST /api/identify", "localhost", headers)) {
        socket.getOutputStream().write(Client.form("a.png", new byte[0], "top", "1"), 0, 130);
        for (int sent = 0; sent < 200 && socket.getInputStream().available() == 0; sent++) {
          Thread.sleep(50);
          socket.getOutputStream().write('x');
        }
        assertThat(socket.getInputStream().available()).isPositive();
        assertThat(statusOf(socket)).isEqualTo(408);
      }
    }
  }

  @Test
  void textThatIsNotUtf8IsRefused() throws Exception {
    byte[] picture = Served.head(3, 0);
    client.post("enroll?name=Jos%E9", picture).isProblem(400, "UTF-8");
    client.post("enroll?name=Jose&file=%C3", picture).isProblem(400, "UTF-8");
    client
        .post("rename?name=Ada", "{\"to\":\"Jos\\ud800\"}".getBytes(UTF_8))
        .isProblem(400, "UTF-8");
    byte[] form = Client.form("a.png", picture, "name", "Jos~");
    form[new String(form, ISO_8859_1).indexOf('~')] = (byte) 0xE9;
    client.post("enroll", Client.FORM, form).isProblem(400, "UTF-8");
    assertThat(client.names()).containsExactly("Ada", "Grace");
  }

  @Test
  void aPlaylistUploadedAsAVideoFetchesAndReadsNothing() throws Exception {
    AtomicInteger fetches = new AtomicInteger();
    HttpServer other =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    other.createContext(
        "/",
        exchange -> {
          fetches.incrementAndGet();
          exchange.close();
        });
    other.start();
    try {
      Path clip = Photos.clip(Served.HEADS.picture(0, 0), folder.resolve("clip.mp4"));
      assertThat(watch("clip.mp4", Files.readAllBytes(clip)).get("state").asText())
          .isEqualTo("done");
      for (String target :
          List.of("http://127.0.0.1:" + other.getAddress().getPort() + "/a.ts", clip.toString())) {
        Map<String, String> playlists =
            Map.of(
                "a.m3u8",
                "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n" + target + "\n#EXT-X-ENDLIST\n",
                "a.ffconcat",
                "ffconcat version 1.0\nfile '" + target + "'\n",
                target,
                "text");
        for (Map.Entry<String, String> playlist : playlists.entrySet()) {
          JsonNode job = watch(playlist.getKey(), playlist.getValue().getBytes(UTF_8));
          assertThat(job.get("state").asText()).isEqualTo("failed");
          assertThat(job.get("message").asText())
              .startsWith(playlist.getKey())
              .contains("Give an MP4");
        }
      }
    } finally {
      other.stop(0);
    }
    assertThat(fetches).hasValue(0);
  }

  private static JsonNode watch(String name, byte[] file) throws Exception {
    return client.finish(client.post("videos?file=" + Client.encode(name), file));
  }

  @Test
  void noRequestReadsAPathOfItsChoosing() throws Exception {
    Path picture = Files.write(folder.resolve("private.png"), Served.head(0, 0));
    client
        .post("identify?file=" + Client.encode(picture.toString()), new byte[0])
        .isProblem(400, "empty");
    client.post("identify", Map.of("file", picture.toString())).isProblem(415, "not a picture");
    for (String path : List.of(picture.toString(), "../private.png", "")) {
      client
          .post("names", Map.of("files", List.of(Map.of("path", path))))
          .isProblem(400, "within a folder");
    }
    for (String file :
        List.of(
            "Guard.class",
            "..%2FJson.class",
            "%2E%2E",
            "missing.js",
            "base/..%2F..%2Freport%2Freport.css")) {
      assertThat(send(client.anonymous("/assets/" + file)).status()).as(file).isIn(400, 404);
    }
  }

  @Test
  void whatJettyRefusesIsAProblemToo() throws Exception {
    client.get("faces?name=" + "a".repeat(20_000)).isProblem(414, "too long");
  }

  /** The server answers 100 once it starts to read the body, which is never sent. */
  private static Socket beginUpload(String path, String type, long length) throws IOException {
    String headers =
        "Expect: 100-continue\r\nContent-Type: " + type + "\r\nContent-Length: " + length + "\r\n";
    return begin("POST /api/" + path, "localhost", headers);
  }

  private static Socket begin(String line, String host, String headers) throws IOException {
    return begin(client.address().getPort(), line, host, headers);
  }

  private static Socket begin(int port, String line, String host, String headers)
      throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    String token = "\r\nAuthorization: Bearer " + client.token() + "\r\n";
    socket
        .getOutputStream()
        .write((line + " HTTP/1.1\r\nHost: " + host + token + headers + "\r\n").getBytes(UTF_8));
    return socket;
  }

  private static int statusOf(Socket socket) throws IOException {
    return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
  }
}
