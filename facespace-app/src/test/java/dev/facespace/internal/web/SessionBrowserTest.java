package dev.facespace.internal.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.internal.web.Photos.FIRST;

import com.microsoft.playwright.Locator;
import com.sun.net.httpserver.HttpServer;
import dev.facespace.gallery.Gallery;
import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** A server that goes away, a sign-in that ends, and a first start. */
class SessionBrowserTest extends BrowserFlow {
  @Test
  void thePageOutlastsItsServerAndAsksForANewToken() {
    failsRequests = true;
    enrol("Ada", FIRST, 0);
    open("person?name=Ada");
    page.locator(".face .tile").click();
    assertThat(page.locator(".viewer .box")).hasText("Ada");
    served.close();
    press("Ignore");
    expectToast("Facespace does not answer");
    assertThat(page.locator(".offline")).isVisible();

    served.restart("another", Limits.PATIENCE);
    returnToTab();
    assertThat(page.getByLabel("Token")).isFocused();
    assertThat(page.locator("body")).not().containsText("Ada");
    page.getByLabel("Token").fill("wrong");
    press("Open the gallery");
    assertThat(page.locator(".notice")).containsText("That is not the token");
    page.getByLabel("Token").fill("another");
    press("Open the gallery");
    assertThat(page.locator("h1")).hasText("Ada");
    assertThat(page.locator(".offline")).hasCount(0);

    press("Sign out");
    assertThat(page.getByLabel("Token")).isVisible();
    Assertions.assertThat(page.context().cookies()).isEmpty();
  }

  @Test
  void missingNetworksAreExplainedAndThenDownloadedInThePage() throws Exception {
    AtomicBoolean isUp = new AtomicBoolean();
    CompletableFuture<Void> isSeen = new CompletableFuture<>();
    HttpServer mirror =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    Path finder = Networks.standard().file(PublishedNetwork.YUNET).orElseThrow();
    mirror.createContext(
        "/",
        exchange -> {
          try (exchange) {
            if (!isUp.get() || !exchange.getRequestURI().getPath().endsWith(".onnx")) {
              exchange.sendResponseHeaders(503, -1);
              return;
            }
            byte[] file = Files.readAllBytes(finder);
            exchange.sendResponseHeaders(200, file.length);
            int half = file.length / 2 + 1;
            exchange.getResponseBody().write(file, 0, half);
            exchange.getResponseBody().flush();
            isSeen.join();
            exchange.getResponseBody().write(file, half, file.length - half);
          }
        });
    mirror.start();
    Path networks = folder.resolve("networks");
    Map<String, String> environment =
        Map.of(
            "FACESPACE_OFFLINE",
            "0",
            "FACESPACE_NETWORKS",
            networks.toString(),
            "FACESPACE_MIRROR",
            "http://127.0.0.1:" + mirror.getAddress().getPort());
    try (ServerProcess server = ServerProcess.start(folder, environment)) {
      page.navigate(server.address().toString());
      Locator banner = page.locator(".banner");
      assertThat(banner).containsText("Facespace lacks YuNet and dlib's ResNet");
      assertThat(banner).containsText("facespace networks add FOLDER");

      Path resnet = Networks.standard().file(PublishedNetwork.RESNET).orElseThrow();
      Files.copy(resnet, Files.createDirectory(networks).resolve(resnet.getFileName()));
      isUp.set(true);
      press("Try again");
      assertThat(banner).containsText("Downloading YuNet…50%");
      isSeen.complete(null);
      assertThat(banner).hasCount(0);
      Assertions.assertThat(networks.resolve(finder.getFileName())).hasSameBinaryContentAs(finder);
      try (Gallery gallery = Gallery.openExisting(folder.resolve("new.faces"))) {
        Assertions.assertThat(gallery.recipe().network()).contains(PublishedNetwork.RESNET);
      }
      page.navigate("about:blank");
    } finally {
      isSeen.complete(null);
      mirror.stop(0);
    }
  }
}
