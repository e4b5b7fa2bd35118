package dev.facespace.app.video;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.image.Image;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import org.bytedeco.ffmpeg.ffmpeg;
import org.bytedeco.javacpp.Loader;

/** Makes video files for tests. */
final class Clips {
  static final int RATE = 20;

  private Clips() {}

  static Path write(Path file, double seconds, DoubleFunction<Image> frames) {
    try (VideoWriter writer = VideoWriter.create(file)) {
      for (int i = 0; i < seconds * RATE; i++) {
        writer.write((double) i / RATE, frames.apply((double) i / RATE));
      }
    }
    return file;
  }

  /** Runs FFmpeg's own program. A word {@code IN} among the options stands for the input. */
  static Path convert(Path input, String options, Path output)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Loader.load(ffmpeg.class), "-v", "error"));
    for (String word : options.split(" ", -1)) {
      command.add(word.equals("IN") ? input.toString() : word);
    }
    command.add(output.toString());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder
        .environment()
        .put("LD_LIBRARY_PATH", Path.of(command.get(0), "..").normalize().toString());
    Process process = builder.start();
    process.getOutputStream().close();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return output;
  }

  /** A copy of the first share of a file's bytes. */
  static Path cut(Path file, double share) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    return Files.write(
        file.resolveSibling("cut-" + file.getFileName()),
        Arrays.copyOf(whole, (int) (share * whole.length)));
  }
}
