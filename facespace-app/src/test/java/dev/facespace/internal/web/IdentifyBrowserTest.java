package dev.facespace.internal.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.SECOND;

import com.microsoft.playwright.Route;
import dev.facespace.recipe.Person;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class IdentifyBrowserTest extends BrowserFlow {
  @Test
  void aDroppedStrangerIsEnrolledAndMovedToTheRightName() {
    open("identify");
    assertThat(page.getByText("Drop a photo here")).isVisible();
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
    press("Name…");
    type("Wrong");
    press("Not Wrong?");
    type(MARKUP);
    expectToast("Moved this face to " + MARKUP);
    assertThat(page.locator(".box")).hasText(MARKUP);
    Assertions.assertThat(served.gallery.people()).containsExactly(new Person(MARKUP, 1));

    press("Open this face of " + MARKUP);
    failsRequests = true;
    press("Ignore");
    expectToast("Ignored the face.");
    Assertions.assertThat(served.gallery.people()).isEmpty();
  }

  @Test
  void pagingOnBeforeAnEnrolmentIsAnsweredShowsTheNextPhoto() {
    enrol("Ada", FIRST, 0);
    List<Route> held = new ArrayList<>();
    open("identify");
    page.route("**/api/enroll?*", held::add);
    choose(file("1.png", Photos.of(FIRST, 1)), file("2.png", Photos.of(SECOND, 0)));
    press("Add to Ada");
    press("Next photo");
    page.waitForCondition(() -> !held.isEmpty());
    held.get(0).resume();
    expectToast("Added this face to Ada.");
    assertThat(page.locator("main [role=status]")).hasText("2.png: 1 face, 0 known");
  }

  /** Only Chromium can be given a camera that shows faces. */
  @Test
  @Tag("chromium")
  void theCameraNamesFacesButNotWhileTheServerHangs() {
    enrol(MARKUP, FIRST, 0);
    open("identify?camera");
    assertThat(page.locator("video + .boxes .known")).hasText(MARKUP);
    page.evaluate("void (window.stream = document.querySelector('video').srcObject)");

    List<Route> held = new ArrayList<>();
    page.route("**/api/identify?*", held::add);
    assertThat(page.getByText("Waiting for Facespace to answer")).isVisible();
    assertThat(page.locator(".box")).hasCount(0);
    held.forEach(request -> request.resume());
    page.unrouteAll();

    page.locator(".box.unknown").click();
    assertThat(page.locator(".verdict")).containsText("Nearest: " + MARKUP);
    assertThat(page.locator(".verdict")).containsText("of strangers would score as high");
    Assertions.assertThat(page.evaluate("stream.active")).isEqualTo(false);
  }
}
