package dev.facespace.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of picture file that can be read, and how each begins. */
public enum Format {
  JPEG("\\xFF\\xD8\\xFF"),
  PNG("\\x89PNG"),
  /** PBM, PGM and PPM, binary or plain. */
  PNM("P[1-6]\\s+(#|\\d+\\s+[\\d#])"),
  GIF("GIF8[79]a"),
  TIFF("II[*+]\\x00|MM\\x00[*+]"),
  BMP("BM.{12}[\\x0C-\\x7C]\\x00{3}"),
  WEBP("RIFF....WEBP"),
  /** Needs facespace-media. */
  AVIF("....ftyp(avi[fs]|m[is]f1(....)+avif)"),
  /** Needs facespace-media. */
  HEIC("....ftyp(he[iv][cxms]|m[is]f1)");

  /** How many of a file's first bytes tell its format. */
  public static final int SIGNATURE_LENGTH = 48;

  private final Pattern signature;

  Format(String signature) {
    this.signature = Pattern.compile(signature, Pattern.DOTALL);
  }

  /** The format of a file that starts with these bytes. */
  public static Optional<Format> of(byte[] start) {
    String text = new String(start, 0, Math.min(start.length, SIGNATURE_LENGTH), ISO_8859_1);
    return Arrays.stream(values()).filter(f -> f.signature.matcher(text).lookingAt()).findFirst();
  }
}
