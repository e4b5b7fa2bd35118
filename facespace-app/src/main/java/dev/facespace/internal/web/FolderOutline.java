package dev.facespace.internal.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.facespace.data.Labelled;
import dev.facespace.data.Pictures;
import dev.facespace.data.Source;
import dev.facespace.internal.names.Names;
import dev.facespace.internal.output.Json;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Names the photos of a folder that lies on the client's side, just as {@link Source} would. The
 * folder's outline, each file with only its first bytes, is rebuilt inside a scratch archive, where
 * no path can lead to a real file.
 */
final class FolderOutline {
  private static final int LONGEST_PATH = 1024;
  private static final int DEEPEST = 32;

  private FolderOutline() {}

  /** Takes objects with a {@code path} within the folder and its {@code start} in Base64. */
  static Json names(Call call) throws IOException {
    List<JsonNode> files = call.list("files");
    String title = call.optionalText("folder").filter(name -> !name.isBlank()).orElse("folder");
    Path scratch = Files.createTempDirectory(call.scratch(), "outline");
    Path archive = scratch.resolve("outline.zip");
    try (FileSystem outline =
        FileSystems.newFileSystem(archive, Map.of("create", true, "noCompression", true))) {
      return names(files, Files.createDirectory(outline.getPath("/", Names.toFileName(title))));
    } finally {
      Files.deleteIfExists(archive);
      Files.delete(scratch);
    }
  }

  private static Json names(List<JsonNode> files, Path folder) {
    Map<Path, String> given = new HashMap<>();
    for (JsonNode file : files) {
      String path = file.path("path").asText();
      given.put(add(folder, path, Base64.getDecoder().decode(file.path("start").asText())), path);
    }
    List<String> notes = new ArrayList<>();
    List<Labelled> photos =
        Pictures.find(folder).isEmpty() ? List.of() : Source.read(folder, notes::add);
    return Json.object()
        .put("notes", notes)
        .put(
            "photos",
            photos.stream()
                .map(
                    one -> Json.object().put("path", given.get(one.file())).put("name", one.name()))
                .toList());
  }

  private static Path add(Path folder, String path, byte[] start) {
    // The replacement character would be taken for a name that the locale could not read.
    Path file = folder.resolve(path.replace('\uFFFD', '_')).normalize();
    if (!file.startsWith(folder) || file.getNameCount() > DEEPEST || path.length() > LONGEST_PATH) {
      throw illegal(path);
    }
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, start);
    } catch (IOException e) {
      throw illegal(path);
    }
  }

  private static Problem illegal(String path) {
    return new Problem(400, "'%.80s' is not the path of a file within a folder.".formatted(path));
  }
}
