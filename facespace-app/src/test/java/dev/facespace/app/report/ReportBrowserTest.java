package dev.facespace.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.facespace.app.Browser;
import dev.facespace.gallery.Gallery;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportBrowserTest {
  /** The charts' labels that are too small, leave their chart or run into another. */
  private static final String ILLEGIBLE =
      """
      () => [...document.querySelectorAll('svg')].flatMap(svg => {
        const frame = svg.getBoundingClientRect();
        const labels = [...svg.querySelectorAll('text')].filter(text => text.textContent);
        const boxes = labels.map(text => text.getBoundingClientRect());
        const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
        return labels.filter((text, i) =>
            parseFloat(getComputedStyle(text).fontSize) * frame.width / svg.viewBox.baseVal.width < 11
            || boxes[i].left < frame.left - 1 || boxes[i].right > frame.right + 1
            || boxes.some((other, j) => j != i && overlap(boxes[i], other)))
          .map(text => text.textContent);
      })
      """;

  @Test
  void thePageIsLegibleOfflineAndKeepsNamesAsText(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("report.html");
    try (Gallery gallery =
        ReportTest.gallery(folder, Recipe.named("eigenfaces").aligned(), 12, 3)) {
      Files.writeString(file, Report.of(gallery).html());
    }
    try (Browser browser = Browser.launch()) {
      Page page = browser.page(Browser.DESKTOP);
      page.context().setOffline(true);
      page.navigate(file.toUri().toString());
      for (int width : new int[] {Browser.DESKTOP, 768, Browser.PHONE}) {
        page.setViewportSize(width, 800);
        assertThat((List<?>) page.evaluate(ILLEGIBLE)).as("at %d", width).isEmpty();
        assertThat((int) page.evaluate("document.documentElement.scrollWidth"))
            .isLessThanOrEqualTo(width);
      }
      assertThat(page.locator("figure").count()).isEqualTo(12);
      assertThat(page.evaluate("[...document.images].every(i => i.naturalWidth > 0)"))
          .isEqualTo(true);
      assertThat(page.locator("#rebuilt h4").first().textContent()).isEqualTo(ReportTest.MARKUP);
      assertThat(page.locator("script, [onerror]").count()).isZero();

      page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
      assertThat(page.evaluate("getComputedStyle(document.querySelector('.fill-text')).fill"))
          .isEqualTo("rgb(233, 236, 239)");

      Download numbers = page.waitForDownload(() -> page.click("#spectrum a[download$=csv]"));
      assertThat(Files.readString(numbers.path()))
          .startsWith("component,eigenvalue,share,cumulative\n1,");
      assertThat(browser.errors()).isEmpty();
      assertThat(browser.requests())
          .allMatch(address -> address.startsWith("data:") || address.endsWith("/report.html"));
    }
  }
}
