package dev.facespace.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.facespace.FacespaceException;
import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.internal.draw.Canvas;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the library in a bare process: a small heap, {@code LANG=C}, no display and no fonts. */
@EnabledOnOs(OS.LINUX)
class HostProcessTest {
  private static List<String> out;
  private static String err;
  private static String errAsGuest;

  @BeforeAll
  static void run(@TempDir Path folder) throws IOException, InterruptedException {
    Image picture = TestPictures.colourful(64, 64);
    byte[] jpeg = picture.toJpeg(80);
    byte[] png = picture.toPng();
    png[png.length / 2] ^= 1;
    Files.write(
        Path.of(URI.create(folder.toUri() + "Jose%CC%81.jpg")),
        ByteBuffer.allocate(jpeg.length + 4)
            .put(jpeg, 0, 20)
            .put("junk".getBytes(ISO_8859_1))
            .put(jpeg, 20, jpeg.length - 20)
            .array());
    Files.write(folder.resolve("flipped.png"), png);
    Files.write(
        folder.resolve("cut.bmp"),
        Arrays.copyOf(TestPictures.saved(picture.toBufferedImage(), "bmp"), 900));
    Files.writeString(folder.resolve("wide.ppm"), "P6 15000 15000 255\n");
    Files.writeString(folder.resolve("list.csv"), "file,name\nJosé.jpg,张伟\n");
    Path fonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");

    errAsGuest = start(folder, fonts, false);
    err = start(folder, fonts, true);
    out = Files.readAllLines(folder.resolve("out"));
  }

  /** Returns the host's standard error. */
  private static String start(Path folder, Path fonts, boolean dedicated)
      throws IOException, InterruptedException {
    ProcessBuilder host =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-Dfacespace.dedicated=" + dedicated,
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Host.class.getName(),
                folder.toString())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile());
    host.environment().clear();
    host.environment().put("LANG", "C");
    host.environment().put("FONTCONFIG_FILE", fonts.toString());
    int status = host.start().waitFor();
    String said = Files.readString(folder.resolve("err"));
    assertThat(status).as(said).isZero();
    return said;
  }

  @Test
  void standardErrorIsNotDivertedUnasked() {
    assertThat(errAsGuest).contains("libpng error").doesNotContain("javacpp:");
  }

  @Test
  void onlyADedicatedHostWritesToStandardError() {
    assertThat(err).isEqualTo("the host's own words\n");
    assertThat(out).anyMatch(line -> line.contains("flipped.png cannot be decoded"));
    assertThat(out).anyMatch(line -> line.contains("cut.bmp cannot be decoded"));
  }

  @Test
  void readingLoadsNoGuiLibrary() {
    assertThat(out).anyMatch(line -> line.contains("libopencv_imgcodecs"));
    assertThat(out).noneMatch(line -> line.matches(".*/lib(gtk|gdk|X11|Qt|awt|opencv_highgui).*"));
  }

  @Test
  void namesBeyondAsciiNeedNoLocale() {
    assertThat(out).contains("José 64x64", "张伟 64x64");
  }

  @Test
  void aPictureTooLargeForTheHeapIsExplained() {
    assertThat(out).anyMatch(line -> line.matches(".*wide.ppm.*643 MB.*-Xmx.*"));
  }

  @Test
  void labelsAreDrawnWithoutFonts() {
    assertThat(out).contains("lettered true");
  }

  static final class Host {
    private Host() {}

    public static void main(String[] args) throws IOException {
      PrintStream out = new PrintStream(System.out, true, UTF_8);
      for (Path source : List.of(Path.of(args[0]), Path.of(args[0], "list.csv"))) {
        for (Labelled entry : Source.read(source)) {
          try {
            out.println(entry.name() + " " + Image.read(entry.file()).mirrored().size());
          } catch (FacespaceException e) {
            out.println(e.getMessage());
          }
        }
      }
      System.err.println("the host's own words");
      Files.readAllLines(Path.of("/proc/self/maps")).forEach(out::println);
      Size size = new Size(80, 20);
      Canvas canvas = Canvas.blank(size, Canvas.BLACK).text("José", Box.of(size), Canvas.WHITE);
      out.println("lettered " + !Arrays.equals(canvas.toImage().pixels(), new byte[80 * 20 * 3]));
    }
  }
}
