package dev.facespace.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.internal.cli.Main;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  @TempDir Path folder;

  private ServerProcess serve(String token) throws IOException {
    return ServerProcess.start(
        folder, Map.of("FACESPACE_TOKEN", token), "--recipe=eigenfaces", "--aligned");
  }

  private List<Path> uploads() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("temporary"))) {
      return files.filter(file -> file.getFileName().toString().startsWith("upload")).toList();
    }
  }

  @Test
  void aKillKeepsAnAcknowledgedEnrolmentAndTheNextStartRemovesAnUpload() throws Exception {
    try (Socket upload = new Socket();
        ServerProcess first = serve("")) {
      URI address = first.address();
      assertThat(address.toString()).matches("http://127\\.0\\.0\\.1:\\d+/\\?token=[\\w-]{32}");
      Client client = new Client(address, address.getQuery().replace("token=", ""));
      client.post("enroll?name=Ada", Served.head(0, 0)).json();

      upload.connect(new InetSocketAddress(address.getHost(), address.getPort()));
      String request =
          "POST /api/videos HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
              + "Content-Length: 1000\r\nAuthorization: Bearer %s\r\n\r\n"
                  .formatted(client.token());
      upload.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
      assertThat(upload.getInputStream().readNBytes(12)).asString().endsWith("100");
    }
    assertThat(uploads()).hasSize(1);

    try (ServerProcess second = serve("open-sesame")) {
      assertThat(uploads()).isEmpty();
      assertThat(second.address()).hasNoQuery();
      Client client = new Client(second.address(), "open-sesame");
      assertThat(client.names()).containsExactly("Ada");
      client.post("enroll?name=Grace", Served.head(1, 0)).json();
      second.process().toHandle().destroy();
      assertThat(second.process().errorReader(StandardCharsets.UTF_8).lines())
          .singleElement()
          .asString()
          .startsWith("Serving");
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("new.faces", "temporary");
    assertThat(folder.resolve("temporary")).isDirectoryNotContaining("glob:**facespace-serve*");
  }

  @Test
  void whatCannotBeServedIsExplained() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(failureOf("--port=" + taken.getLocalPort())).contains("in use", "--port");
    }
    assertThat(failureOf("--port=70000")).contains("0 to 65535");
    assertThat(failureOf("--album=" + folder.resolve("missing"))).contains("is not a folder");
  }

  private String failureOf(String option) {
    StringWriter err = new StringWriter();
    String gallery = folder.resolve("people.faces").toString();
    assertThat(Main.run(new StringWriter(), err, "serve", gallery, option)).isEqualTo(2);
    return err.toString();
  }
}
