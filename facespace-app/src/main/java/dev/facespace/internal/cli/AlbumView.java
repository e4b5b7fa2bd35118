package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.album.Album;
import dev.facespace.album.Group;
import dev.facespace.album.Indexes;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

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
    openGallery(argument, (gallery, view) -> work.accept(Album.in(gallery), view));
  }

  static void openGallery(Path argument, BiConsumer<Gallery, AlbumView> work) {
    List<Path> folders = Files.isDirectory(argument) ? List.of(argument) : List.of();
    Path file = galleryOf(argument);
    try (Gallery gallery = Gallery.openExisting(file)) {
      Album album = Album.in(gallery);
      if (album.folders().isEmpty() && album.faces().isEmpty()) {
        throw new FacespaceException(
            "%s indexes no album. Run 'cluster FOLDER --gallery %s' first.".formatted(file, file));
      }
      work.accept(gallery, new AlbumView(folders));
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

  String file(Path file) {
    return asTyped(file).orElse(file).toString();
  }

  String file(Sighting face) {
    return file(face.file());
  }

  /** Without the groups that are junk, of which the console hears. */
  static List<Sighting> withoutJunk(List<Sighting> faces, Console console) {
    Set<Integer> junk =
        Group.of(faces).stream()
            .filter(Group::isJunk)
            .map(Group::number)
            .collect(Collectors.toSet());
    if (!junk.isEmpty()) {
      console.note(
          "Left out %s of blurred or doubtful faces, which --all shows."
              .formatted(Words.count(junk.size(), "group", "groups")));
    }
    return faces.stream().filter(face -> !junk.contains(face.group().orElse(0))).toList();
  }

  /** Prints faces as JSON or CSV, in their order. */
  void printLines(List<Sighting> faces, Output output, Console console) {
    Output.Lines lines =
        output.open(
            console,
            "file box.x box.y box.width box.height group name face taken seconds".split(" ", -1));
    faces.forEach(face -> lines.add(json(face), ""));
  }

  /** Prints faces: as text under their groups, and otherwise in the order of their files. */
  void print(List<Sighting> faces, Output output, Console console) {
    if (!output.isText()) {
      printLines(byFile(faces), output, console);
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
    return "  " + face.id() + "  " + place(face);
  }

  /** A face's file, and where it lies in that. */
  String place(Sighting face) {
    String time =
        face.seconds().isEmpty()
            ? ""
            : String.format(Locale.ROOT, " at %.1f s", face.seconds().getAsDouble());
    return file(face) + time + " " + Words.box(face.face().box());
  }

  private Json json(Sighting face) {
    return Json.object()
        .put("file", file(face))
        .put("box", Answers.box(face.face().box()))
        .put("group", face.group().isPresent() ? face.group().orElseThrow() : null)
        .put("name", face.name())
        .put("face", face.id())
        .put("confirmed", face.confirmed())
        .put("taken", face.taken().map(DateTimeFormatter.ISO_LOCAL_DATE_TIME::format))
        .put("seconds", face.seconds().isPresent() ? face.seconds().getAsDouble() : null);
  }
}
