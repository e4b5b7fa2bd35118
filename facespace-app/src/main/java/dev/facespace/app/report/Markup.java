package dev.facespace.app.report;

import java.util.Base64;
import java.util.regex.Pattern;

/** Turns text and bytes into what may stand in HTML and XML. */
final class Markup {
  private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

  private Markup() {}

  /** Safe between tags, and in an attribute in double quotes. */
  static String text(String text) {
    return FORBIDDEN
        .matcher(text)
        .replaceAll(" ")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  static String address(String mediaType, byte[] contents) {
    return "data:" + mediaType + ";base64," + Base64.getEncoder().encodeToString(contents);
  }
}
