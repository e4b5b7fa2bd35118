package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.network.Installed;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.web.Hosting;
import dev.facespace.internal.web.WebServer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    description = "Run the web app and the HTTP API on a gallery, making it if there is none.",
    footer = {
      "%nEvery request needs a token: FACESPACE_TOKEN if it is set, or else the random one in the"
          + " printed address. Ctrl-C stops the server.",
      "%nExamples:",
      "  facespace serve people.faces",
      "  facespace serve people.faces --album ~/Pictures --port 9000"
    })
final class ServeCommand extends Subcommand {
  @Parameters(paramLabel = "GALLERY", description = "The gallery file.")
  private Path file = Path.of("");

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port; 0 takes any free one. Default: ${DEFAULT-VALUE}.")
  private int port = 8350;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Listen here; 0.0.0.0 lets other machines in. Default: ${DEFAULT-VALUE}.")
  private String host = "127.0.0.1";

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "Also answer to this host name, such as a proxy's.")
  private List<String> otherNames = new ArrayList<>();

  @Option(names = "--album", paramLabel = "FOLDER", description = "The Album page's photos.")
  private @Nullable Path album;

  @Mixin private RateOption rate = new RateOption();
  @Mixin private RecipeOptions options = new RecipeOptions();

  @Override
  void run() {
    Hosting hosting = hosting();
    Semaphore stop = new Semaphore(0);
    try (Interruption unused = new Interruption(stop::release);
        Gallery gallery = open();
        WebServer server = WebServer.start(gallery, hosting, this::report)) {
      announce(server, hosting);
      stop.acquireUninterruptibly();
    }
  }

  /** The server downloads a missing network itself, so that the pages can show how that goes. */
  private Gallery open() {
    Installed.leaveDownloadsToCaller();
    return Gallery.open(file, options.recipe(Inputs.storedRecipe(file, console)));
  }

  private Hosting hosting() {
    if (album != null && !Files.isDirectory(album)) {
      throw new FacespaceException(album + " is not a folder. Give --album a folder of photos.");
    }
    Optional<String> token =
        Optional.ofNullable(System.getenv("FACESPACE_TOKEN"))
            .map(String::strip)
            .filter(text -> !text.isEmpty());
    return new Hosting(host, port, otherNames, token, rate.query(), Optional.ofNullable(album));
  }

  private void announce(WebServer server, Hosting hosting) {
    URI address = server.address();
    output.print("address", Json.object().put("address", address), address.toString());
    console.note(
        "Serving %s. Open that address in a browser%s. Ctrl-C stops it."
            .formatted(file, hosting.token().isPresent() ? ", and give FACESPACE_TOKEN" : ""));
    if (server.isExposed()) {
      console.note(
          "Other machines can reach it, and nothing is encrypted. Outside a network that you"
              + " trust, put an HTTPS proxy in front.");
    }
  }

  private void report(Throwable fault) {
    if (System.getenv("FACESPACE_DEBUG") != null) {
      fault.printStackTrace(console.err());
    } else if (fault instanceof FacespaceException) {
      console.note(String.valueOf(fault.getMessage()));
    } else {
      console.note("A request failed: " + fault + ". FACESPACE_DEBUG=1 shows where.");
    }
  }
}
