package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.internal.csv.Sheet;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.files.FileNames;
import dev.facespace.internal.files.FolderContents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Lists labelled pictures from a folder with a subfolder for each name, a folder of pictures named
 * after their people, or a CSV list. No picture is decoded, and one that is damaged or missing
 * stays in the listing, to be reported when it is read.
 */
public final class Source {
  private Source() {}

  /** As {@link #read(Path, Consumer)}, without the notes. */
  public static List<Labelled> read(Path source) {
    return read(source, note -> {});
  }

  /**
   * A list's pictures in its order, or a folder's in sorted order, subfolders first.
   *
   * @param notes told, in a sentence fit to show, where a folder could be read in two ways, and of
   *     camera raw files that are passed over
   * @throws FacespaceException if the source cannot be read, holds no picture, or has a faulty row
   */
  public static List<Labelled> read(Path source, Consumer<String> notes) {
    List<Labelled> found;
    if (Files.isDirectory(source)) {
      found = readFolder(source, notes);
    } else if (Files.exists(source) && FileKinds.isPicture(source)) {
      found = FlatFolder.label(List.of(source), Set.of(), notes);
    } else {
      found = new PictureList(Sheet.read(source)).read();
    }
    if (found.isEmpty()) {
      throw new FacespaceException(
          source
              + " holds no pictures. Give a folder with a subfolder for each person, a folder of"
              + " pictures named after their people, or a CSV list of file and name.");
    }
    return List.copyOf(found);
  }

  private static List<Labelled> readFolder(Path source, Consumer<String> notes) {
    try {
      List<Path> entries = new FolderContents(Set.of()).entries(source);
      List<Path> raw = new ArrayList<>(FolderContents.loneRawFiles(entries));
      List<Labelled> found = readSubfolders(source, entries, notes, raw);
      FolderContents.rawNote(raw).ifPresent(notes);
      Set<String> people = found.stream().map(Labelled::name).collect(Collectors.toSet());
      List<Path> loose = entries.stream().filter(FileKinds::isPicture).toList();
      if (!people.isEmpty() && !loose.isEmpty()) {
        notes.accept(
            "Pictures that lie in %s beside the people's folders are named after their files: %s."
                .formatted(source, FileNames.of(loose.get(0)) + (loose.size() > 1 ? ", ..." : "")));
      }
      found.addAll(FlatFolder.label(loose, people, notes));
      return found;
    } catch (IOException e) {
      throw FacespaceException.reading(source, e);
    }
  }

  private static List<Labelled> readSubfolders(
      Path source, List<Path> entries, Consumer<String> notes, List<Path> raw) throws IOException {
    List<Path> folders = entries.stream().filter(Files::isDirectory).toList();
    Set<Path> above = FolderContents.ancestors(source);
    above.add(source.toRealPath());
    // A link in one person's folder must not lead into another's.
    Set<Path> barred = new HashSet<>(above);
    for (Path folder : folders) {
      barred.add(folder.toRealPath());
    }
    List<Labelled> found = new ArrayList<>();
    for (Path folder : folders) {
      if (!above.contains(folder.toRealPath())) {
        barred.remove(folder.toRealPath());
        FolderContents contents = new FolderContents(barred).enter(folder);
        raw.addAll(contents.loneRawFiles());
        List<Path> pictures = contents.pictures();
        noteNesting(folder, pictures, notes);
        String name = FileNames.of(folder);
        pictures.forEach(picture -> found.add(labelled(picture, name)));
      }
    }
    return found;
  }

  /** A folder of nothing but folders may be one person's albums, or the source that was meant. */
  private static void noteNesting(Path folder, List<Path> pictures, Consumer<String> notes) {
    Set<Path> parents = pictures.stream().map(Path::getParent).collect(Collectors.toSet());
    if (parents.size() > 1 && !parents.contains(folder)) {
      notes.accept(
          ("The %s folders in %s are all taken to show \"%s\"."
                  + " If each is a person, give that folder as the source.")
              .formatted(parents.size(), folder, FileNames.of(folder)));
    }
  }

  static Labelled labelled(Path file, String name) {
    try {
      return new Labelled(file, name);
    } catch (FacespaceException e) {
      throw new FacespaceException(file + " cannot be named from its path. " + e.getMessage(), e);
    }
  }
}
