package dev.facespace.data;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lists labelled pictures: a folder for each name, a flat folder, or a CSV list. */
public final class Source {
  private Source() {}

  public static List<Labelled> read(Path source) {
    try {
      List<Labelled> found = new ArrayList<>();
      if (!Files.isDirectory(source)) {
        FileNames names = new FileNames();
        for (String line : Files.readAllLines(source)) {
          String[] cells = line.split("[,;]", -1);
          if (cells.length > 1 && !cells[0].equals("file")) {
            found.add(new Labelled(names.resolve(source.resolveSibling(""), cells[0]), cells[1]));
          }
        }
        return found;
      }
      for (Path entry : Pictures.entries(source)) {
        String name = FileNames.of(entry);
        if (Files.isDirectory(entry)) {
          Set<Path> entered = new HashSet<>(Set.of(source.toRealPath()));
          Pictures.belowOrItself(entry, entered).forEach(f -> found.add(new Labelled(f, name)));
        } else if (Pictures.isPicture(entry)) {
          found.add(new Labelled(entry, name.replaceFirst("\\.[^.]*$", "")));
        }
      }
      return found;
    } catch (IOException e) {
      throw FacespaceException.reading(source, e);
    }
  }
}
