package dev.facespace.internal.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.SECOND;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import dev.facespace.app.Browser;
import dev.facespace.image.Image;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * A user at the app, in the one browser that all flows share. Every flow must end on a page that
 * fits a phone, with no script error and nothing asked of another host.
 */
abstract class BrowserFlow {
  static final String MARKUP = "<img src=x onerror=alert(1)> & Zoë";

  private static Browser browser;

  /** A new tab costs more than most flows, so a class's flows take turns in one. */
  static Page page;

  @RegisterExtension
  static final BeforeAllCallback LAUNCH =
      context -> {
        browser =
            context
                .getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Browser.class, unused -> launch(), Browser.class);
      };

  @TempDir Path folder;
  Served served;

  /** Whether the flow makes requests fail on purpose, which the console reports. */
  boolean failsRequests;

  private int earlierErrors;

  /** Its camera shows the first two people. */
  private static Browser launch() {
    Path camera = Path.of("target/camera.mjpeg").toAbsolutePath();
    try {
      Photos.save(Photos.pair(Photos.of(FIRST, 0), Photos.of(SECOND, 0)), camera);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
    return Browser.launch(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        "--use-file-for-fake-video-capture=" + camera);
  }

  /** Puts what the server is to find into the folder and its album. */
  void prepare(Path album) throws IOException {}

  @BeforeAll
  static void openTab() {
    page = browser.page(Browser.DESKTOP);
  }

  @AfterAll
  static void closeTab() {
    if (browser != null) {
      page.close();
    }
  }

  @BeforeEach
  void serve() throws IOException {
    Path album = Files.createDirectory(folder.resolve("album"));
    prepare(album);
    served = new Served(folder, Recipe.auto(), Optional.of(album));
    earlierErrors = browser.errors().size();
    page.setViewportSize(Browser.DESKTOP, 800);
  }

  @AfterEach
  void leave() {
    List<String> errors = browser.errors();
    try {
      page.setViewportSize(Browser.PHONE, 800);
      Assertions.assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
          .isEqualTo(true);
    } finally {
      page.unrouteAll();
      page.navigate("about:blank");
      page.context().clearCookies();
      served.close();
    }
    Assertions.assertThat(errors.subList(earlierErrors, errors.size()))
        .allMatch(error -> failsRequests && error.startsWith("Failed to load resource"));
    Assertions.assertThat(browser.requests())
        .allMatch(url -> url.matches("data:.*|(blob:)?http://127\\.0\\.0\\.1:.*"));
  }

  /** Signs in, and shows the page at this address after the {@code #/}. */
  void open(String address) {
    page.navigate(
        served.client.address().resolve("/?token=" + served.client.token()) + "#/" + address);
  }

  Locator button(String label) {
    return page.getByRole(
            AriaRole.BUTTON, new Page.GetByRoleOptions().setName(label).setExact(true))
        .last();
  }

  void press(String label) {
    button(label).click();
  }

  /** Types a name into the open dialog, and submits it from the keyboard. */
  void type(String name) {
    assertThat(page.locator("dialog [role=combobox]")).isFocused();
    page.keyboard().insertText(name);
    page.keyboard().press("Enter");
  }

  /** Waits until a change has been made and is shown. */
  void expectToast(String words) {
    assertThat(page.locator(".toast")).containsText(words);
  }

  /** Has the page ask for the state now, as when the user returns to its tab. */
  void returnToTab() {
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  }

  void undo() {
    press("Undo");
    expectToast("Undone.");
  }

  void enrol(String name, String person, int... shots) {
    IntStream.of(shots).forEach(shot -> served.gallery.enroll(name, Photos.of(person, shot)));
  }

  void choose(FilePayload... files) {
    page.locator("input[type=file]").first().setInputFiles(files);
  }

  static FilePayload file(String name, Image picture) {
    return new FilePayload(name, "image/png", picture.toPng());
  }

  /** The people's or groups' tiles must read like this, and show their covers. */
  void expectTiles(String... texts) {
    assertThat(page.locator("a.tile")).hasText(texts);
    page.waitForFunction(
        "n => [...document.querySelectorAll('a.tile img')].filter(i => i.naturalWidth).length === n",
        texts.length);
  }
}
