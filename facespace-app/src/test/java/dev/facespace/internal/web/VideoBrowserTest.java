package dev.facespace.internal.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.SECOND;

import com.microsoft.playwright.Page;
import dev.facespace.app.video.VideoWriter;
import dev.facespace.image.Image;
import dev.facespace.recipe.Person;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class VideoBrowserTest extends BrowserFlow {
  private Path clip(String name) {
    Image both = Photos.pair(Photos.of(FIRST, 0), Photos.of(SECOND, 0));
    return Photos.clip(both, folder.resolve(name));
  }

  @Test
  void clipsAreListedAndAVisitIsFoundAndCorrected() throws IOException {
    enrol(MARKUP, FIRST, 0);
    Path[] clips = {
      clip("a.mp4"), clip("b.mp4"), Files.writeString(folder.resolve("c.mp4"), "text")
    };
    open("video");
    page.getByLabel("Place").fill("Hall");
    page.locator("input[type=file]").setInputFiles(clips);
    assertThat(page.locator(".clips > li .spread:first-child"))
        .hasText(new String[] {"c.mp4 0 visits", "b.mp4 2 visits", "a.mp4 2 visits"});
    assertThat(page.locator(".clips .notice")).containsText("c.mp4 holds no video");

    page.getByText("b.mp4").click();
    page.locator(".visit.unknown").click();
    assertThat(page.locator("button.tile", new Page.LocatorOptions().setHasText("Unknown")))
        .isFocused();
    press("Name…");
    type("Grace");
    assertThat(page.locator(".visit.known")).hasCount(2);
    Assertions.assertThat(served.gallery.people()).contains(new Person("Grace", 1));
    undo();
    Assertions.assertThat(served.gallery.people()).hasSize(1);
    Path table = page.waitForDownload(() -> page.getByText("Download CSV").click()).path();
    Assertions.assertThat(table).content().contains(MARKUP + ",Hall", "unknown,,Hall");
    page.locator(".visit.known").click();
    press("Ignore");
    assertThat(page.locator(".timeline > strong")).hasText(new String[] {"Unknown"});
  }

  @Test
  void thePlayerCountsFromAFirstFrameThatIsStampedTenSeconds() throws IOException {
    open("video");
    assertThat(page.locator("h1")).isVisible();
    Path ramp = folder.resolve("ramp.mp4");
    try (VideoWriter writer = VideoWriter.create(ramp)) {
      for (int tenths = 0; tenths < 60; tenths++) {
        byte[] grey = new byte[160 * 120];
        Arrays.fill(grey, (byte) (4 * tenths));
        writer.write(10 + tenths / 10.0, Image.grey(160, 120, grey).toRgb());
      }
    }
    Object level =
        page.evaluate(
            """
            async encoded => {
              const { createPlayer } = await import('/assets/parts/player.js');
              const bytes = Uint8Array.from(atob(encoded), c => c.charCodeAt());
              const { video, seek } = createPlayer(URL.createObjectURL(new Blob([bytes])));
              document.body.append(video);
              await seek(3);
              await new Promise(resolve => (video.onseeked = resolve));
              const canvas = document.createElement('canvas').getContext('2d');
              canvas.drawImage(video, 0, 0);
              return canvas.getImageData(5, 5, 1, 1).data[0];
            }
            """,
            Base64.getEncoder().encodeToString(Files.readAllBytes(ramp)));
    Assertions.assertThat((int) level).isBetween(110, 130);
  }

  @Test
  void aRestartIsSaidAndTheNextClipHasItsOwnSnapshots() {
    failsRequests = true;
    enrol("Ada", FIRST, 0);
    open("video");
    page.locator("input[type=file]").setInputFiles(clip("a.mp4"));
    AtomicInteger polls = new AtomicInteger();
    page.route(
        "**/api/state",
        request -> {
          if (polls.incrementAndGet() == 1) {
            request.abort();
          } else {
            request.resume();
          }
        });
    assertThat(page.locator(".clips > li")).hasText("a.mp4 2 visits");
    String before = page.locator(".clips a").getAttribute("href");

    served.restart();
    returnToTab();
    assertThat(page.locator(".clips .notice")).containsText("Facespace has restarted");
    press("Send again");
    assertThat(page.locator(".clips > li")).hasText("a.mp4 2 visits");
    assertThat(page.locator(".clips a")).not().hasAttribute("href", before);
  }
}
