package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One tab of a headless Chromium that reaches only this machine, driven by its DevTools protocol.
 */
final class Chromium implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Process process;
  private final WebSocket socket;
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private int lastId;

  /** Takes a new folder for its profile. */
  Chromium(Path profile) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--window-size=1280,940",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "about:blank"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    process =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD)
            .start();
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(tab(profile), listener())
            .join();
  }

  private URI tab(Path profile) throws IOException, InterruptedException {
    Path portFile = profile.resolve("DevToolsActivePort");
    for (; process.isAlive(); Thread.sleep(100)) {
      if (portFile.toFile().length() > 0) {
        URI list = URI.create("http://127.0.0.1:" + Files.readAllLines(portFile).get(0) + "/json");
        try (var in = list.toURL().openStream()) {
          for (JsonNode target : JSON.readTree(in)) {
            if (target.path("type").asText().equals("page")) {
              return URI.create(target.path("webSocketDebuggerUrl").asText());
            }
          }
        }
      }
    }
    throw new IOException("Chromium ended with status " + process.exitValue());
  }

  private WebSocket.Listener listener() {
    StringBuilder message = new StringBuilder();
    return new WebSocket.Listener() {
      @Override
      public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        message.append(part);
        if (last) {
          messages.add(message.toString());
          message.setLength(0);
        }
        from.request(1);
        return null;
      }
    };
  }

  private JsonNode call(String method, Map<String, ?> values)
      throws IOException, InterruptedException {
    Map<String, ?> request = Map.of("id", ++lastId, "method", method, "params", values);
    socket.sendText(JSON.writeValueAsString(request), true).join();
    JsonNode answer = JSON.readTree(messages.take());
    if (answer.has("error") || answer.path("result").has("exceptionDetails")) {
      throw new IOException(answer.toString());
    }
    return answer.path("result");
  }

  void open(String address) throws IOException, InterruptedException {
    call("Page.navigate", Map.of("url", address));
  }

  /** The value of a script, once any promise that it gives is settled. */
  JsonNode run(String script) throws IOException, InterruptedException {
    return call(
            "Runtime.evaluate",
            Map.of("expression", script, "awaitPromise", true, "returnByValue", true))
        .at("/result/value");
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
