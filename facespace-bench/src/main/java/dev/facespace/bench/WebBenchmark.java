package dev.facespace.bench;

import static dev.facespace.bench.LargeAlbum.LARGEST;
import static dev.facespace.bench.LargeAlbum.UNNAMED;
import static dev.facespace.bench.LargeAlbum.USUAL;
import static dev.facespace.bench.LargeAlbum.nameOf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.gallery.Gallery;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The web app on a {@link LargeAlbum}, in Chromium on the same machine: each page's first screen,
 * and each kind of correction. The server starts with no thumbnail, and prepares Review and Face
 * space while the pages before them are timed.
 */
final class WebBenchmark implements Benchmark {
  /** How long a user looks at a page before the next click. */
  private static final long GLANCE_MILLIS = 2000;

  private static final String HELPERS =
      """
      const until = async (test) => { while (!test()) await new Promise(requestAnimationFrame); };
      const onScreen = (image) => image.getBoundingClientRect().top < innerHeight;
      const api = async (path, body) => {
        const answer = await fetch(`/api/${path}`, body && { method: 'POST', body: JSON.stringify(body) });
        if (!answer.ok) throw new Error(await answer.text());
        return answer.status === 204 || answer.json();
      };
      async function firstScreen(act, selector) {
        const start = performance.now();
        act();
        await new Promise(requestAnimationFrame);
        await until(() => document.querySelector(selector));
        const laidOut = performance.now() - start;
        await until(() => [...document.images].filter(onScreen).every((image) => image.complete));
        return [laidOut / 1000, (performance.now() - start) / 1000];
      }
      async function timed(path, body) {
        const start = performance.now();
        await api(path, body);
        return (performance.now() - start) / 1000;
      }
      """;

  @Override
  public void run(Bench bench) throws Exception {
    Path file = bench.scratch().resolve("large.faces");
    Path folder = Files.createDirectory(bench.scratch().resolve("photos")).toRealPath();
    try (Gallery gallery = Gallery.open(file)) {
      LargeAlbum.make(bench, gallery, folder);
    }
    measure(bench, file, folder);
  }

  static void measure(Bench bench, Path gallery, Path folder) throws Exception {
    Process server = bench.facespace("serve", gallery, "--album", folder, "--port", 0).start();
    try (Chromium tab = new Chromium(bench.scratch().resolve("chromium"))) {
      tab.open(server.inputReader(StandardCharsets.UTF_8).readLine());
      tab.run(HELPERS);
      JsonNode times = tab.run("firstScreen(() => {}, 'a.tile')");
      report("Open the app, as the server starts", times);
      int group = tab.run("api('photos/%d')".formatted(firstFace(UNNAMED))).path("group").asInt();
      pages(tab, group);
      corrections(tab, group);
      Bench.report("The server's peak memory", Bench.megabytes(server.toHandle(), "VmHWM"), "MB");
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  /** Faces are numbered in the order of their people. */
  private static long firstFace(int person) {
    return 1L + IntStream.range(1, person).map(LargeAlbum::facesOf).sum();
  }

  private static void pages(Chromium tab, int group) throws IOException, InterruptedException {
    page(tab, "A person of 50 faces", "person?name=" + nameOf(USUAL), ".face");
    screen(tab, "The viewer", "document.querySelectorAll('.face .tile')[9].click()", ".photo img");
    page(tab, "The person of 12,000 faces", "person?name=" + nameOf(LARGEST), ".face");
    page(tab, "An unnamed group", "group?number=" + group, ".face");
    page(tab, "All photos", "album?among=all", ".face");
    page(
        tab, "A search by person and year", "album?among=all&from=2001&with=" + nameOf(3), ".face");
    page(tab, "Identify", "identify", ".empty");
    page(tab, "Video", "video", ".empty input");
    page(tab, "Album", "album", ".unnamed a.tile");
    page(tab, "Review", "review", "article");
    page(tab, "Face space", "space", ".mixer");
    page(tab, "People", "people", "a.tile");
  }

  private static void page(Chromium tab, String title, String address, String selector)
      throws IOException, InterruptedException {
    screen(tab, title, "location.hash = '#/" + address + "'", selector);
  }

  private static void screen(Chromium tab, String title, String action, String selector)
      throws IOException, InterruptedException {
    Thread.sleep(GLANCE_MILLIS);
    report(title, tab.run("firstScreen(() => { %s }, '%s')".formatted(action, selector)));
  }

  private static void report(String title, JsonNode times) {
    String unit =
        String.format(Locale.ROOT, "s; %.2f s with its pictures", times.path(1).asDouble());
    Bench.report(title, times.path(0).asDouble(), unit);
  }

  /** The person's page stays open, and so reloads after each correction as it would for a user. */
  private static void corrections(Chromium tab, int group)
      throws IOException, InterruptedException {
    page(tab, "Review, on a later visit", "review", "article");
    for (boolean same : new boolean[] {true, false, true}) {
      JsonNode question = tab.run("api('review')").at("/questions/0");
      String body =
          "{face: %s, other: %s, same: %s}"
              .formatted(question.at("/face/id"), question.at("/other/id"), same);
      correct(tab, "Answer a suggestion " + (same ? "yes" : "no"), "album/answer", body);
    }
    for (int person : new int[] {USUAL, LARGEST}) {
      tab.run("location.hash = '#/person?name=%s'".formatted(nameOf(person)));
      String whose = person == USUAL ? " of 50" : " of 12,000";
      long first = firstFace(person);
      String faces = "{faces: [%d], name: '%s'}";
      String other = nameOf(7);
      correct(tab, "Reject a face" + whose, "corrections/reject", faces.formatted(first + 10, ""));
      correct(tab, "Undo that", "undo", "{}");
      correct(tab, "Ignore a face" + whose, "corrections/ignore", faces.formatted(first + 11, ""));
      correct(tab, "Move a face" + whose, "corrections/name", faces.formatted(first + 12, other));
      correct(tab, "Undo that", "undo", "{}");
      correct(
          tab, "Reject an enrolled face" + whose, "corrections/reject", faces.formatted(first, ""));
      correct(
          tab,
          "Rename the person" + whose,
          "rename",
          "{name: '%s', to: 'Other %d'}".formatted(nameOf(person), person));
    }
    correct(tab, "Name a group of 50", "album/name", "{group: %d, name: 'New'}".formatted(group));
    correct(tab, "Merge two people", "merge", "{name: 'New', into: '%s'}".formatted(nameOf(9)));
    report(
        "People, right after that",
        tab.run("firstScreen(() => location.hash = '#/people', 'a.tile')"));
  }

  private static void correct(Chromium tab, String title, String path, String body)
      throws IOException, InterruptedException {
    Thread.sleep(GLANCE_MILLIS);
    Bench.report(title, tab.run("timed('%s', %s)".formatted(path, body)).asDouble(), "s");
  }
}
