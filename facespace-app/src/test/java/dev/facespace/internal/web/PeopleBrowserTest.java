package dev.facespace.internal.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.SECOND;
import static dev.facespace.internal.web.Photos.THIRD;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.facespace.detect.Face;
import dev.facespace.gallery.NewFace;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Adding people, and looking after them. */
class PeopleBrowserTest extends BrowserFlow {
  /** Firefox's driver cannot choose a folder. */
  @Test
  @Tag("chromium")
  void aFolderFromOneLevelTooHighIsAddedAndUndone() throws IOException {
    Path known = folder.resolve("top/known");
    Photos.save(Photos.of(FIRST, 0), known.resolve("Ada/1.jpg"));
    Photos.save(
        Photos.pair(Photos.of(THIRD, 0), Photos.of(FIRST, 1)), known.resolve("Ada/two.jpg"));
    Photos.save(Photos.of(SECOND, 0), known.resolve("grace_hopper/1.jpg"));
    Files.writeString(known.resolve("Ada/notes.txt"), "Not a photo.");
    enrol("Grace Hopper", SECOND, 1);
    open("people");

    page.locator("input[webkitdirectory]").setInputFiles(known.getParent());
    assertThat(page.locator("dialog .notice")).containsText("are all taken to show \"known\"");
    assertThat(page.locator("dialog")).containsText("2 people, named after the folders in known");
    press("Add the photos");
    page.locator("dialog .box").first().click();
    expectTiles("Ada2 faces", "Grace Hopper2 faces");
    undo();
    expectTiles("Grace Hopper1 face");
  }

  @Test
  void somebodyIsRenamedMergedThinnedAndForgotten() {
    enrol("Grace Hopper", SECOND, 1);
    open("people");
    expectTiles("Grace Hopper1 face");
    enrol("From outside", THIRD, 0, 1);
    returnToTab();
    page.getByText("From outside").click();
    press("Rename");
    type(MARKUP);
    assertThat(page.locator("h1")).hasText(MARKUP);
    press("Rename");
    type("grace hopper");
    assertThat(page.locator("dialog h2").last()).hasText("Merge " + MARKUP + " into Grace Hopper?");
    press("Merge");
    assertThat(page.locator("h1")).hasText("Grace Hopper");
    undo();
    assertThat(page.locator("h1")).hasText(MARKUP);
    page.locator(".tick").first().click();
    press("Not " + MARKUP);
    assertThat(page.locator(".face")).hasCount(1);
    Assertions.assertThat(page.evaluate("document.activeElement.matches('main button')"))
        .isEqualTo(true);

    button("Forget").dblclick();
    assertThat(page.locator("dialog")).hasCount(1);
    page.locator("dialog .destroy").dblclick();
    expectTiles("Grace Hopper1 face");
    assertThat(page.locator(".toast")).hasText("Forgot " + MARKUP + ".");
  }

  @Test
  void twoFilesOfOneNameAreTwoFacesAndAddingThemAgainKeepsAMove() {
    FilePayload[] files = {file("a.png", Photos.of(FIRST, 0)), file("a.png", Photos.of(THIRD, 0))};
    enrol("Bill Gates", THIRD, 1);
    open("people");
    choose(files);
    type("Ada");
    page.getByText("Ada", new Page.GetByTextOptions().setExact(true)).click();
    assertThat(page.locator(".face")).hasCount(2);

    page.locator(".face .tile").first().click();
    press("Move to…");
    type("bill gates");
    expectToast("Moved the face to Bill Gates.");
    press("Close");
    choose(files);
    assertThat(page.locator("dialog")).containsText("they were passed over");
    Assertions.assertThat(served.gallery.people())
        .containsExactly(new Person("Ada", 1), new Person("Bill Gates", 2));
    press("Add them anyway");
    assertThat(page.locator(".face")).hasCount(2);
  }

  @Test
  void anImportThatTheServerLeavesSaysHowManyWereNotAdded() {
    failsRequests = true;
    AtomicInteger sent = new AtomicInteger();
    open("people");
    page.route(
        "**/api/enroll?*",
        request -> {
          if (sent.incrementAndGet() == 1) {
            served.close();
          }
          request.resume();
        });
    choose(
        IntStream.range(0, 9)
            .mapToObj(i -> file("IMG_100" + i + ".png", Photos.of(FIRST, 0)))
            .toArray(FilePayload[]::new));
    type("Ada");
    assertThat(page.locator("dialog")).containsText("9 of 9 photos were not added.");

    served.restart();
    press("Add the rest");
    expectToast("Added 1 face. 8 were there already.");
  }

  @Test
  void reviewKeepsMovesAndMerges() {
    enrol("Ada", FIRST, 0, 1, 2);
    enrol("Bill", THIRD, 0, 1, 2);
    enrol("Bill", FIRST, 3);
    open("review");
    press("This is right");
    assertThat(page.getByText("Everything looks right")).isVisible();
    Assertions.assertThat(served.gallery.check()).isEmpty();
    undo();
    press("Move to Ada");
    assertThat(page.getByText("Everything looks right")).isVisible();

    enrol("William", THIRD, 3, 4);
    returnToTab();
    press("Merge as Bill");
    press("Merge");
    expectToast("Merged William into Bill.");
    Assertions.assertThat(served.gallery.people())
        .containsExactly(new Person("Ada", 4), new Person("Bill", 5));
  }

  @Test
  void goingBackKeepsTheSearchThePlaceAndTheFocus() {
    Recipe recipe = served.gallery.recipe();
    served.gallery.enroll(
        IntStream.range(100, 170)
            .mapToObj(i -> Map.entry(i, Served.HEADS.picture(i, 0)))
            .map(
                head ->
                    new NewFace(
                        "Head " + head.getKey(),
                        recipe.specimen(head.getValue(), Face.whole(head.getValue())),
                        ""))
            .toList());
    open("people");
    page.getByLabel("Find a person").fill("head");
    press("Show more");
    Locator last = page.getByTitle("Head 169");
    last.focus();
    Object place = page.evaluate("scrollY");
    Assertions.assertThat(place).isNotEqualTo(0);

    page.keyboard().press("Enter");
    page.getByText("Back").click();
    assertThat(last).isFocused();
    assertThat(page.getByLabel("Find a person")).hasValue("head");
    served.gallery.rename("Head 168", "Head 168 again");
    assertThat(page.getByTitle("Head 168 again")).isVisible();
    assertThat(last).isFocused();
    Assertions.assertThat(page.evaluate("scrollY")).isEqualTo(place);
  }

  @Test
  void slidersRedrawAFaceAndThePlotAndTheReportShareTheirColours() {
    enrol(MARKUP, FIRST, 0, 1, 2);
    enrol("Grace", SECOND, 0, 1, 2);
    open("space");
    Locator redrawn = page.getByAltText("The redrawn face");
    page.getByLabel("Eigenface 1").press("End");
    page.getByLabel("Components").press("ArrowLeft");
    assertThat(redrawn).hasAttribute("src", Pattern.compile("components=4&weights=4%2C"));
    assertThat(page.getByLabel("Eigenface 5")).isDisabled();

    press("Fisherfaces");
    press("Grace");
    assertThat(page.locator(".mixer figcaption").first()).hasText("Grace");
    press("Switch between light and dark");
    String vermilion = "rgb(238, 116, 32)";
    assertThat(page.locator(".dot")).hasCount(6);
    assertThat(page.locator(".dot[title=Grace]").first()).hasCSS("background-color", vermilion);

    press("Make the report");
    String report = page.getByText("Open the report").getAttribute("href");
    page.navigate(served.client.address().resolve(report).toString());
    assertThat(page.locator("body")).containsText(MARKUP);
    assertThat(page.locator(".fill-vermilion").first()).hasCSS("fill", vermilion);
  }
}
