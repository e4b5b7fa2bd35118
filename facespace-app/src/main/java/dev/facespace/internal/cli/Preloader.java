package dev.facespace.internal.cli;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/**
 * Loads the picture libraries, which takes half a second, on another core while the command parses
 * its options and opens its gallery.
 */
final class Preloader {
  private static final Set<String> COMMANDS_THAT_READ_PICTURES =
      Set.of(
          "demo",
          "enroll",
          "identify",
          "verify",
          "detect",
          "embed",
          "train",
          "evaluate",
          "watch",
          "serve",
          "report",
          "project",
          "reconstruct",
          "morph");

  private Preloader() {}

  /** Runs a command, and waits for the loading too: a process must not end in the middle of it. */
  static int during(String[] args, IntSupplier command) {
    if (args.length == 0 || !COMMANDS_THAT_READ_PICTURES.contains(args[0])) {
      return command.getAsInt();
    }
    // A failure here shows again, with its message, when the command needs the library.
    CompletableFuture<?> loading =
        CompletableFuture.runAsync(Preloader::load, work -> new Thread(work).start())
            .exceptionally(failure -> null);
    int status = command.getAsInt();
    loading.join();
    return status;
  }

  private static void load() {
    Image.decode(Image.grey(2, 2, new byte[4]).resize(new Size(1, 1)).toJpeg(50), "a blank");
  }
}
