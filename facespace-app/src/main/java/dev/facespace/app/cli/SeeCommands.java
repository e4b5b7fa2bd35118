package dev.facespace.app.cli;

import java.util.List;

final class SeeCommands {
  static final List<Class<?>> ALL = List.of();

  private SeeCommands() {}
}
