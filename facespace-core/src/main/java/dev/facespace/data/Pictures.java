package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.image.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the pictures in folders as people keep them. */
public final class Pictures {
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)\\.(jpe?g|jpe|jfif|png|p[bgpn]m|gif|tiff?|bmp|webp|avif|hei[cf]|hif|jp2|jxl)$");

  /**
   * Many camera raw files start as TIFF does, but what a TIFF codec sees in them is a thumbnail.
   */
  private static final Pattern RAW =
      Pattern.compile(
          "(?i)\\.(arw|cr[23w]|dcr|dng|erf|iiq|kdc|mrw|nef|nrw|orf|pef|raf|rw[2l]|sr[2fw]|x3f|3fr)$");

  private static final Pattern VIDEO =
      Pattern.compile("(?i)\\.(mp4|m4v|mov|mkv|webm|avi|3g[p2]|mts|m2ts|mpe?g|wmv|flv|ogv)$");

  private Pictures() {}

  /**
   * The file itself, whatever it is, or every picture in the folder and below it, sorted by name.
   *
   * <p>A picture is a file that starts like one or is named like one, so a damaged {@code x.jpg} is
   * listed, to be reported when it is read. So is a subfolder that cannot be opened. Hidden files,
   * bins and caches are passed over. Links are followed, and no folder is entered twice.
   *
   * @throws FacespaceException if the path does not exist, or the folder cannot be opened
   */
  public static List<Path> find(Path fileOrFolder) {
    return List.copyOf(Contents.of(fileOrFolder).pictures());
  }

  /** The real paths of the folders above this one. A link to any of them is a loop. */
  static Set<Path> ancestors(Path folder) throws IOException {
    Set<Path> above = new HashSet<>();
    for (Path up = folder.toRealPath().getParent(); up != null; up = up.getParent()) {
      above.add(up);
    }
    return above;
  }

  /** Whether a file is named like a camera's raw file. */
  public static boolean isRaw(Path file) {
    return RAW.matcher(FileNames.of(file)).find();
  }

  /** Whether a file is named like a video. */
  public static boolean isVideo(Path file) {
    return VIDEO.matcher(FileNames.of(file)).find();
  }

  /** Whether a file is named like a picture or starts like one. A pipe or device is never one. */
  public static boolean isPicture(Path file) {
    String name = FileNames.of(file);
    if (!Files.isRegularFile(file)) {
      boolean missing = !Files.exists(file);
      return missing && hasExtension(name);
    }
    if (hasExtension(name)) {
      return true;
    }
    if (name.endsWith(".xmp") || RAW.matcher(name).find()) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Format.of(in.readNBytes(Format.SIGNATURE_LENGTH)).isPresent();
    } catch (IOException e) {
      return false;
    }
  }

  static boolean hasExtension(String name) {
    return EXTENSION.matcher(name).find();
  }

  static String withoutExtension(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }
}
