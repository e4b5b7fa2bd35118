package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.image.Image;
import dev.facespace.internal.codec.OpenCv;
import dev.facespace.internal.linalg.OpenBlas;
import dev.facespace.internal.media.Ffmpeg;
import dev.facespace.internal.network.Bundled;
import dev.facespace.internal.network.Installed;
import dev.facespace.internal.network.Sessions;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.platform.NativeCode;
import dev.facespace.internal.store.Sqlite;
import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Load each native library and network, and say what is wrong. Downloads nothing.",
    footer = {
      "%nExit status: 0 all is well, 1 Facespace works in part, 2 it cannot work.",
      "%nExample:",
      "  facespace doctor"
    })
final class DoctorCommand extends Subcommand {
  /** A size that every network takes. */
  private static final int SIDE = 128;

  private static final String ROW = "%-18s %-7s %s";

  @Override
  void run() {
    Output.Lines lines = output.open("part state detail cause");
    check(lines, "Java", DoctorCommand::java);
    for (NativeCode code : List.of(OpenBlas.CODE, OpenCv.CODE, Sessions.CODE, Sqlite.CODE)) {
      nothingDone |= !check(lines, code.name(), code::load);
    }
    check(lines, Ffmpeg.CODE.name(), Ffmpeg.CODE::load);
    Image blank = Image.grey(SIDE, SIDE, new byte[SIDE * SIDE]);
    nothingDone |= !check(lines, "Built-in networks", () -> triedBuiltIn(blank));
    Networks networks = Networks.standard();
    for (PublishedNetwork network : PublishedNetwork.values()) {
      if (networks.seemsToHold(network) || PublishedNetwork.DEFAULTS.contains(network)) {
        check(lines, network.title(), () -> tried(networks, network, blank));
      }
    }
  }

  private static String java() {
    return "%s on %s %s, %s"
        .formatted(
            Runtime.version(),
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            System.getProperty("os.arch"));
  }

  private static String triedBuiltIn(Image picture) {
    requireRuntime();
    List.of(Bundled.values()).forEach(network -> network.run(picture));
    return "BlazeFace and landmarks";
  }

  private static String tried(Networks networks, PublishedNetwork network, Image picture) {
    Path file =
        networks
            .file(network)
            .orElseThrow(
                () ->
                    new FacespaceException(
                        "It is %s %s. Run 'facespace networks get %s'."
                            .formatted(
                                networks.seemsToHold(network) ? "damaged in" : "missing from",
                                networks.folder(),
                                network)));
    requireRuntime();
    Installed.open(network).run(picture);
    return file.toString();
  }

  private static void requireRuntime() {
    for (NativeCode code : List.of(OpenCv.CODE, Sessions.CODE)) {
      try {
        code.load();
      } catch (UnsatisfiedLinkError reported) {
        throw new FacespaceException("It cannot be tried without " + code.name() + ".");
      }
    }
  }

  /**
   * Prints a part's line, and returns whether it is sound. The trial says what there is to say of a
   * sound part.
   */
  private boolean check(Output.Lines lines, String part, Supplier<String> trial) {
    try {
      add(lines, part, "ok", trial.get(), null);
      return true;
    } catch (FacespaceException | UnsatisfiedLinkError e) {
      console.markFailure();
      add(lines, part, "failed", e.getMessage(), e.getCause() == null ? null : origin(e));
      return false;
    }
  }

  private static void add(
      Output.Lines lines,
      String part,
      String state,
      @Nullable String detail,
      @Nullable String cause) {
    Json line = Json.object().put("part", part).put("state", state).put("detail", detail);
    String text = ROW.formatted(part, state, detail);
    lines.add(
        line.put("cause", cause),
        cause == null ? text : text + "\n" + ROW.formatted("", "", cause));
  }

  /** The system's own words, which name the file that is missing. */
  private static String origin(Throwable failure) {
    return failure.getCause() == null
        ? String.valueOf(failure.getMessage())
        : origin(failure.getCause());
  }
}
