package dev.facespace.internal.store;

import static dev.facespace.gallery.GalleryTest.RECIPE;
import static dev.facespace.gallery.GalleryTest.answers;
import static dev.facespace.gallery.GalleryTest.faces;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.testing.Heads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A gallery under kills, bad files and other users. */
class StorageTest {
  @TempDir Path folder;

  private Path galleryOf(int people) {
    Path file = folder.resolve("people.faces");
    try (Gallery gallery = Gallery.open(file, RECIPE)) {
      gallery.enroll(faces(0, people, 2));
    }
    return file;
  }

  @Test
  void badFilesEachGetTheirOwnErrorAndStayAsTheyAre() throws Exception {
    Path file = galleryOf(3);
    byte[] sound = Files.readAllBytes(file);
    byte[] newer = sound.clone();
    newer[63] = 99;
    byte[] otherDatabase = sound.clone();
    otherDatabase[68] = 0;
    assertRefused(newer, "newer");
    assertRefused(otherDatabase, "not a Facespace gallery");
    assertRefused(
        "file,name\n".repeat(99).getBytes(StandardCharsets.UTF_8), "not a Facespace gallery");
    assertRefused(Arrays.copyOf(sound, sound.length / 2), "cut off");
    assertRefused(Arrays.copyOf(sound, sound.length - 10), "cut off");
    assertThatThrownBy(() -> Gallery.openExisting(folder.resolve("none")))
        .hasMessageContaining("does not exist");
    assertThatThrownBy(() -> Gallery.open(folder.resolve("no/such")))
        .hasMessageContaining("folder does not exist");
  }

  private void assertRefused(byte[] contents, String cause) throws IOException {
    Path file = Files.write(folder.resolve("bad.faces"), contents);
    assertThatThrownBy(() -> Gallery.open(file, RECIPE))
        .hasMessageContainingAll("bad.faces", cause);
    assertThat(file).hasBinaryContent(contents);
  }

  @Test
  void aFullOrReadOnlyDiskIsNamedAndNothingChanges() throws IOException {
    Path file = galleryOf(2);
    byte[] before = Files.readAllBytes(file);
    Map.of("PRAGMA max_page_count = 1", "disk is full", "PRAGMA query_only = 1", "read-only")
        .forEach(
            (limit, cause) ->
                assertThatThrownBy(
                        () -> new Database(file).write(sql -> {}, sql -> overfill(sql, limit)))
                    .hasMessageContainingAll("people.faces", cause, "Nothing was changed"));
    assertThat(file).hasBinaryContent(before);
  }

  private static int overfill(Sql sql, String limit) {
    sql.run("UPDATE enrolments SET source = 'changed'");
    sql.script(limit);
    return sql.run("INSERT INTO parts VALUES ('large', 0, zeroblob(10000000))");
  }

  @Test
  void aCancelledEnrolmentAddsNothing() throws IOException {
    Path file = galleryOf(2);
    Path photos = Heads.write(folder.resolve("photos"), 4, 3);
    Files.writeString(photos.resolve("p3/9.png"), "not a picture");
    try (Gallery gallery = Gallery.open(file)) {
      assertThatThrownBy(() -> gallery.enroll(photos)).hasMessageContaining("9.png");
      assertThat(gallery.examples()).hasSize(4);
    }
  }

  @Test
  void readersWorkWhileAWriterDoesAndWritersTakeTurns() throws Exception {
    Path file = galleryOf(2);
    try (Gallery gallery = Gallery.open(file)) {
      String before = answers(gallery.model());
      CompletableFuture<Enrolled> second =
          new Database(file)
              .write(
                  sql -> {},
                  sql -> {
                    sql.run("UPDATE enrolments SET view = view");
                    try (Gallery reader = Gallery.openExisting(file)) {
                      assertThat(answers(reader.model())).isEqualTo(before);
                    }
                    return CompletableFuture.supplyAsync(() -> gallery.enroll(faces(2, 1, 2)));
                  });
      assertThat(second.get()).extracting("added", "repeated", "moved").containsExactly(2, 0, 0);
    }
  }

  @Test
  void sixteenReadersBesideAWriterGetOnlySerialAnswers() throws Exception {
    Set<String> serial = new HashSet<>();
    try (Gallery gallery = Gallery.open(folder.resolve("serial"), RECIPE)) {
      for (int person = 0; person < 12; person++) {
        gallery.enroll(faces(person, 1, 2));
        serial.add(answers(gallery.model()));
      }
    }
    Set<String> seen = ConcurrentHashMap.newKeySet();
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try (Gallery gallery = Gallery.open(galleryOf(1))) {
      for (int person = 1; person < 12; person++) {
        List<Future<Boolean>> readers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
          readers.add(threads.submit(() -> seen.add(answers(gallery.model()))));
        }
        gallery.enroll(faces(person, 1, 2));
        for (Future<Boolean> reader : readers) {
          reader.get();
        }
      }
    } finally {
      threads.shutdown();
    }
    assertThat(seen).hasSizeGreaterThan(5).isSubsetOf(serial);
  }

  /**
   * A frozen process's files are what a kill at that moment would leave, so one writer serves for
   * all the moments. The last is a real kill.
   */
  @Test
  void stoppedAtAHundredMomentsItHasAllOfAnEnrolmentOrNone() throws Exception {
    Path file = galleryOf(1);
    Process writer =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                EndlessEnrolment.class.getName(),
                file.toString())
            .start();
    Random random = new Random(5);
    int withJournal = 0;
    try {
      assertThat(writer.getInputStream().read()).isEqualTo('.');
      for (int moment = 0; moment < 100; moment++) {
        signal(writer, "-CONT");
        // Every other moment waits for a transaction to be under way.
        while (moment % 2 == 0 && writer.isAlive() && !Files.exists(journal(file))) {
          Thread.onSpinWait();
        }
        TimeUnit.MICROSECONDS.sleep(random.nextInt(2000));
        signal(writer, "-STOP");
        Path copy = Files.copy(file, folder.resolve("copy"), StandardCopyOption.REPLACE_EXISTING);
        Files.deleteIfExists(journal(copy));
        if (Files.exists(journal(file))) {
          Files.copy(journal(file), journal(copy));
          withJournal++;
        }
        assertWhole(copy);
      }
    } finally {
      writer.destroyForcibly().waitFor();
    }
    assertWhole(file);
    assertThat(withJournal).isPositive();
  }

  private static Path journal(Path file) {
    return Path.of(file + "-journal");
  }

  /** Signals the process, and after a stop waits until every one of its threads stands still. */
  private static void signal(Process process, String signal) throws Exception {
    String pid = String.valueOf(process.pid());
    String wait = "while ps -L -o stat= -p $1 | grep -qv '^T'; do :; done";
    String script = "kill " + signal + " $1 && " + (signal.equals("-STOP") ? wait : ":");
    assertThat(new ProcessBuilder("sh", "-c", script, "sh", pid).start().waitFor()).isZero();
  }

  private static void assertWhole(Path file) {
    Database database = new Database(file);
    String integrity =
        database.read(
            sql -> sql.first("PRAGMA integrity_check", row -> row.getString(1)).orElseThrow());
    assertThat(integrity).isEqualTo("ok");
    try (Gallery gallery = Gallery.openExisting(file)) {
      assertThat(gallery.examples())
          .hasSize(2 + EndlessEnrolment.FACES * (gallery.people().size() - 1));
    }
  }

  static final class EndlessEnrolment {
    static final int FACES = 10;

    public static void main(String[] args) {
      List<List<NewFace>> people = List.of(faces(1, 1, FACES), faces(2, 1, FACES));
      Gallery gallery = Gallery.open(Path.of(args[0]));
      for (int round = 0; round < 2000; round++) {
        String name = "round " + round;
        List<NewFace> faces = people.get(round % 2);
        gallery.enroll(faces.stream().map(f -> new NewFace(name, f.specimen(), "")).toList());
        if (round > 0) {
          gallery.forget("round " + (round - 1));
        }
        System.out.print('.');
        System.out.flush();
      }
    }
  }
}
