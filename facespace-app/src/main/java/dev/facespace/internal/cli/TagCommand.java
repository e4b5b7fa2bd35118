package dev.facespace.internal.cli;

import dev.facespace.album.Tagging;
import dev.facespace.internal.output.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "tag",
    description = "Write the names to XMP sidecars, for other photo programs. No photo is changed.",
    footer = {
      "%nExamples:",
      "  facespace album tag Pictures/ --dry-run",
      "  facespace album tag Pictures/ --to sidecars/"
    })
final class TagCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "ALBUM", description = AlbumView.ARGUMENT)
  private Path where = Path.of("");

  @Option(names = "--to", paramLabel = "FOLDER", description = "Write here, not beside the photos.")
  private @Nullable Path folder;

  @Option(names = "--all", description = "Also names that are neither confirmed nor beyond doubt.")
  private boolean all;

  @Option(names = "--dry-run", description = "List the sidecars that would change, and write none.")
  private boolean dryRun;

  @Mixin private Output output = new Output();

  @Override
  void run() {
    AlbumView.openGallery(
        where,
        (gallery, view) -> {
          Tagging tagging = Tagging.of(gallery);
          tagging = Files.isDirectory(where) ? tagging.within(where) : tagging;
          tagging = folder == null ? tagging : tagging.to(folder);
          tagging = all ? tagging.withUnsureNames() : tagging;
          print(dryRun ? tagging.dryRun(console()) : tagging.write(console()), view);
        });
  }

  private void print(Tagging.Result result, AlbumView view) {
    Output.Lines lines = output.open(console(), "file");
    result.written().stream()
        .map(view::file)
        .forEach(file -> lines.add(Json.object().put("file", file), file));
    String unsure =
        result.unsure() == 0
            ? ""
            : " Left out %s whose names are less sure; --all writes them."
                .formatted(Words.faces(result.unsure()));
    console()
        .note(
            "%s %s; %s unchanged.%s"
                .formatted(
                    dryRun ? "Would write" : "Wrote",
                    Words.count(result.written().size(), "sidecar", "sidecars"),
                    result.unchanged(),
                    unsure));
  }
}
