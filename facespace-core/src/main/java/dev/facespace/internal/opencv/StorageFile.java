package dev.facespace.internal.opencv;

import dev.facespace.FacespaceException;
import dev.facespace.internal.codec.OpenCv;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.FileNode;
import org.bytedeco.opencv.opencv_core.FileStorage;

/**
 * Parses YAML, XML or JSON with OpenCV's {@code FileStorage}, and keeps from that native parser
 * what would crash or hang the process.
 */
final class StorageFile {
  /** An LBPH model of about 12,000 faces, or Eigenfaces with 40 million values. */
  private static final int MOST_BYTES = 1 << 30;

  /**
   * The parser calls itself for each level of nesting, with no limit. Its frames were measured at
   * under 512 bytes on Linux.
   */
  private static final long STACK_A_LEVEL = 2048;

  private static final long USUAL_STACK = 1 << 20;

  /** A face takes up to ten such characters. */
  private static final int MOST_OPENINGS = 1_000_000;

  /** Blank lines and comments, with the indentation of the line that follows them. */
  private static final String COMMENTS = "(?:\\s*+#[^\\n]*+)*+\\s*+";

  /**
   * The parser wants the header first, so it is given the file from there. After the header, YAML
   * must go on with a key: text behind any other root can hang the parser.
   */
  private static final Pattern START =
      Pattern.compile(
          "(?:\\xEF\\xBB\\xBF)?"
              + COMMENTS
              + "(?<header>%YAML.*+"
              + COMMENTS
              + "(?:(?<=\\n)---(?=\\s)"
              + COMMENTS
              + ")?(?<=\\n)[a-z]|<\\?xml|\\{)");

  /**
   * A second YAML document and Base64, neither of which a recogniser writes by itself, can hang it
   * too.
   */
  private static final List<String> UNSAFE =
      List.of("\n...", "!binary", "^binary", ":binary", "\"binary", "'binary", "$base64$");

  private StorageFile() {}

  /** What a reader makes of the file's root. Every node is freed afterwards. */
  static <T> T read(Path file, Function<FileNode, T> reader) {
    byte[] bytes = contents(file);
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    int header = header(file, text);
    long stack = USUAL_STACK + STACK_A_LEVEL * deepest(file, text, header);
    OpenCv.CODE.load();
    try {
      return CompletableFuture.supplyAsync(
              () -> parse(bytes, header, reader),
              work -> new Thread(null, work, "facespace-import", stack).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof FacespaceException own
          ? own
          : new FacespaceException(
              file + " is damaged or cut off. Copy it again, or save it anew with OpenCV.", e);
    }
  }

  private static <T> T parse(byte[] bytes, int from, Function<FileNode, T> reader) {
    try (PointerScope unused = new PointerScope()) {
      // The binding takes a C string.
      int length = bytes.length - from;
      BytePointer text =
          new BytePointer(length + 1L).put(bytes, from, length).put(length, (byte) 0);
      return reader.apply(
          new FileStorage(text, FileStorage.READ | FileStorage.MEMORY, new BytePointer("")).root());
    }
  }

  /** As in OpenCV, a name that ends in {@code .gz} means that the file is compressed. */
  private static byte[] contents(Path file) {
    try (InputStream stored = Files.newInputStream(file);
        InputStream in =
            file.toString().endsWith(".gz") ? new GZIPInputStream(stored, 1 << 16) : stored) {
      if (Files.size(file) <= MOST_BYTES) {
        byte[] bytes = in.readNBytes(MOST_BYTES);
        if (in.read() < 0) {
          return bytes;
        }
      }
      throw tooLarge(file);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  private static int header(Path file, String text) {
    Matcher start = START.matcher(text);
    if (!start.lookingAt()) {
      throw foreign(file);
    }
    return start.start("header");
  }

  /** A bound on the nesting that no quoting can mislead: how many characters could open a level. */
  private static int deepest(Path file, String text, int from) {
    if (UNSAFE.stream().anyMatch(unsafe -> text.indexOf(unsafe, from) >= 0)) {
      throw new FacespaceException(
          file
              + " holds Base64 or several documents, which are not read. Load it in OpenCV, and save it alone as plain YAML or XML.");
    }
    int openings = 0;
    for (int i = from; i + 1 < text.length(); i++) {
      char next = text.charAt(i + 1);
      openings +=
          switch (text.charAt(i)) {
            case '[', '{', '<', ':', '!' -> 1;
            case '-' -> next >= '0' && next <= '9' ? 0 : 1;
            default -> 0;
          };
    }
    if (openings > MOST_OPENINGS) {
      throw tooLarge(file);
    }
    return openings;
  }

  static FacespaceException foreign(Path file) {
    return new FacespaceException(
        file
            + " is not an Eigenfaces, Fisherfaces or LBPH model of OpenCV's. Give the file that FaceRecognizer.write made.");
  }

  private static FacespaceException tooLarge(Path file) {
    return new FacespaceException(
        file
            + " is over the limit of 1 GB of text and 100,000 faces. Enrol from its photos instead.");
  }
}
