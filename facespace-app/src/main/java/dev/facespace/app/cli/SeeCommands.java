package dev.facespace.app.cli;

import java.util.List;

/** The commands that look into face space. */
final class SeeCommands {
  static final List<Class<?>> ALL =
      List.of(
          ReportCommand.class, ProjectCommand.class, ReconstructCommand.class, MorphCommand.class);

  private SeeCommands() {}
}
