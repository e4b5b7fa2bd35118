package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Messages;
import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "networks",
    description = "List the face networks, download them, or take them from a folder.",
    subcommands = {NetworksCommand.Get.class, NetworksCommand.Add.class},
    footer = {
      "%nThey are kept in FACESPACE_NETWORKS, or else in your cache folder. FACESPACE_OFFLINE=1 forbids downloads.",
      "%nExamples:",
      "  facespace networks",
      "  facespace networks get",
      "  facespace networks add /media/usb"
    })
final class NetworksCommand extends Subcommand {
  @Override
  void run() {
    list(List.of(PublishedNetwork.values()), output);
  }

  private static void list(List<PublishedNetwork> shown, Output output) {
    Networks networks = Networks.standard();
    Output.Lines lines = output.open("name installed file bytes licence address");
    for (PublishedNetwork network : shown) {
      Optional<Path> file = networks.file(network);
      lines.add(
          Json.object()
              .put("name", network.toString())
              .put("installed", file.isPresent())
              .put("file", file)
              .put("bytes", network.bytes())
              .put("licence", network.licence())
              .put("address", network.address()),
          String.format(
              Locale.ROOT,
              "%-7s %-10s %s %s (%s, %.1f MB)%n%19s%s",
              network,
              file.isPresent() ? "installed" : "missing",
              network.title(),
              network.purpose(),
              network.licence(),
              network.bytes() / 1e6,
              "",
              file.map(Path::toString).orElse(network.address().toString())));
    }
  }

  @Command(
      name = "get",
      description = "Download networks from their makers.",
      footer = {"%nExamples:", "  facespace networks get", "  facespace networks get sface"})
  static final class Get extends Subcommand {
    @Parameters(
        paramLabel = "NAME",
        description = "Any of ${COMPLETION-CANDIDATES}. Default: yunet and resnet.")
    private List<PublishedNetwork> names = new ArrayList<>();

    @Override
    void run() {
      List<PublishedNetwork> got = new ArrayList<>();
      for (PublishedNetwork network : names.isEmpty() ? PublishedNetwork.DEFAULTS : names) {
        try {
          Networks.standard().get(network, console);
          got.add(network);
        } catch (FacespaceException e) {
          console.markFailure();
          console.note(Messages.of(e));
        }
      }
      list(got, output);
      nothingDone = got.isEmpty();
    }
  }

  @Command(
      name = "add",
      description = "Take the networks from anywhere under a folder, known by their checksums.",
      footer = {
        "%nExamples:",
        "  facespace networks add /media/usb",
        "  facespace networks add venv/    # a Python that has face_recognition"
      })
  static final class Add extends Subcommand {
    @Parameters(
        arity = "1..*",
        paramLabel = "FOLDER",
        description = "Where to search, or a network's file.")
    private List<Path> sources = new ArrayList<>();

    @Override
    void run() {
      Set<PublishedNetwork> found = EnumSet.noneOf(PublishedNetwork.class);
      sources.forEach(source -> found.addAll(Networks.standard().add(source).keySet()));
      if (found.isEmpty()) {
        throw new FacespaceException(
            "No file in %s has the checksum of a network. 'facespace networks' shows where to get each."
                .formatted(sources.stream().map(Path::toString).collect(Collectors.joining(", "))));
      }
      list(List.copyOf(found), output);
    }
  }
}
