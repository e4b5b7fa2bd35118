package dev.facespace.app.cli;

import dev.facespace.FacespaceException;
import dev.facespace.album.Album;
import dev.facespace.album.Group;
import dev.facespace.album.Indexes;
import dev.facespace.app.Answers;
import dev.facespace.app.Json;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The part of an album's index that a command was asked about, with paths as they were typed. */
final class AlbumView {
  /** The help for an ALBUM argument. */
  static final String ARGUMENT = "A folder that 'cluster' has read, or the gallery that it used.";

  private final Map<Path, Path> typedByReal = new LinkedHashMap<>();

  /** The faces in these folders; with none, all faces. */
  AlbumView(List<Path> folders) {
    folders.forEach(folder -> typedByReal.putIfAbsent(Album.asFarAsItExists(folder), folder));
  }

  /** The gallery that an ALBUM argument names. */
  static Path galleryOf(Path argument) {
    String remedy = "Run 'cluster' on it or, if that had --gallery, name the gallery here.";
    return Files.isDirectory(argument)
        ? Indexes.standard()
            .find(List.of(argument))
            .orElseThrow(
                () -> new FacespaceException(argument + " has no index of its own. " + remedy))
        : argument;
  }

  /** Works on the album that an ALBUM argument names. */
  static void open(Path argument, BiConsumer<Album, AlbumView> work) {
    List<Path> folders = Files.isDirectory(argument) ? List.of(argument) : List.of();
    Path file = galleryOf(argument);
    try (Gallery gallery = Gallery.openExisting(file)) {
      Album album = Album.in(gallery);
      if (album.folders().isEmpty() && album.faces().isEmpty()) {
        throw new FacespaceException(
            "%s indexes no album. Run 'cluster FOLDER --gallery %s' first.".formatted(file, file));
      }
      work.accept(album, new AlbumView(folders));
    }
  }

  List<Sighting> within(List<Sighting> faces) {
    return faces.stream()
        .filter(face -> typedByReal.isEmpty() || asTyped(face.file()).isPresent())
        .toList();
  }

  private Optional<Path> asTyped(Path file) {
    return typedByReal.entrySet().stream()
        .filter(folder -> file.startsWith(folder.getKey()))
        .map(folder -> folder.getValue().resolve(folder.getKey().relativize(file)))
        .findFirst();
  }

  String file(Sighting face) {
    return asTyped(face.file()).orElse(face.file()).toString();
  }

  /** Prints faces: as text under their groups, and otherwise in the order of their files. */
  void print(List<Sighting> faces, Output output, Console console) {
    if (!output.isText()) {
      Output.Lines lines =
          output.open(
              console, "file box.x box.y box.width box.height group name face".split(" ", -1));
      byFile(faces).forEach(face -> lines.add(json(face), ""));
      return;
    }
    for (Group group : Group.of(faces)) {
      console.print(title(group));
      group.faces().forEach(face -> console.print(line(face)));
    }
    List<Sighting> alone = faces.stream().filter(face -> face.group().isEmpty()).toList();
    if (!alone.isEmpty()) {
      console.print("Alone  (" + Words.faces(Group.distinct(alone).size()) + ")");
      byFile(alone).forEach(f -> console.print(line(f) + f.name().map(n -> "  " + n).orElse("")));
    }
  }

  static List<Sighting> byFile(List<Sighting> faces) {
    return faces.stream()
        .sorted(Comparator.comparing(Sighting::file).thenComparingLong(Sighting::id))
        .toList();
  }

  static String title(Group group) {
    return "Group %s%s  (%s)"
        .formatted(
            group.number(),
            group.name().map(name -> ": " + name).orElse(""),
            Words.faces(group.size()));
  }

  private String line(Sighting face) {
    return "  " + face.id() + "  " + file(face) + " " + Words.box(face.face().box());
  }

  private Json json(Sighting face) {
    return Json.object()
        .put("file", file(face))
        .put("box", Answers.box(face.face().box()))
        .put("group", face.group().isPresent() ? face.group().orElseThrow() : null)
        .put("name", face.name())
        .put("face", face.id())
        .put("confirmed", face.confirmed());
  }
}
