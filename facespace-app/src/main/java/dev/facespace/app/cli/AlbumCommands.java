package dev.facespace.app.cli;

import java.util.List;

/** The commands that sort photo albums. */
final class AlbumCommands {
  static final List<Class<?>> ALL =
      List.of(ClusterCommand.class, AlbumCommand.class, FindCommand.class);

  private AlbumCommands() {}
}
