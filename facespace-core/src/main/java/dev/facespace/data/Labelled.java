package dev.facespace.data;

import dev.facespace.internal.names.Names;
import java.nio.file.Path;
import java.util.Map;

/**
 * A picture file and whom or what it shows. The file has not been opened, and may be missing.
 *
 * @param columns a list's other columns by their headings in lower case; empty for a folder
 */
public record Labelled(Path file, String name, Map<String, String> columns) {
  public Labelled {
    name = Names.clean(name);
    columns = Map.copyOf(columns);
  }

  public Labelled(Path file, String name) {
    this(file, name, Map.of());
  }
}
