package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.album.Album;
import dev.facespace.gallery.Gallery;
import dev.facespace.recipe.Intake;
import dev.facespace.recipe.Recipe;
import dev.facespace.testing.Heads;
import dev.facespace.testing.Patterns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills every writing command with SIGKILL until each has been caught within its transaction. To
 * save start-ups, one process runs several commands at once, each over and over on a gallery of its
 * own. {@code -Dkills=N} catches each N times.
 */
class KillTest {
  private static final Path FORMAT_ONE =
      Path.of("../facespace-core/src/test/resources/dev/facespace/gallery/album-1.faces");

  /**
   * G is the gallery. The first one only migrates, and the second stands for the library's call.
   */
  private static final List<String> COMMANDS =
      List.of(
          "list G",
          "convert G",
          "enroll G more",
          "rename G p0 Ada",
          "merge G p0 p2",
          "move G 1 2 --to Ada",
          "remove G 1 2",
          "forget G p0",
          "undo G",
          "cluster more --gallery G",
          "album name G 1 Ada",
          "album merge G 1 2",
          "album split G 7 8",
          "album reject G 7 8",
          "album move G 7 8 --to 2",
          "album ignore G 7 8",
          "album drop G photos");

  private static final int AT_ONCE = 6;

  @TempDir Path root;

  @Test
  void aKilledCommandLeavesTheStateBeforeOrAfter() throws Exception {
    prepare();
    Map<Integer, List<List<Object>>> states = new HashMap<>();
    for (int command = 0; command < COMMANDS.size(); command++) {
      List<Object> before = state(Runner.fresh(root, command));
      Runner.run(root, command, Runner.fresh(root, command));
      List<Object> after = state(Runner.gallery(root, command));
      assertThat(after.equals(before)).as(COMMANDS.get(command)).isEqualTo(command == 0);
      states.put(command, List.of(before, after));
    }
    Random random = new Random(14);
    for (int round = 0; round < Integer.getInteger("kills", 1); round++) {
      TreeSet<Integer> waiting = new TreeSet<>(states.keySet());
      for (int kills = 0; !waiting.isEmpty(); kills++) {
        assertThat(kills).as("kills to catch %s", waiting).isLessThan(100);
        List<Integer> running = waiting.stream().limit(AT_ONCE).toList();
        kill(running, random);
        for (int command : running) {
          Path file = Runner.gallery(root, command);
          if (Files.exists(journal(file))) {
            waiting.remove(command);
          }
          if (version(file) == 1) {
            assertThat(file).hasSameBinaryContentAs(FORMAT_ONE);
          }
          if (COMMANDS.get(command).startsWith("cluster")) {
            // A scan saves as it goes, and the next one finishes it.
            Runner.run(root, command, file);
          }
          assertThat(state(file)).as(COMMANDS.get(command)).isIn(states.get(command));
          Files.deleteIfExists(journal(file));
        }
      }
    }
  }

  /** Two enrolled people, and an album of two groups whose faces are 7 to 9 and 10 to 12. */
  private void prepare() throws IOException {
    Path photos = Files.createDirectory(root.resolve("photos"));
    Path more = Files.createDirectories(root.resolve("more/p5"));
    for (int i = 0; i < 6; i++) {
      Patterns.picture(i < 3 ? "ada" : "bea", i).write(photos.resolve(i + ".png"));
      Heads.picture(5, i).write(more.resolve(i + ".png"));
    }
    Files.copy(FORMAT_ONE, root.resolve("old"));
    try (Gallery gallery = Gallery.open(root.resolve("new"), Runner.recipe("eigenfaces"))) {
      gallery.enroll(Heads.write(root.resolve("known"), 2, 3));
      Album album = Album.in(gallery);
      album.update(List.of(photos), Intake.Listener.STRICT);
      gallery.rename("p1", "p2");
    }
  }

  /** Waits until a transaction of the first command is under way, and then a little longer. */
  private void kill(List<Integer> commands, Random random) throws Exception {
    List<String> words = new ArrayList<>(Processes.java(Runner.class));
    words.add(root.toString());
    commands.forEach(command -> words.add(command.toString()));
    Process process = new ProcessBuilder(words).redirectError(Redirect.INHERIT).start();
    try {
      assertThat(process.getInputStream().read()).isEqualTo('.');
      while (process.isAlive() && !Files.exists(journal(Runner.gallery(root, commands.get(0))))) {
        Thread.onSpinWait();
      }
      TimeUnit.MICROSECONDS.sleep(random.nextInt(4000));
    } finally {
      assertThat(process.destroyForcibly().waitFor()).isEqualTo(128 + 9);
    }
  }

  /** Reads it with SQLite alone, which rolls back what was under way and migrates nothing. */
  private static int version(Path file) throws SQLException {
    try (Connection plain = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = plain.createStatement();
        ResultSet row = statement.executeQuery("PRAGMA user_version")) {
      return row.getInt(1);
    }
  }

  private static Path journal(Path file) {
    return Path.of(file + "-journal");
  }

  private static List<Object> state(Path file) {
    try (Gallery gallery = Gallery.openExisting(file)) {
      Album album = Album.in(gallery);
      return List.of(
          gallery.recipe().toString(),
          gallery.people(),
          gallery.examples(),
          album.folders(),
          album.faces(),
          album.ignored());
    }
  }

  /** Runs the commands of the given numbers until it is killed. */
  static final class Runner {
    public static void main(String[] args) {
      Path root = Path.of(args[0]);
      List<Integer> commands = Stream.of(args).skip(1).map(Integer::valueOf).toList();
      commands.forEach(command -> run(root, command, fresh(root, command)));
      for (int command : commands) {
        Runnable again = () -> run(root, command, fresh(root, command));
        new Thread(() -> Stream.generate(() -> again).limit(10_000).forEach(Runnable::run)).start();
      }
      System.out.print('.');
      System.out.flush();
    }

    static Recipe recipe(String name) {
      return Recipe.named(name).aligned();
    }

    static Path gallery(Path root, int command) {
      return root.resolve(command + ".faces");
    }

    static Path fresh(Path root, int command) {
      try {
        Path copy = root.resolve(command + ".copy");
        Files.copy(
            root.resolve(command == 0 ? "old" : "new"), copy, StandardCopyOption.REPLACE_EXISTING);
        return Files.move(copy, gallery(root, command), StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    static void run(Path root, int command, Path file) {
      if (COMMANDS.get(command).startsWith("convert")) {
        try (Gallery gallery = Gallery.openExisting(file)) {
          gallery.convert(recipe("fisherfaces"), Intake.Listener.STRICT);
        }
        return;
      }
      Map<String, Object> paths =
          Map.of("G", file, "more", root.resolve("more"), "photos", root.resolve("photos"));
      Run run =
          Run.of(
              Stream.of(COMMANDS.get(command).split(" "))
                  .map(word -> paths.getOrDefault(word, word))
                  .toArray());
      assertThat(run.status()).as(run.err()).isZero();
    }
  }
}
