package dev.facespace.internal.web;

import dev.facespace.internal.cli.Main;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * {@code facespace serve new.faces} in a folder, with {@code temporary} in it. Closing kills it.
 */
record ServerProcess(Process process, URI address) implements AutoCloseable {
  static ServerProcess start(Path folder, Map<String, String> environment, String... options)
      throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("temporary")),
            Main.class.getName(),
            "serve",
            "new.faces",
            "--port=0");
    command.command().addAll(List.of(options));
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    command.environment().putAll(environment);
    Process process = command.directory(folder.toFile()).start();
    return new ServerProcess(
        process, URI.create(process.inputReader(StandardCharsets.UTF_8).readLine()));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
