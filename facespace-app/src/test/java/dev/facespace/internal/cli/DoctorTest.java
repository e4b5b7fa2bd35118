package dev.facespace.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.testing.Heads;
import dev.facespace.testing.TestData;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command line on a machine where a native library does not load. */
class DoctorTest {
  @TempDir private Path folder;

  private record Outcome(int status, String said) {}

  @BeforeEach
  void writePhotos() throws Exception {
    Heads.write(folder.resolve("photos"), 2, 2);
  }

  /** Without the jar that holds this library's native code. */
  private Outcome without(String library, String... words) throws Exception {
    String classes =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> !jar.matches(".*" + library + "-[\\d.-]+-\\w+-\\w+\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command =
        new ArrayList<>(Processes.java(Main.class, "--enable-native-access=ALL-UNNAMED"));
    command.set(command.indexOf("-cp") + 1, classes);
    command.addAll(List.of(words));
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    return new Outcome(process.waitFor(), Files.readString(log));
  }

  @Test
  void aSoundInstallationPasses() {
    TestData.path("../networks");
    Run doctor = Run.of("doctor", "--format=csv");

    assertThat(doctor.out()).contains("OpenBLAS,ok,", "SQLite,ok,", "FFmpeg,ok,", "YuNet,ok,");
    assertThat(doctor.status()).isZero();
  }

  @Test
  void withoutOpenCvThereIsOneSentenceAndNoPhotoIsBlamed() throws Exception {
    Outcome enroll = without("opencv", "enroll", "people.faces", "photos");
    Outcome doctor = without("opencv", "doctor");

    assertThat(enroll.said()).hasLineCount(1).startsWith("OpenCV cannot be loaded: ");
    assertThat(doctor.said()).contains(enroll.said()).containsPattern("SQLite +ok");
    assertThat(List.of(enroll.status(), doctor.status())).containsOnly(2);
  }

  @Test
  void withoutFfmpegAHeicFailsAloneAndIsReadOnceFfmpegIsThere() throws Exception {
    Files.copy(TestData.path("formats/misc/example.heic"), folder.resolve("photos/a.heic"));
    String[] cluster = {"cluster", "photos", "--gallery", "album.faces"};

    Outcome first = without("ffmpeg", cluster);
    Outcome doctor = without("ffmpeg", "doctor");
    Outcome second = without("nothing", cluster);

    assertThat(first.said()).containsOnlyOnce("a.heic: FFmpeg cannot be loaded: ");
    assertThat(doctor.said()).containsPattern("FFmpeg +failed");
    assertThat(List.of(first.status(), doctor.status())).containsOnly(1);
    assertThat(second.said()).doesNotContain("FFmpeg");
    assertThat(second.status()).isZero();
  }
}
