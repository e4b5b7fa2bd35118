package dev.facespace.internal.names;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.facespace.FacespaceException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** People's names: one spelling for each, and a safe file name. */
public final class Names {
  public static final int MAX_LENGTH = 200;

  private static final Pattern SPACES = Pattern.compile("[\\h\\v]+");
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\uFEFF\\u200B\\u200E\\u200F\\u202A-\\u202E\\u2060\\u2066-\\u2069]");
  private static final Pattern UNSAFE =
      Pattern.compile("[^\\p{L}\\p{M}\\p{N} _.,'()+-]|^[.+-]|[. ]$");
  private static final Pattern WINDOWS_DEVICE =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");
  private static final int LONGEST_STEM = 40;

  private Names() {}

  /**
   * The name in Unicode's composed form, without invisible marks or outer spaces, and with single
   * spaces inside. Case is kept.
   *
   * @throws FacespaceException if it is empty, too long or holds a control character
   */
  public static String clean(String name) {
    String clean = tidy(name);
    if (clean.isEmpty()) {
      throw new FacespaceException("A name cannot be empty. Give one.");
    }
    if (clean.length() > MAX_LENGTH) {
      throw new FacespaceException(
          "A name may have %s characters, and this one has %s. Shorten it."
              .formatted(MAX_LENGTH, clean.length()));
    }
    if (clean.codePoints().anyMatch(Character::isISOControl)) {
      throw new FacespaceException(
          "The name \"%s\" holds a control character. Type it again."
              .formatted(clean.replaceAll("\\p{Cc}", "?")));
    }
    return clean;
  }

  /** Any text in the spelling that {@link #clean} gives to names, unchecked. */
  public static String tidy(String text) {
    String visible = INVISIBLE.matcher(text).replaceAll("");
    return Normalizer.normalize(SPACES.matcher(visible).replaceAll(" "), Normalizer.Form.NFC)
        .strip();
  }

  /**
   * A file or folder name that is legal on Linux, macOS and Windows and cannot lead out of its
   * folder. An ordinary name stays as it is; any other is mended and given a digest, so that
   * different names stay different. Names that differ only in case do so here too.
   */
  public static String toFileName(String name) {
    String clean = clean(name);
    String safe = UNSAFE.matcher(clean).replaceAll("_");
    if (!canName(safe)) {
      safe = safe.replaceAll("\\P{ASCII}", "_");
    }
    if (WINDOWS_DEVICE.matcher(safe).matches()) {
      safe = "_" + safe;
    }
    if (safe.equals(clean) && safe.getBytes(UTF_8).length <= 4 * LONGEST_STEM) {
      return safe;
    }
    int kept = Math.min(LONGEST_STEM, safe.codePointCount(0, safe.length()));
    long digest = UUID.nameUUIDFromBytes(clean.getBytes(UTF_8)).getLeastSignificantBits();
    return safe.substring(0, safe.offsetByCodePoints(0, kept))
        + "~"
        + HexFormat.of().toHexDigits(digest, 12);
  }

  /** Whether this locale and system allow a file of this name or path. */
  public static boolean canName(String name) {
    try {
      return Path.of(name).getNameCount() > 0;
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
