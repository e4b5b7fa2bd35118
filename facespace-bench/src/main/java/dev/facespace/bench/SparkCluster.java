package dev.facespace.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** A standalone Spark master and two workers of one core each, which listen on loopback only. */
final class SparkCluster implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final Bench bench;
  private final Path home;
  private final String master;
  private final List<Process> daemons = new CopyOnWriteArrayList<>();

  SparkCluster(Bench bench, Path home) throws IOException {
    this.bench = bench;
    this.home = home;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      master = "spark://" + HOST + ":" + free.getLocalPort();
    }
  }

  void start() throws IOException, InterruptedException {
    // An interrupted benchmark must not leave a cluster running.
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    String port = master.substring(master.lastIndexOf(':') + 1);
    daemon("master", "I have been elected leader", "master.Master", "--port", port);
    for (String worker : List.of("worker1", "worker2")) {
      daemon(
          worker,
          "Successfully registered",
          "worker.Worker",
          "--cores",
          "1",
          "--memory",
          "2g",
          "--work-dir",
          bench.scratch().resolve(worker).toString(),
          master);
    }
  }

  private void daemon(String name, String ready, String type, String... arguments)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of(
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "org.apache.spark.deploy." + type,
                "--host",
                HOST,
                "--webui-port",
                "0"));
    words.addAll(List.of(arguments));
    Process daemon = java(name, words).start();
    daemons.add(daemon);
    await(name, ready, daemon);
  }

  /** A {@code spark-submit} that waits for both executors before its context is ready. */
  ProcessBuilder submit(String name, Object... arguments) {
    String blas = bench.python().toAbsolutePath().resolveSibling("../lib").normalize().toString();
    String natives =
        "-Ddev.ludovic.netlib.blas.nativeLibPath=%s/libblas.so.3 -Ddev.ludovic.netlib.lapack.nativeLibPath=%s/liblapack.so.3"
            .formatted(blas, blas);
    List<String> words = new ArrayList<>(List.of("-Xmx3g", "--enable-native-access=ALL-UNNAMED"));
    words.addAll(List.of(natives.split(" (?=-D)")));
    words.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--master", master));
    Map.of(
            "spark.driver.host", HOST,
            "spark.ui.enabled", "false",
            "spark.cores.max", "2",
            "spark.executor.memory", "2g",
            "spark.executor.extraJavaOptions", natives,
            "spark.executorEnv.OPENBLAS_NUM_THREADS", "1",
            "spark.scheduler.minRegisteredResourcesRatio", "1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
        .forEach((key, value) -> words.addAll(List.of("--conf", key + "=" + value)));
    List.of(arguments).forEach(argument -> words.add(argument.toString()));
    return java(name, words);
  }

  private ProcessBuilder java(String name, List<String> arguments) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                home.resolve("jars") + "/*"));
    for (String opened : List.of("java.nio", "java.lang.invoke", "java.util", "sun.nio.ch")) {
      words.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    words.addAll(arguments);
    ProcessBuilder command = new ProcessBuilder(words).redirectError(log(name).toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                HOST,
                "SPARK_LOCAL_DIRS",
                bench.scratch().toString()));
    return command;
  }

  Path log(String name) {
    return bench.scratch().resolve(name + ".log");
  }

  /** Waits until a process has logged some text. */
  void await(String name, String text, Process process) throws IOException, InterruptedException {
    while (!Files.readString(log(name)).contains(text)) {
      if (process.waitFor(50, TimeUnit.MILLISECONDS)) {
        throw new IOException(name + " ended early:\n" + Files.readString(log(name)));
      }
    }
  }

  /** Kills the last worker's executor, with no chance to say goodbye. */
  void killExecutor() {
    daemons.get(daemons.size() - 1).children().findFirst().orElseThrow().destroyForcibly();
  }

  @Override
  public void close() {
    for (Process daemon : daemons) {
      daemon.descendants().forEach(ProcessHandle::destroyForcibly);
      daemon.destroyForcibly().onExit().join();
    }
  }
}
