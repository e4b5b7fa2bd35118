package dev.facespace.app.cli;

import java.util.List;

final class AlbumCommands {
  static final List<Class<?>> ALL = List.of();

  private AlbumCommands() {}
}
