package dev.facespace.app.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.app.web.Photos.FIRST;
import static dev.facespace.app.web.Photos.SECOND;
import static dev.facespace.app.web.Photos.THIRD;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.facespace.app.Browser;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each page's main flow in Chromium. Every flow must fit a phone and leave the console clean. */
class AppBrowserTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)> & Zoë";

  @TempDir static Path shared;
  private static Browser browser;

  @TempDir Path folder;
  private Served served;
  private Page page;
  private int earlierErrors;

  @BeforeAll
  static void launch() throws IOException {
    Path camera =
        Photos.save(
            Photos.pair(Photos.of(FIRST, 0), Photos.of(SECOND, 0)), shared.resolve("camera.mjpeg"));
    browser =
        Browser.launch(
            "--use-fake-ui-for-media-stream",
            "--use-fake-device-for-media-stream",
            "--use-file-for-fake-video-capture=" + camera);
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void serve() throws IOException {
    served =
        new Served(
            folder, Recipe.auto(), Optional.of(Files.createDirectory(folder.resolve("album"))));
    earlierErrors = browser.errors().size();
    page = browser.page(Browser.DESKTOP);
  }

  @AfterEach
  void leave() {
    List<String> errors = browser.errors();
    try {
      page.setViewportSize(Browser.PHONE, 800);
      Assertions.assertThat(page.evaluate("document.documentElement.scrollWidth"))
          .isEqualTo(Browser.PHONE);
    } finally {
      page.close();
      served.close();
    }
    Assertions.assertThat(errors.subList(earlierErrors, errors.size())).isEmpty();
    Assertions.assertThat(browser.requests())
        .allMatch(url -> url.matches("data:.*|(blob:)?http://127\\.0\\.0\\.1:.*"));
  }

  private void open(String tab) {
    page.navigate(served.server.address().toString());
    page.locator("nav").getByText(tab).click();
    assertThat(page.locator("h1")).hasText(tab);
  }

  private void press(String label) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(label).setExact(true))
        .last()
        .click();
  }

  /** Types into the open dialog, and submits it from the keyboard. */
  private void answer(String text) {
    assertThat(page.locator("dialog input[type=text]")).isFocused();
    page.keyboard().insertText(text);
    page.keyboard().press("Enter");
    assertThat(page.locator("dialog form")).hasCount(0);
  }

  private void enrol(String name, String person, int... shots) {
    IntStream.of(shots).forEach(shot -> served.gallery.enroll(name, Photos.of(person, shot)));
  }

  @Test
  void peopleAreAddedFromAFolderAndLookedAfter() throws IOException {
    Path known = folder.resolve("known");
    Photos.save(Photos.of(FIRST, 0), known.resolve("Ada/1.jpg"));
    Photos.save(
        Photos.pair(Photos.of(THIRD, 0), Photos.of(FIRST, 1)), known.resolve("Ada/two.jpg"));
    Photos.save(Photos.of(SECOND, 0), known.resolve("Grace/1.jpg"));
    Files.writeString(known.resolve("Grace/notes.txt"), "Not a photo.");
    open("People");
    assertThat(page.getByText("Nobody is here yet")).isVisible();

    page.locator("input[webkitdirectory]").setInputFiles(known);
    assertThat(page.locator("dialog")).containsText("Ada, Grace");
    press("Add the photos");
    page.locator("dialog .box").first().click();
    assertThat(page.locator("a.tile")).hasText(new String[] {"Ada2 faces", "Grace1 face"});

    page.getByText("Ada", new Page.GetByTextOptions().setExact(true)).click();
    press("Rename");
    answer(MARKUP);
    assertThat(page.locator("h1")).hasText(MARKUP);
    page.getByText("two.jpg").click();
    press("Remove");
    page.locator("dialog .destroy").click();
    assertThat(page.locator("button.tile")).hasText(new String[] {"1.jpg"});
    press("Merge");
    answer("Grace");
    assertThat(page.locator("h1")).hasText("Grace");
    press("Forget");
    page.locator("dialog .destroy").click();
    assertThat(page.getByText("Nobody is here yet")).isVisible();

    enrol("From outside", THIRD, 0);
    assertThat(page.locator("a.tile")).containsText("From outside");
  }

  @Test
  void aLikelyMistakeIsMended() {
    enrol("Ada", FIRST, 0, 1);
    enrol("Ada L", FIRST, 1, 2);
    open("People");
    page.getByText("Review mistakes").click();
    press("Merge as Ada");
    press("Merge");
    assertThat(page.getByText("Everything looks right")).isVisible();
    Assertions.assertThat(served.gallery.people()).containsExactly(new Person("Ada", 3));
  }

  @Test
  void aDroppedStrangerIsEnrolledInOneStepAndThenKnownToTheCamera() {
    open("Identify");
    page.evaluate(
        """
        encoded => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(encoded), c => c.charCodeAt())], '<i>.png'));
          document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
        }
        """,
        Base64.getEncoder().encodeToString(Photos.of(FIRST, 0).toPng()));
    assertThat(page.locator(".box")).hasText("Unknown");
    page.getByLabel("Who is this?").fill(MARKUP);
    page.keyboard().press("Enter");
    assertThat(page.locator(".box")).hasText(MARKUP);

    press("Use the camera");
    assertThat(page.locator("video + .boxes .known")).hasText(MARKUP);
    page.evaluate("void (window.stream = document.querySelector('video').srcObject)");
    page.locator(".box.unknown").click();
    assertThat(page.locator(".verdict")).containsText("Nearest: " + MARKUP);
    assertThat(page.locator(".verdict")).containsText("of strangers would score as high");
    Assertions.assertThat(page.evaluate("stream.active")).isEqualTo(false);
  }

  @Test
  void albumGroupsAreSplitMergedAndNamed() throws IOException {
    Photos.album(folder.resolve("album"), FIRST, THIRD);
    open("Album");
    assertThat(page.locator("a.tile span")).hasText(new String[] {"4 faces", "4 faces"});

    page.locator("a.tile").first().click();
    Locator faces = page.locator("main button.tile");
    faces.nth(0).click();
    press("See the photo");
    page.keyboard().press("Escape");
    faces.nth(1).click();
    press("Split off");
    assertThat(faces).hasCount(2);
    press("Merge");
    page.locator("dialog .tile").getByText("2 faces").click();
    assertThat(faces).hasCount(4);
    press("Give a name");
    answer(MARKUP);
    assertThat(page.locator("h1")).hasText(MARKUP);
    faces.last().click();
    press("Not this person");
    assertThat(faces).hasCount(3);
    Assertions.assertThat(served.gallery.people()).extracting(Person::name).containsExactly(MARKUP);
  }

  @Test
  void aClipGivesATimelineAndATable() {
    enrol(MARKUP, FIRST, 0);
    Path clip =
        Photos.clip(
            Photos.pair(Photos.of(FIRST, 0), Photos.of(SECOND, 0)), folder.resolve("clip.mp4"));
    open("Video");
    page.getByLabel("Place").fill("Hall");
    page.locator("input[type=file]").setInputFiles(clip);
    Path table = page.waitForDownload(() -> page.getByText("Download CSV").click()).path();

    Assertions.assertThat(table).content().contains(MARKUP + ",Hall", "unknown,,Hall");
    Assertions.assertThat(page.locator(".timeline > strong").allTextContents())
        .containsExactlyInAnyOrder(MARKUP, "Unknown");
    page.locator(".visit.known").click();
    assertThat(page.locator("button.tile:focus")).containsText(MARKUP);
  }

  @Test
  void slidersRedrawAFaceAndTheReportOpens() {
    enrol(MARKUP, FIRST, 0, 1, 2);
    enrol("Grace", SECOND, 0, 1, 2);
    open("Face space");
    Locator redrawn = page.getByAltText("The redrawn face");
    page.getByLabel("Eigenface 1").press("End");
    page.getByLabel("Components").press("ArrowLeft");
    assertThat(redrawn).hasAttribute("src", Pattern.compile("components=4&weights=4%2C"));
    assertThat(redrawn).hasJSProperty("complete", true);
    assertThat(page.getByLabel("Eigenface 5")).isDisabled();

    press("Fisherfaces");
    assertThat(page.locator(".dot")).hasCount(6);
    press("Grace");
    assertThat(page.locator(".mixer figcaption").first()).hasText("Grace");

    press("Make the report");
    page.navigate(
        served
            .client
            .address()
            .resolve(page.getByText("Open the report").getAttribute("href"))
            .toString());
    assertThat(page.locator("body")).containsText(MARKUP);
  }
}
