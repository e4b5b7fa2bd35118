package dev.facespace.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.facespace.data.Source;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The server on loopback, with {@code auto} and {@code lfw-5}: one client's wait, eight clients'
 * photos a second beside the command line's, and its memory over many requests, good and bad.
 */
final class HttpBenchmark implements Benchmark {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String TOKEN = "benchmark";
  private static final int CLIENTS = 8;
  private static final int PHOTOS = 600;
  private static final int TIMED_ALONE = 200;
  private static final int MIXED = 10_000;

  private interface Request {
    void send(int number) throws IOException;
  }

  private final List<Path> photos = new ArrayList<>();
  private URI api = URI.create("");

  @Override
  public void run(Bench bench) throws Exception {
    Path gallery = bench.scratch().resolve("lfw.faces");
    // It ends with status 1 if any photo has no clear subject, and enrols the rest.
    bench
        .facespace("enroll", gallery, bench.data().resolve("splits/lfw-5-train.csv"))
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
    Source.read(bench.data().resolve("splits/lfw-5-test.csv")).stream()
        .limit(PHOTOS)
        .forEach(photo -> photos.add(photo.file()));

    Map<String, ArrayNode> expected = new HashMap<>();
    double startUp = Bench.seconds(1, () -> identifyByCommand(bench, gallery, 1, new HashMap<>()));
    double whole = Bench.seconds(1, () -> identifyByCommand(bench, gallery, PHOTOS, expected));
    Bench.report("Command line, its start left out", (PHOTOS - 1) / (whole - startUp), "photos/s");

    ProcessBuilder command = bench.facespace("serve", gallery, "--port", 0);
    command.environment().put("FACESPACE_TOKEN", TOKEN);
    Process server = command.start();
    try {
      api = URI.create(server.inputReader(StandardCharsets.UTF_8).readLine()).resolve("/api/");
      measureWait();
      measureThroughput(expected);
      measureMemory(server.toHandle());
    } finally {
      server.destroy();
      server.waitFor();
    }
  }

  private void identifyByCommand(Bench bench, Path gallery, int count, Map<String, ArrayNode> faces)
      throws Exception {
    List<Object> arguments = new ArrayList<>(List.of("identify", gallery, "--format", "json"));
    arguments.addAll(photos.subList(0, count));
    ProcessBuilder command = bench.facespace(arguments.toArray());
    for (String line : Bench.output(command).lines().toList()) {
      JsonNode face = JSON.readTree(line);
      ArrayNode own = faces.computeIfAbsent(face.get("file").asText(), f -> JSON.createArrayNode());
      if (face.hasNonNull("box")) {
        own.add(face);
      }
    }
  }

  /** From the server's first request on. */
  private void measureWait() throws Exception {
    double[] waits = new double[TIMED_ALONE];
    for (int i = 0; i < waits.length; i++) {
      int photo = i;
      waits[i] = 1000 * Bench.seconds(1, () -> identify(photo));
    }
    Arrays.sort(waits);
    Bench.report("One client's wait, median", waits[waits.length / 2], "ms");
    Bench.report("One client's wait, 95th percentile", waits[waits.length * 95 / 100], "ms");
  }

  private void measureThroughput(Map<String, ArrayNode> expected) throws Exception {
    String[] answers = new String[PHOTOS];
    double seconds = Bench.seconds(1, () -> inParallel(0, PHOTOS, i -> answers[i] = identify(i)));
    Bench.report("Eight clients", PHOTOS / seconds, "photos/s");
    // Scores differ in their last digits, since the command line multiplies many faces at once.
    Comparator<JsonNode> alike =
        (a, b) ->
            a.equals(b) || (a.isDouble() && Math.abs(a.asDouble() - b.asDouble()) < 1e-3) ? 0 : 1;
    for (int i = 0; i < PHOTOS; i++) {
      JsonNode wanted = Objects.requireNonNull(expected.get(photos.get(i).toString()));
      if (!wanted.equals(alike, JSON.readTree(answers[i]).get("faces"))) {
        throw new IllegalStateException("The server said " + answers[i] + ", not " + wanted);
      }
    }
  }

  private void measureMemory(ProcessHandle server) throws Exception {
    int step = MIXED / 5;
    for (int done = 0; done < MIXED; done += step) {
      inParallel(done, done + step, this::mixed);
      Bench.report(
          "Memory after " + (done + step) + " mixed requests",
          Bench.megabytes(server, "VmRSS"),
          "MB");
    }
  }

  private void mixed(int number) throws IOException {
    byte[] photo = Files.readAllBytes(photos.get(number % PHOTOS));
    byte[] none = {};
    switch (number % 10) {
      case 0, 1 -> identify(number % PHOTOS);
      case 2 -> send("preview", TOKEN, photo, 200);
      case 3 -> send("people", TOKEN, none, 200);
      case 4 -> send("faces/" + (1 + number % 500), TOKEN, none, 200);
      case 5 -> send("identify", TOKEN, Arrays.copyOf(photo, photo.length / 2), 422);
      case 6 -> send("identify", TOKEN, Arrays.copyOfRange(photo, 9, photo.length), 415);
      case 7 -> send("people", "wrong", none, 401);
      case 8 -> send("forget", TOKEN, photo, 400);
      default -> send("faces?name=nobody" + number, TOKEN, none, 404);
    }
  }

  private static void inParallel(int from, int to, Request request) throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      List<Callable<Integer>> all = new ArrayList<>();
      for (int i = from; i < to; i++) {
        int number = i;
        all.add(
            () -> {
              request.send(number);
              return number;
            });
      }
      for (Future<Integer> sent : clients.invokeAll(all)) {
        sent.get();
      }
    } finally {
      clients.shutdown();
    }
  }

  private String identify(int photo) throws IOException {
    Path file = photos.get(photo);
    String name = URLEncoder.encode(file.toString(), StandardCharsets.UTF_8);
    return send("identify?file=" + name, TOKEN, Files.readAllBytes(file), 200);
  }

  /** A request with a body is a POST. */
  private String send(String path, String token, byte[] body, int status) throws IOException {
    HttpURLConnection request = (HttpURLConnection) api.resolve(path).toURL().openConnection();
    request.setRequestProperty("Authorization", "Bearer " + token);
    if (body.length > 0) {
      request.setDoOutput(true);
      request.getOutputStream().write(body);
    }
    if (request.getResponseCode() != status) {
      throw new IOException(path + " gave " + request.getResponseCode() + ", not " + status);
    }
    try (InputStream in = status == 200 ? request.getInputStream() : request.getErrorStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
