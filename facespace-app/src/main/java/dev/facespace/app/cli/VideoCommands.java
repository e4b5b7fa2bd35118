package dev.facespace.app.cli;

import java.util.List;

final class VideoCommands {
  static final List<Class<?>> ALL = List.of(WatchCommand.class);

  private VideoCommands() {}
}
