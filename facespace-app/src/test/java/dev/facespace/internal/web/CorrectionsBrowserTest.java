package dev.facespace.internal.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.facespace.internal.web.Photos.FIRST;
import static dev.facespace.internal.web.Photos.THIRD;

import com.microsoft.playwright.Locator;
import dev.facespace.album.Album;
import dev.facespace.recipe.Intake;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind of correction on each kind of group must last through a scan and a restart. */
class CorrectionsBrowserTest extends BrowserFlow {
  enum Kind {
    UNNAMED,
    RECOGNISED,
    USER_NAMED
  }

  enum Correction {
    MOVE,
    REJECT,
    IGNORE,
    SPLIT,
    NAME,
    MERGE
  }

  private Album album;

  @Override
  void prepare(Path photos) throws IOException {
    Photos.album(photos, FIRST, THIRD);
  }

  static Stream<Arguments> cases() {
    return Stream.of(Kind.values())
        .flatMap(kind -> Stream.of(Correction.values()).map(one -> Arguments.of(kind, one)));
  }

  private int groupOf(String file) {
    return album.faces().stream()
        .filter(face -> face.file().endsWith(file))
        .findFirst()
        .orElseThrow()
        .group()
        .orElseThrow();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aCorrectionLasts(Kind kind, Correction correction) throws Exception {
    album = Album.in(served.gallery);
    if (kind == Kind.RECOGNISED) {
      enrol("Ada", FIRST, 1);
    }
    album.update(List.of(folder.resolve("album")), Intake.Listener.STRICT);
    int own = groupOf("IMG_1000.jpg");
    int other = groupOf("IMG_1004.jpg");
    if (kind == Kind.USER_NAMED) {
      album.name(own, "Ada");
    }
    Assertions.assertThat(album.group(own).faces())
        .hasSize(4)
        .allMatch(face -> face.name().isPresent() == (kind != Kind.UNNAMED))
        .allMatch(face -> face.confirmed() == (kind == Kind.USER_NAMED));

    open("group?number=" + (correction == Correction.MERGE ? other : own));
    correct(correction, kind);
    assertThat(button("Undo")).isVisible();
    Photos.save(Served.HEADS.nonFace(0), folder.resolve("album/new.jpg"));
    served.client.finish(served.client.post("album/update", Map.of()));
    failsRequests = true;
    served.restart();

    page.evaluate("location.hash = '#/album?among=people'");
    page.locator("a.tile").first().waitFor();
    Assertions.assertThat(page.locator("a.tile").allTextContents())
        .containsExactlyInAnyOrderElementsOf(
            outcome(correction, kind, "Person " + own, "Person " + other));
  }

  private void correct(Correction correction, Kind kind) {
    boolean isNamed = kind != Kind.UNNAMED;
    Locator ticks = page.locator(".tick");
    if (correction != Correction.MERGE) {
      assertThat(page.locator("h1")).containsText(isNamed ? "Ada" : "Person");
    }
    switch (correction) {
      case MOVE -> {
        page.locator(".face .tile").first().click();
        press(isNamed ? "Move to…" : "Name…");
        type("Grace");
      }
      case REJECT, IGNORE -> {
        ticks.first().click();
        press(correction == Correction.IGNORE ? "Ignore" : isNamed ? "Not Ada" : "Not this person");
      }
      case SPLIT -> {
        ticks.nth(0).click();
        ticks.nth(1).click();
        press("Make a group");
      }
      case NAME -> {
        press(isNamed ? "Rename" : "Give a name");
        type("Emmy");
      }
      case MERGE -> {
        press(isNamed ? "Give a name" : "Merge");
        if (isNamed) {
          type("ada");
        } else {
          page.locator("dialog .tile").click();
        }
      }
    }
  }

  /** The album's tiles. Somebody who is recognised has the face that was enrolled, too. */
  private static List<String> outcome(
      Correction correction, Kind kind, String group, String other) {
    String owner = kind == Kind.UNNAMED ? group : "Ada";
    int faces = kind == Kind.RECOGNISED ? 5 : 4;
    String untouched = tile(other, 4);
    return switch (correction) {
      case MOVE -> List.of(tile(owner, faces - 1), "Grace1 face", untouched);
      case REJECT, IGNORE -> List.of(tile(owner, faces - 1), untouched);
      case SPLIT -> List.of(tile(owner, faces - 2), tile("Person 3", 2), untouched);
      case NAME -> List.of(tile("Emmy", faces), untouched);
      case MERGE -> List.of(tile(owner, faces + 4));
    };
  }

  private static String tile(String title, int faces) {
    return title + faces + " faces";
  }
}
