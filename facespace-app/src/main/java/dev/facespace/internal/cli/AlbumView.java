package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.album.Album;
import dev.facespace.album.Group;
import dev.facespace.album.Indexes;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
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
import java.util.stream.Collectors;

/** The part of an album's index that a command was asked about, with paths as they were typed. */
final class AlbumView {
  private final Output output;
  private final Console console;
  private final Map<Path, Path> typedByReal = new LinkedHashMap<>();

  /** The faces in these folders; with none, all faces. */
  AlbumView(List<Path> folders, Output output) {
    this.output = output;
    this.console = output.console();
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
  List<Sighting> withoutJunk(List<Sighting> faces) {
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
  void printLines(List<Sighting> faces) {
    Output.Lines lines = output.open("file " + Output.BOX + " group name face taken seconds");
    faces.forEach(face -> lines.add(json(face), ""));
  }

  /** Prints faces: as text under their groups, and otherwise in the order of their files. */
  void print(List<Sighting> faces) {
    if (!output.isText()) {
      printLines(byFile(faces));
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

  private static List<Sighting> byFile(List<Sighting> faces) {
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
    return Answers.located(file(face), face.face())
        .put("group", face.group())
        .put("name", face.name())
        .put("face", face.id())
        .put("confirmed", face.confirmed())
        .put("taken", face.taken().map(DateTimeFormatter.ISO_LOCAL_DATE_TIME::format))
        .put("seconds", face.seconds());
  }
}
