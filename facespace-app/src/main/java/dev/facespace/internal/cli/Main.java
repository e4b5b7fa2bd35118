package dev.facespace.internal.cli;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.internal.network.Installed;
import dev.facespace.internal.output.Messages;
import dev.facespace.internal.platform.Host;
import dev.facespace.internal.platform.NativeCode;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code facespace} command. */
@Command(
    name = "facespace",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    usageHelpAutoWidth = true,
    sortOptions = false,
    description = "Face recognition by subspace methods, on your own machine.",
    footer = {
      "%nExamples:",
      "  facespace demo",
      "  facespace identify known/ photos/",
      "  facespace enroll people.faces known/",
      "  facespace identify people.faces party.jpg --format json",
      "%nExit status: 0 done, 1 some inputs failed, 2 nothing could be done."
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          EnrollCommand.class,
          IdentifyCommand.class,
          VerifyCommand.class,
          DetectCommand.class,
          EmbedCommand.class,
          InfoCommand.class,
          PeopleCommands.ListPeople.class,
          PeopleCommands.Rename.class,
          PeopleCommands.Merge.class,
          PeopleCommands.Move.class,
          PeopleCommands.Remove.class,
          PeopleCommands.Forget.class,
          PeopleCommands.Check.class,
          PeopleCommands.Undo.class,
          ConvertCommand.class,
          TrainCommand.class,
          ImportCommand.class,
          EvaluateCommand.class,
          ReportCommand.class,
          ProjectCommand.class,
          ReconstructCommand.class,
          MorphCommand.class,
          ClusterCommand.class,
          AlbumCommand.class,
          FindCommand.class,
          WatchCommand.class,
          ServeCommand.class,
          NetworksCommand.class,
          DoctorCommand.class,
          Completion.class);

  final Console console;

  private Main(Console console) {
    this.console = console;
  }

  public static void main(String[] args) {
    Host.dedicate();
    try {
      String[] typed = Host.isWindows() ? Windows.arguments(args) : args;
      System.exit(Preloader.during(typed, () -> run(Console.standard(), typed)));
    } catch (UnsatisfiedLinkError noConsole) {
      System.err.println(noConsole.getMessage());
      System.exit(ExitStatus.FAILED);
    }
  }

  /** Runs a command and returns its exit status. */
  public static int run(Writer out, Writer err, String... args) {
    return run(new Console(out, err, false), args);
  }

  private static int run(Console console, String... args) {
    try (console) {
      Installed.reportTo(console, missing -> console.note(Messages.of(missing, Hint.GET_NETWORKS)));
      CommandLine line = parser(console, args);
      try {
        return line.execute(args);
      } catch (OutOfMemoryError e) {
        console.note("There is not enough memory. Allow more, such as JAVA_OPTS=-Xmx8g.");
        return ExitStatus.FAILED;
      } catch (LinkageError e) {
        return failure(
            console,
            NativeCode.latestFailure().<Throwable>map(UnsatisfiedLinkError::new).orElse(e));
      }
    }
  }

  private static CommandLine parser(Console console, String... args) {
    CommandLine line = new CommandLine(new Main(console));
    String version = Main.class.getPackage().getImplementationVersion();
    version = Objects.requireNonNullElse(version, "(unpackaged)");
    line.getCommandSpec().version("Facespace " + version);
    // Reading every command's options would slow each start, so only the named one is read.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> args.length > 0)
            .filter(type -> args[0].equals(type.getAnnotation(Command.class).name()))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    if (named.isEmpty()) {
      line.addSubcommand(new CommandLine.HelpCommand());
    }
    return line.setOut(console.out())
        .setErr(console.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((e, unused) -> misuse(console, e))
        .setExecutionExceptionHandler((e, command, parsed) -> failure(console, e));
  }

  private static int misuse(Console console, CommandLine.ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(console.err());
      return ExitStatus.FAILED;
    }
    console.note(String.valueOf(e.getMessage()));
    CommandLine.UnmatchedArgumentException.printSuggestions(e, console.err());
    console.note("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitStatus.FAILED;
  }

  private static int failure(Console console, Throwable e) {
    if (e instanceof FacespaceException
        || e instanceof IllegalArgumentException
        || e instanceof UnsatisfiedLinkError) {
      console.note(Messages.of(e));
    } else if (System.getenv("FACESPACE_DEBUG") == null) {
      console.note("Facespace has a fault: " + e + ". FACESPACE_DEBUG=1 shows where.");
    } else {
      e.printStackTrace(console.err());
    }
    return ExitStatus.FAILED;
  }

  @Command(
      name = "completion",
      description = "Print a completion script for bash and zsh.",
      footer = {"%nExample:", "  source <(facespace completion)"})
  static final class Completion implements Runnable {
    @ParentCommand private @Nullable Main main;

    @Override
    public void run() {
      Console console = Objects.requireNonNull(main).console;
      console.out().print(AutoComplete.bash("facespace", parser(console)));
    }
  }
}
