package dev.facespace.internal.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.THIRD;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.facespace.album.Album;
import dev.facespace.app.Browser;
import dev.facespace.data.Pictures;
import dev.facespace.gallery.Sighting;
import dev.facespace.recipe.Intake;
import dev.facespace.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** Browsing an album of two people, whose photos are a month apart, and one photo of both. */
class AlbumBrowserTest extends BrowserFlow {
  private Path photos;

  @Override
  void prepare(Path album) throws IOException {
    photos = Photos.album(album.resolve("2019"), FIRST, THIRD);
    Photos.save(
        Photos.pair(Photos.of(FIRST, 0), Photos.of(THIRD, 0)), photos.resolve("IMG_1008.jpg"));
    for (int i = 0; i < 9; i++) {
      Instant taken = Instant.parse("2019-0" + (9 - i) + "-15T12:00:00Z");
      Files.setLastModifiedTime(photos.resolve("IMG_100" + i + ".jpg"), FileTime.from(taken));
    }
  }

  private void name(String file, String name) {
    Album album = Album.in(served.gallery);
    album.update(List.of(photos.getParent()), Intake.Listener.STRICT);
    Sighting face =
        album.faces().stream().filter(one -> one.file().endsWith(file)).findFirst().orElseThrow();
    album.name(face.group().orElseThrow(), name);
  }

  @Test
  void aPersonsPhotosAreSearchedByPeopleAndDates() {
    name("IMG_1000.jpg", "Ada");
    name("IMG_1004.jpg", MARKUP);
    open("people");
    expectTiles(MARKUP + "5 faces", "Ada5 faces");
    page.getByTitle("Ada").click();
    Locator months = page.locator("main h2");
    assertThat(months)
        .hasText(
            new String[] {
              "January 2019", "June 2019", "July 2019", "August 2019", "September 2019"
            });

    page.getByLabel("From").fill("2019-07");
    page.getByLabel("To", new Page.GetByLabelOptions().setExact(true)).fill("2019-08-15");
    press("Newest");
    assertThat(months).hasText(new String[] {"August 2019", "July 2019"});
    page.reload();
    page.getByLabel("From").fill("");
    press("With…");
    type("zoe");
    assertThat(months).hasText(new String[] {"January 2019"});
  }

  @Test
  void theViewerFillsTheWindowTurnsZoomsAndCorrects() {
    name("IMG_1000.jpg", "Ada");
    open("person?name=Ada");
    page.locator(".face .tile").first().click();
    Locator photo = page.locator(".viewer .photo");
    assertThat(photo.locator(".box")).hasCount(2);
    Assertions.assertThat(photo.boundingBox().width).isEqualTo(Browser.DESKTOP);
    page.keyboard().press("z");
    assertThat(photo.locator("img")).hasCount(2);
    Assertions.assertThat(photo.boundingBox().width).isGreaterThan(Browser.DESKTOP);
    page.keyboard().press("z");

    photo.locator(".box.unknown").click();
    press("Name…");
    type(MARKUP);
    assertThat(photo.locator(".box.known")).hasCount(2);
    page.setViewportSize(Browser.PHONE, 800);
    page.waitForFunction(
        """
        () => {
          const [a, b] = [...document.querySelectorAll('.box span')].map(s => s.getBoundingClientRect());
          return a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
        }
        """);

    Locator title = page.locator(".viewer .title");
    page.keyboard().press("ArrowRight");
    assertThat(title).hasText("IMG_1003.jpg15 Jun 2019 · 2 of 5");
    press("Not Ada");
    expectToast("Took the face from Ada.");
    page.keyboard().press("ArrowRight");
    assertThat(title).hasText("IMG_1002.jpg15 Jul 2019 · 2 of 4");
    page.keyboard().press("Control+z");
    assertThat(title).containsText("3 of 5");
    page.keyboard().press("ArrowLeft");
    assertThat(title).containsText("IMG_1003.jpg");
  }

  @Test
  void movedPhotosAreSaidToBeGoneUntilTheirCoversReturn() throws IOException {
    failsRequests = true;
    open("album");
    expectTiles("Person 15 faces", "Person 25 faces");
    assertThat(page.locator(".floating")).hasCount(0);
    page.route("**/api/album/update", request -> request.abort());
    Files.move(photos, photos.resolveSibling("renamed"));
    page.locator("a.tile").first().click();
    assertThat(page.locator(".face").getByText("The photo has moved or gone")).hasCount(5);
    page.locator(".face .tile").first().click();
    assertThat(page.locator(".viewer")).containsText("This photo has moved or gone");
    press("Close");
    page.getByText("Back").click();
    page.reload();
    assertThat(page.locator("a.tile .gone")).hasCount(2);

    page.unrouteAll();
    press("Look for new photos");
    expectTiles("Person 15 faces", "Person 25 faces");
    page.route("**/api/album/update", request -> request.abort());
    Files.delete(photos.resolveSibling("renamed/IMG_1008.jpg"));
    page.locator("a.tile").first().click();
    assertThat(page.locator(".gone")).hasCount(1);
    press("Give a name");
    type("Ada");
    assertThat(page.locator("h1")).hasText("Ada");
    page.unrouteAll();
    page.reload();
    assertThat(page.locator(".face img")).hasCount(4);
    assertThat(page.locator(".gone")).hasCount(0);
  }

  @Test
  void tagsAreImportedAndWritten() throws IOException {
    name("IMG_1000.jpg", "Ada");
    Files.copy(TestData.path("tags/portrait.jpg"), photos.resolve("tagged.jpg"));
    open("album?among=people");
    press("Tags");
    press("Import tags");
    assertThat(page.locator(".named a.tile"))
        .hasText(new String[] {"Ada5 faces", "Marie Curie1 face", "Pierre Curie1 face"});

    press("Tags");
    assertThat(page.locator("dialog")).containsText("This would write");
    Assertions.assertThat(photos).isDirectoryNotContaining("glob:**.xmp");
    press("Write tags");
    assertThat(page.locator("dialog")).containsText("Wrote");
    Assertions.assertThat(photos.resolve("IMG_1000.jpg.xmp")).content().contains("Ada");
  }

  @Test
  void aSuggestionIsAnsweredNoAndThenYes() throws Exception {
    Path sport = Files.createDirectory(photos.resolveSibling("sport"));
    for (Path file : Pictures.find(TestData.path("athletes/maria_sharapova")).subList(0, 20)) {
      Files.copy(file, sport.resolve(file.getFileName()));
    }
    Album album = Album.in(served.gallery);
    album.update(List.of(photos.getParent()), Intake.Listener.STRICT);
    album.name(album.groups().get(0).number(), "Maria");
    long face = album.suggestions().get(0).faces().get(0).id();
    open("review");
    Locator first = page.locator(".questions .card").first();
    Locator asked = page.locator(".questions figure:first-child img[src*='/" + face + "/']");

    assertThat(first).containsText("Is this Maria?");
    first.getByText("No", new Locator.GetByTextOptions().setExact(true)).click();
    expectToast("apart from Maria.");
    Assertions.assertThat(album.suggestions())
        .noneMatch(one -> one.faces().get(0).id() == face && one.name().isPresent());
    undo();
    assertThat(asked).hasCount(1);
    first.getByText("Yes").dblclick();
    expectToast("to Maria.");
    undo();
    Assertions.assertThat(album.face(face).name()).isEmpty();
    first.getByText("Yes").click();
    expectToast("to Maria.");
    served.client.finish(served.client.post("album/update", Map.of()));
    Assertions.assertThat(album.face(face).name()).contains("Maria");
  }
}
