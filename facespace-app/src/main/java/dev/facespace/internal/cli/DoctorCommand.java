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
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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

  /** What Facespace can do without a part. */
  private enum Without {
    NOTHING,
    LESS
  }

  @Mixin private Output output = new Output();

  @Override
  void run() {
    Report report = new Report(output.open(console(), "part", "state", "detail", "cause"));
    report.check("Java", Without.NOTHING, DoctorCommand::java);
    for (NativeCode code : List.of(OpenBlas.CODE, OpenCv.CODE, Sessions.CODE, Sqlite.CODE)) {
      report.check(code.name(), Without.NOTHING, code::load);
    }
    report.check(Ffmpeg.CODE.name(), Without.LESS, Ffmpeg.CODE::load);
    Image blank = Image.grey(SIDE, SIDE, new byte[SIDE * SIDE]);
    report.check(
        "Built-in networks",
        Without.NOTHING,
        () -> {
          requireRuntime();
          List.of(Bundled.values()).forEach(network -> network.run(blank));
          return "BlazeFace and landmarks";
        });
    Networks networks = Networks.standard();
    for (PublishedNetwork network : PublishedNetwork.values()) {
      if (networks.seemsToHold(network) || PublishedNetwork.DEFAULTS.contains(network)) {
        report.check(network.title(), Without.LESS, () -> tried(networks, network, blank));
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

  /** A line for each part. */
  private final class Report {
    private final Output.Lines lines;

    Report(Output.Lines lines) {
      this.lines = lines;
    }

    /** The trial returns what there is to say of a sound part. */
    void check(String part, Without without, Supplier<String> trial) {
      try {
        add(part, "ok", trial.get(), Optional.empty());
      } catch (FacespaceException | UnsatisfiedLinkError e) {
        console().markFailure();
        if (without == Without.NOTHING) {
          markNothingDone();
        }
        add(
            part,
            "failed",
            String.valueOf(e.getMessage()),
            Optional.ofNullable(e.getCause()).map(DoctorCommand::origin));
      }
    }

    private void add(String part, String state, String detail, Optional<String> cause) {
      String row = "%-18s %-7s %s";
      lines.add(
          Json.object()
              .put("part", part)
              .put("state", state)
              .put("detail", detail)
              .put("cause", cause),
          String.format(Locale.ROOT, row, part, state, detail)
              + cause.map(text -> String.format(Locale.ROOT, "%n" + row, "", "", text)).orElse(""));
    }
  }

  /** The system's own words, which name the file that is missing. */
  private static String origin(Throwable failure) {
    return failure.getCause() == null
        ? String.valueOf(failure.getMessage())
        : origin(failure.getCause());
  }
}
