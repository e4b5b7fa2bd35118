package dev.facespace.app;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A headless browser for tests, which reaches no host but this machine. Not thread-safe. */
public final class Browser implements AutoCloseable {
  public static final int PHONE = 360;
  public static final int DESKTOP = 1280;

  private static final List<String> OFFLINE =
      List.of(
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-domain-reliability",
          "--disable-sync",
          "--no-pings",
          "--no-proxy-server",
          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");

  private static final Map<String, Object> FIREFOX_OFFLINE =
      Map.of("network.dns.disabled", true, "network.proxy.type", 0);

  private final Playwright playwright;
  private final com.microsoft.playwright.Browser engine;
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();

  private Browser(Path program, List<String> arguments) {
    playwright =
        Playwright.create(
            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    try {
      BrowserType.LaunchOptions options =
          new BrowserType.LaunchOptions().setExecutablePath(program);
      engine =
          isFirefox()
              ? playwright
                  .firefox()
                  .launch(options.setChannel("moz-firefox").setFirefoxUserPrefs(FIREFOX_OFFLINE))
              : playwright.chromium().launch(options.setArgs(arguments));
    } catch (RuntimeException e) {
      playwright.close();
      throw e;
    }
  }

  /**
   * Starts {@code $FIREFOX}, {@code $CHROMIUM} or the {@code chromium} on the PATH, or else skips
   * the test. The arguments are Chromium's.
   */
  public static Browser launch(String... moreArguments) {
    Optional<Path> program = program();
    assumeTrue(program.isPresent(), "Install chromium, or set CHROMIUM, to run this test.");
    return new Browser(
        program.orElseThrow(), Stream.concat(OFFLINE.stream(), Stream.of(moreArguments)).toList());
  }

  private static boolean isFirefox() {
    return System.getenv("FIREFOX") != null;
  }

  private static Optional<Path> program() {
    String named = System.getenv(isFirefox() ? "FIREFOX" : "CHROMIUM");
    if (named != null && !named.isEmpty()) {
      return Optional.of(Path.of(named));
    }
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Arrays.stream(path.split(File.pathSeparator))
        .map(folder -> Path.of(folder, "chromium"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** A blank page of this width, with cookies of its own. */
  public Page page(int width) {
    Page page = engine.newPage();
    page.setViewportSize(width, 800);
    page.onPageError(errors::add);
    page.onRequest(request -> requests.add(request.url()));
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            errors.add(message.text());
          }
        });
    return page;
  }

  /** The console errors and uncaught exceptions of all pages so far. */
  public List<String> errors() {
    return List.copyOf(errors);
  }

  /** The addresses that all pages have asked for so far. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  @Override
  public void close() {
    try (playwright) {
      engine.close();
    }
  }
}
