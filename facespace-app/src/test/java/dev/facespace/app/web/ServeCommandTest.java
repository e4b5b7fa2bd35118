package dev.facespace.app.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.app.cli.Main;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  @TempDir Path folder;

  private Process serve(String token) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            Main.class.getName());
    command
        .command()
        .addAll(List.of("serve", "new.faces", "--port=0", "--recipe=eigenfaces", "--aligned"));
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    command.environment().put("FACESPACE_TOKEN", token);
    return command.directory(folder.toFile()).start();
  }

  private static URI addressOf(Process server) throws IOException {
    return URI.create(server.inputReader(StandardCharsets.UTF_8).readLine());
  }

  @Test
  void anAcknowledgedEnrolmentSurvivesAKill() throws Exception {
    Process first = serve("");
    try {
      URI address = addressOf(first);
      assertThat(address.toString()).matches("http://127\\.0\\.0\\.1:\\d+/\\?token=[\\w-]{32}");
      new Client(address, address.getQuery().replace("token=", ""))
          .post("enroll?name=Ada", Served.head(0, 0))
          .json();
    } finally {
      first.destroyForcibly().waitFor();
    }

    Process second = serve("open-sesame");
    try {
      URI address = addressOf(second);
      assertThat(address).hasNoQuery();
      Client client = new Client(address, "open-sesame");
      assertThat(client.names()).containsExactly("Ada");
      client.post("enroll?name=Grace", Served.head(1, 0)).json();
      second.toHandle().destroy();
      assertThat(second.errorReader(StandardCharsets.UTF_8).lines())
          .singleElement()
          .asString()
          .startsWith("Serving");
    } finally {
      second.destroyForcibly().waitFor();
    }
    assertThat(folder.toFile().list()).containsExactly("new.faces");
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
