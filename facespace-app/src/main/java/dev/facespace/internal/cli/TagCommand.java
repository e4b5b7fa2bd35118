package dev.facespace.internal.cli;

import dev.facespace.album.Tagging;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "tag",
    description = "Write the names to XMP sidecars, for other photo programs. No photo is changed.",
    footer = {
      "%nExamples:",
      "  facespace album tag Pictures/ --dry-run",
      "  facespace album tag Pictures/ --to sidecars/"
    })
final class TagCommand extends AlbumCommand.OnAlbum {
  @Option(names = "--to", paramLabel = "FOLDER", description = "Write here, not beside the photos.")
  private @Nullable Path folder;

  @Option(names = "--all", description = "Also names that are neither confirmed nor beyond doubt.")
  private boolean all;

  @Option(names = "--dry-run", description = "List the sidecars that would change, and write none.")
  private boolean dryRun;

  @Override
  void runOnAlbum() {
    Tagging tagging = Tagging.of(gallery);
    tagging = Files.isDirectory(where) ? tagging.within(where) : tagging;
    tagging = folder == null ? tagging : tagging.to(folder);
    tagging = all ? tagging.withUnsureNames() : tagging;
    Tagging.Result result = dryRun ? tagging.dryRun(console) : tagging.write(console);
    Output.Lines lines = output.open("file");
    result.written().stream()
        .map(view::file)
        .forEach(file -> lines.add(Json.object().put("file", file), file));
    String unsure =
        result.unsure() == 0
            ? ""
            : " Left out %s whose names are less sure; --all writes them."
                .formatted(Words.faces(result.unsure()));
    String sidecars = Words.count(result.written().size(), "sidecar", "sidecars");
    String verb = dryRun ? "Would write" : "Wrote";
    console.note("%s %s; %s unchanged.%s".formatted(verb, sidecars, result.unchanged(), unsure));
  }
}
