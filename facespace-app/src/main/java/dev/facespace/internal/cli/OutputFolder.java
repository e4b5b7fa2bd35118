package dev.facespace.internal.cli;

import dev.facespace.image.Image;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A folder for pictures that are made from the user's, which never replace any of theirs. */
final class OutputFolder {
  private final Path folder;
  private final Set<Path> originals = new HashSet<>();
  private final Map<Path, String> stems = new HashMap<>();

  /** The folder that an option names, made if need be. */
  static Optional<OutputFolder> ifAsked(@Nullable Path folder, List<Path> inputs) {
    return Optional.ofNullable(folder).map(path -> new OutputFolder(path, inputs));
  }

  /** Gives each input a stem of its own: its file's name, numbered where that is taken. */
  private OutputFolder(Path folder, List<Path> inputs) {
    this.folder = OutputFile.writing(folder, OutputFile.folder(folder)::toRealPath);
    Set<String> taken = new HashSet<>();
    for (Path input : inputs) {
      if (Files.exists(input)) {
        originals.add(OutputFile.writing(folder, input::toRealPath));
      }
      String name = String.valueOf(input.getFileName()).replaceFirst("(?<=.)\\.\\w{3,4}$", "");
      String stem = name;
      for (int copy = 2; !taken.add(stem.toLowerCase(Locale.ROOT)); copy++) {
        stem = name + "-" + copy;
      }
      stems.put(input, stem);
    }
  }

  /** Writes what was made from an input, under its stem and a suffix such as {@code -face1.png}. */
  Path write(Path input, String suffix, Image picture) {
    String name = stems.get(input) + suffix;
    while (originals.contains(folder.resolve(name)) || Files.isSymbolicLink(folder.resolve(name))) {
      name = "new-" + name;
    }
    picture.write(folder.resolve(name));
    return folder.resolve(name);
  }
}
