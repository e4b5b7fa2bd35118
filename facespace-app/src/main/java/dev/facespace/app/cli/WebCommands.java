package dev.facespace.app.cli;

import java.util.List;

final class WebCommands {
  static final List<Class<?>> ALL = List.of(ServeCommand.class);

  private WebCommands() {}
}
