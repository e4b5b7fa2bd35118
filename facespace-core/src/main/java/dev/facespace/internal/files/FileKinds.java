package dev.facespace.internal.files;

import dev.facespace.image.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells pictures, camera raw files and videos apart. */
public final class FileKinds {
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

  private FileKinds() {}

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
    if (name.endsWith(".xmp") || isRaw(file) || isVideo(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Format.of(in.readNBytes(Format.SIGNATURE_LENGTH)).isPresent();
    } catch (IOException e) {
      return false;
    }
  }

  /** The same for all of a folder's files that differ only in their last extension. */
  public static String stem(Path file) {
    return file.toUri().toString().replaceFirst("\\.[^./]*$", "");
  }

  public static boolean hasExtension(String name) {
    return EXTENSION.matcher(name).find();
  }

  public static String withoutExtension(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }
}
