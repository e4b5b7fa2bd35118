package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.files.FileKinds;
import dev.facespace.internal.files.FolderContents;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns the command line's paths into pictures, sources and models. */
final class Inputs {
  private Inputs() {}

  /** The files of PICTURE arguments. A missing one stays, to be reported when it is read. */
  static List<Path> pictures(List<Path> arguments, Console console) {
    List<Path> files = new ArrayList<>();
    List<Path> raw = new ArrayList<>();
    for (Path path : arguments) {
      if (Files.isDirectory(path)) {
        FolderContents contents = FolderContents.of(path);
        files.addAll(contents.pictures());
        raw.addAll(contents.loneRawFiles());
      } else {
        files.add(path);
      }
    }
    Optional<String> note = FolderContents.rawNote(raw);
    if (files.isEmpty()) {
      String folders = arguments.stream().map(Path::toString).collect(Collectors.joining(", "));
      throw new FacespaceException(
          "There is no picture in " + folders + ". " + note.orElse("Check the path."));
    }
    note.ifPresent(console::note);
    return files;
  }

  /**
   * The named photos of SOURCE arguments; the console hears where they could be read in two ways.
   */
  static List<Labelled> sources(List<Path> arguments, Console console) {
    return arguments.stream()
        .flatMap(source -> Source.read(source, console::note).stream())
        .toList();
  }

  /** The pictures of SOURCE or PICTURE arguments whose names do not matter. */
  static List<Path> unnamed(List<Path> arguments, Console console) {
    return arguments.stream()
        .flatMap(
            path ->
                Files.isDirectory(path) || FileKinds.isPicture(path)
                    ? pictures(List.of(path), console).stream()
                    : Source.read(path).stream().map(Labelled::file))
        .toList();
  }

  static boolean isModel(Path file) {
    return Files.isRegularFile(file) && ModelFile.isModel(file);
  }

  /** The model of a gallery or of a model file, ready for pictures. */
  static Model model(Path file, Console console) {
    if (isModel(file)) {
      Model model = Model.load(file);
      if (model.recipe().requireNetwork(file.toString()).improved().isPresent()) {
        console.note(
            file
                + " was made without dlib's ResNet. Train it again, and it will be more accurate.");
      }
      return model;
    }
    try (Gallery gallery = gallery(file, console)) {
      return gallery.model();
    }
  }

  /** A gallery that is about to be shown pictures, and so needs its network. */
  static Gallery gallery(Path file, Console console) {
    Gallery gallery = Gallery.openExisting(file).movedUp(console);
    gallery.recipe().requireNetwork(file.toString());
    return gallery;
  }

  /** The recipe of a gallery, unless that is yet to be made. */
  static Optional<Recipe> storedRecipe(Path file, Console console) {
    if (file.toFile().length() == 0) {
      return Optional.empty();
    }
    try (Gallery gallery = Gallery.openExisting(file).movedUp(console)) {
      return Optional.of(gallery.recipe());
    }
  }

  /** Whether a GALLERY argument is a folder or a list of known people instead. */
  static boolean isSource(Path path) {
    return Files.isDirectory(path)
        || path.toString().toLowerCase(Locale.ROOT).matches(".*\\.(csv|tsv|txt)");
  }
}
